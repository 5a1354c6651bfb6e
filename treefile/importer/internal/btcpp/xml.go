package btcpp

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/source"
)

// maxItems bounds a file's elements and attributes together.
const maxItems = 10 * source.MaxNodes

type element struct {
	tag        string
	at         source.Place
	attributes []xml.Attr
	children   []*element
	text       []byte
}

func (e *element) get(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e *element) size() int {
	n := 1
	for _, child := range e.children {
		n += child.size()
	}
	return n
}

// parse reads the one top element. encoding/xml neither fetches nor expands entities that a file declares.
func parse(f *source.File) *element {
	text := repair(f)
	decoder := xml.NewDecoder(bytes.NewReader(text.bytes))
	document := &element{}
	open := []*element{document}
	for count := 0; ; {
		start := text.original(int(decoder.InputOffset()))
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			cause := err.Error()
			if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
				cause = syntax.Msg
			}
			f.At(text.original(int(decoder.InputOffset()))).Fail("malformed XML: %s", cause)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := newElement(token, f.At(start))
			if count += 1 + len(token.Attr); count > maxItems {
				e.at.Fail("more than %d elements and attributes; import the project in parts", maxItems)
			}
			if len(open) > source.MaxDepth {
				e.at.Fail("nested more than %d deep; flatten the tree", source.MaxDepth)
			}
			parent.children, open = append(parent.children, e), append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text = append(parent.text, token...)
		}
	}
	if len(document.children) == 0 {
		f.At(0).Fail("no XML element; a BehaviorTree.CPP file starts with <root>")
	}
	if len(document.children) > 1 {
		document.children[1].at.Fail("malformed XML: a second top element; put everything in one <root>")
	}
	return document.children[0]
}

func newElement(start xml.StartElement, at source.Place) *element {
	e := &element{tag: start.Name.Local, at: at}
	if start.Name.Space != "" && !strings.ContainsAny(start.Name.Space, ":/") {
		e.tag = start.Name.Space + ":" + e.tag
	}
	if len(start.Attr) > source.MaxPorts {
		at.Fail("<%s> has more than %d attributes", e.tag, source.MaxPorts)
	}
	for _, a := range start.Attr {
		if a.Name.Space != "" || a.Name.Local == "xmlns" {
			continue
		}
		if slices.ContainsFunc(e.attributes, func(other xml.Attr) bool { return other.Name == a.Name }) {
			at.Fail("<%s> has the attribute %s twice; remove one", e.tag, a.Name.Local)
		}
		e.attributes = append(e.attributes, a)
	}
	return e
}

// repaired is well-formed XML, with the offsets in it of the bytes that the source lacks.
type repaired struct {
	bytes []byte
	added []int32
}

func (r *repaired) original(offset int) int {
	before, _ := slices.BinarySearch(r.added, int32(offset))
	return offset - before
}

func (r *repaired) escape(entity string) {
	for i := 1; i < len(entity); i++ {
		r.added = append(r.added, int32(len(r.bytes)+i))
	}
	r.bytes = append(r.bytes, entity...)
}

var reference = regexp.MustCompile(`^&(amp|lt|gt|quot|apos|#\d+|#x[[:xdigit:]]+);`)

// repair mends what BehaviorTree.CPP's own parser lets pass: a raw & or < in a value, and any text in a comment.
func repair(f *source.File) *repaired {
	r := &repaired{bytes: make([]byte, 0, len(f.Text))}
	var inTag bool
	var quote byte
	for i := 0; i < len(f.Text); i++ {
		c, rest := f.Text[i], f.Text[i:]
		if c == '<' && !inTag {
			if passage := special(f, i); passage != nil {
				r.bytes, i = append(r.bytes, passage...), i+len(passage)-1
				continue
			}
		}
		switch {
		case c == '&' && !isReference(rest):
			r.escape("&amp;")
			continue
		case c == '<' && quote != 0:
			r.escape("&lt;")
			continue
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '<' || c == '>':
			inTag = c == '<'
		case inTag && (c == '"' || c == '\''):
			quote = c
		}
		r.bytes = append(r.bytes, c)
	}
	return r
}

func isReference(text []byte) bool {
	text = text[:min(len(text), 12)]
	return bytes.IndexByte(text, ';') > 0 && reference.Match(text)
}

// special gives what stands in for a comment, a declaration or CDATA at the offset, or nil if there is none.
func special(f *source.File, offset int) []byte {
	rest := f.Text[offset:]
	for _, marks := range [][2]string{{"<!--", "-->"}, {"<?", "?>"}, {"<![CDATA[", "]]>"}, {"<!", ">"}} {
		if !bytes.HasPrefix(rest, []byte(marks[0])) {
			continue
		}
		length := bytes.Index(rest, []byte(marks[1]))
		if length < 0 {
			f.At(offset).Fail("malformed XML: %s has no %s", marks[0], marks[1])
		}
		passage := rest[:length+len(marks[1])]
		switch {
		case marks[0] == "<![CDATA[":
			return passage
		case marks[0] == "<!" && bytes.ContainsRune(passage, '['):
			f.At(offset).Fail("the DOCTYPE declares entities or other markup, which is never expanded; remove it and write the text out")
		}
		return bytes.Repeat([]byte(" "), len(passage))
	}
	return nil
}
