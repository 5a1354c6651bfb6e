package document

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// AddWithin records a problem at a part of a scalar, which is given in bytes of its Text.
func (r *Report) AddWithin(n *Node, from, to int, cause, remedy string) {
	at := *n
	if text := r.sources[n.File].text; text != nil && !r.Full() {
		w := newWalk(text, n)
		start, end := placeOf(n.File, text, w.startOf(from)), placeOf(n.File, text, w.endOf(to))
		at.Line, at.Column, at.end = start.Line, start.Column, position{end.Line, end.Column}
	}
	r.Add(&at, cause, remedy)
}

// AddCut reports a plain scalar that YAML has ended at a comma or a #, if it is one.
// It is for text that stops inside its brackets or quotes.
func (r *Report) AddCut(n *Node) bool {
	text := r.sources[n.File].text
	if text == nil || r.Full() {
		return false
	}
	w := newWalk(text, n)
	after := bytes.TrimLeft(text[w.endOf(len(n.Text)):], " \t")
	at := placeOf(n.File, text, len(text)-len(after))
	switch {
	case w.quote != 0 || len(after) == 0:
		return false
	case after[0] == ',':
		r.Add(at, "YAML took this comma for its own, and cut the value short", quoteExpressions)
	case after[0] == '#':
		r.Add(at, "YAML took this # for the start of a comment, and cut the value short", quoteExpressions)
	default:
		return false
	}
	return true
}

const quoteExpressions = `put the whole value in double quotes, as in "$(max(A, 1))"`

// IsLeftOpen reports whether a scalar opens more round brackets than it closes.
func (n *Node) IsLeftOpen() bool { return strings.Count(n.Text, "(") > strings.Count(n.Text, ")") }

// withoutOffcuts drops what YAML made of the rest of an expression that it cut at a comma:
// names with no values, up to the one that closes the bracket. The cut itself is reported.
func (r *Report) withoutOffcuts(fields []Field, known []string) []Field {
	if !slices.ContainsFunc(fields, func(f Field) bool { return f.Value.IsLeftOpen() }) {
		return fields
	}
	var kept []Field
	for i := 0; i < len(fields); i++ {
		kept = append(kept, fields[i])
		if !fields[i].Value.IsLeftOpen() {
			continue
		}
		last := i
		for j := i + 1; j < len(fields) && fields[j].Value.Empty() && !slices.Contains(known, fields[j].Key.Text); j++ {
			if strings.Contains(fields[j].Key.Text, ")") {
				last = j
			}
		}
		if last > i && r.AddCut(fields[i].Value) {
			i = last
		}
	}
	return kept
}

// walk goes through a scalar's Text and its source side by side. Quoting and folding change only
// white space and escapes, so the other characters of the two come in the same order.
type walk struct {
	text, source []byte
	quote        byte
	// read counts the bytes of text that have been passed, and at is the offset in source that they end at.
	read, at int
}

// scalarHead matches what comes before a scalar's first character: an anchor, a tag, and a quote or a block's header.
var scalarHead = regexp.MustCompile(`\A(?:[&!]\S*\s+)*(?:[|>].*|(["']))?`)

func newWalk(source []byte, n *Node) *walk {
	w := &walk{text: []byte(n.Text), source: source}
	for range n.Line - 1 {
		w.at += bytes.IndexByte(source[w.at:], '\n') + 1
	}
	for range n.Column - 1 {
		w.pass()
	}
	head := scalarHead.FindSubmatch(source[w.at:])
	w.at += len(head[0])
	if len(head[1]) > 0 {
		w.quote = head[1][0]
	}
	return w
}

var escapePattern = regexp.MustCompile(`\A\\(?:x..|u[dD][89abAB]..\\u....|u....|U........|(?s:.))`)

// next gives the length in the source of the next character, and whether that is white space.
func (w *walk) next() (length int, isSpace bool) {
	rest := w.source[w.at:]
	if w.quote == '\'' && bytes.HasPrefix(rest, []byte("''")) {
		return 2, false
	}
	if escape := escapePattern.Find(rest); w.quote == '"' && escape != nil {
		return len(escape), strings.ContainsRune("nrtfv_NLP \t\n", rune(escape[1]))
	}
	character, length := utf8.DecodeRune(rest)
	return length, unicode.IsSpace(character)
}

func (w *walk) pass() {
	length, _ := w.next()
	w.at += length
}

func (w *walk) passSpace() {
	for _, isSpace := w.next(); isSpace; _, isSpace = w.next() {
		w.pass()
	}
}

// endOf gives the offset in the source just past the first bytes of the text.
func (w *walk) endOf(offset int) int {
	for w.read < offset {
		character, length := utf8.DecodeRune(w.text[w.read:])
		w.read += length
		if !unicode.IsSpace(character) {
			w.passSpace()
			w.pass()
		}
	}
	return w.at
}

// startOf gives the offset in the source of a character of the text, or of the text's end.
func (w *walk) startOf(offset int) int {
	w.endOf(offset)
	if offset < len(w.text) {
		w.passSpace()
	}
	return w.at
}
