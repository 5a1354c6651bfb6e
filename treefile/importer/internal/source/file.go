package source

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/kinome/kinome/internal/lang/document"
)

// Place is a position in a source file. Line and Column count from 1.
type Place struct {
	File         string
	Line, Column int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Compare orders places by file, then by position.
func (p Place) Compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// refusal ends an import from any depth of its readers.
type refusal struct{ error }

// Fail ends the import with an error that starts with the place.
func (p Place) Fail(format string, args ...any) {
	panic(refusal{fmt.Errorf("%s: %w", p, fmt.Errorf(format, args...))})
}

// Catch stores the error that ends an import. It must be deferred.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case refusal:
		*err = r.error
	default:
		panic(r)
	}
}

// File is a source file as UTF-8 with plain line feeds.
type File struct {
	Name string
	Text []byte

	lines []int // the offset at which each line starts
	// The last answer of At. Parsers ask in rising order, and a minified file is one long line.
	lastOffset int
	last       Place
}

// At gives the place of an offset in Text.
func (f *File) At(offset int) Place {
	offset = min(max(offset, 0), len(f.Text))
	line, _ := slices.BinarySearch(f.lines, offset+1)
	from, column := f.lines[line-1], 1
	if f.last.Line == line && f.lastOffset <= offset {
		from, column = f.lastOffset, f.last.Column
	}
	f.lastOffset, f.last = offset, Place{f.Name, line, column + utf8.RuneCount(f.Text[from:offset])}
	return f.last
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)["']`)

func newFile(name string, data []byte) *File {
	f := &File{Name: name, Text: document.ToUTF8(data), lines: []int{0}}
	if match := declaredEncoding.FindSubmatch(f.Text); match != nil && !utf8.Valid(f.Text) {
		if encoding, err := htmlindex.Get(string(match[1])); err == nil && encoding != unicode.UTF8 {
			f.Text, _ = encoding.NewDecoder().Bytes(f.Text) // it replaces what it cannot decode
		}
	}
	for i := 0; i < len(f.Text); {
		r, size := utf8.DecodeRune(f.Text[i:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			f.At(i).Fail("this is not UTF-8 or UTF-16 text; if it is a tree file, save it as UTF-8")
		}
		if i += size; r == '\n' {
			f.lines = append(f.lines, i)
		}
	}
	return f
}
