package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kinome/kinome/internal/base/display"
)

type console struct{ out, err io.Writer }

// A textWriter spells out control characters, so that what a file holds cannot steer the terminal.
// It lets line feeds and tabs through.
type textWriter struct {
	io.Writer
	partial []byte // the start of a character that the last write cut in two
}

func (w *textWriter) Write(p []byte) (int, error) {
	text := append(w.partial, p...)
	whole := len(text)
	for i := max(whole-utf8.UTFMax+1, 0); i < whole; i++ {
		if !utf8.FullRune(text[i:]) {
			whole = i
		}
	}
	w.partial = slices.Clone(text[whole:])
	_, err := io.WriteString(w.Writer, spelt(string(text[:whole])))
	return len(p), err
}

// oneLine gives a value's text with no control characters at all, so that none can forge a line of output.
func oneLine(value any) string { return display.Escaped(fmt.Sprint(value)) }

// spelt writes control characters, but for line feeds and tabs, as the escapes that JSON and YAML share.
func spelt(text string) string {
	var out strings.Builder
	for _, r := range text { // a byte that is not UTF-8 becomes U+FFFD
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// A checkedWriter keeps the first error, so that a full disk is not taken for success.
type checkedWriter struct {
	io.Writer
	used bool
	err  error
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	if w.err != nil {
		return 0, w.err
	}
	w.used = w.used || len(p) > 0
	var n int
	n, w.err = w.Writer.Write(p)
	return n, w.err
}
