package splice

import (
	"encoding/json"
	"errors"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/kinome/kinome/internal/lang/document"
)

// Document is a file's values, with all that it takes to write the file again.
type Document struct {
	// Top holds the file's top value, which is Null in an empty file.
	Top *Entry

	head, tail string     // the text before and after the top value
	text       string     // as parsed, in UTF-8 with line feeds
	nodes      *yaml.Node // until they are taken
	encoding   encoding
	rehearsed  *Document // what Rehearse last gave, until Save takes it
	habits     habits
}

// habits are how a file spells what it has, and so how new parts are spelt.
type habits struct {
	json       bool
	mapStep    int    // how far a mapping is indented beneath its name
	listStep   int    // and a list
	quote      byte   // the first kind of quote that it uses
	padding    string // inside braces
	indent     string // one column: a space, or in JSON perhaps a tab
	spreadStep int    // in JSON that gives each entry a line, how far those are indented
	minified   bool   // JSON with no space after a colon
}

var (
	errUnusual = errors.New("the file uses a form of YAML that cannot be edited here without rewriting it; change it in a text editor")
	errMisread = errors.New("the edit cannot be written without changing what the YAML round it means, so nothing was changed; make it in a text editor")
)

// Parse reads a file in any encoding that tree files may have.
func Parse(data []byte) (*Document, error) {
	text, enc := decode(data)
	d, err := parse(text)
	if err != nil {
		return nil, err
	}
	if d.print() != text {
		return nil, errUnusual
	}
	d.encoding = enc
	return d, nil
}

func parse(text string) (*Document, error) {
	top, err := document.Compose([]byte(text))
	if err != nil {
		return nil, err
	}
	d := &Document{text: text, nodes: top}
	d.habits.json = json.Valid([]byte(text))
	if !scan(d, top) {
		return nil, errUnusual
	}
	return d, nil
}

// Text returns the file as it was parsed, in UTF-8 with line feeds.
func (d *Document) Text() string { return d.text }

// TakeNodes hands over the YAML parser's nodes for that text, and after that returns nil.
func (d *Document) TakeNodes() (top *yaml.Node) {
	top, d.nodes = d.nodes, nil
	return top
}

// IsJSON reports whether the file is JSON, which has no comments.
func (d *Document) IsJSON() bool { return d.habits.json }

// Rehearse is Save for changes that are only tried. If they are then made, Save returns the same document without parsing it again.
func (d *Document) Rehearse() ([]byte, *Document, error) {
	data, saved, err := d.Save()
	d.rehearsed = saved
	return data, saved, err
}

// Save returns the file's bytes with the changes made, and those bytes parsed.
func (d *Document) Save() ([]byte, *Document, error) {
	if holdsItself(d.Top.Value, map[*Value]bool{}) {
		return nil, nil, errors.New("the edit would put an alias inside its own anchor")
	}
	text := d.print()
	var err error
	saved := d.rehearsed
	d.rehearsed = nil
	if saved == nil || saved.text != text {
		saved, err = parse(text)
	}
	if err != nil || d.habits.json && !saved.habits.json || !same(d.Top.Value, saved.Top.Value, map[*Value]*Value{}) {
		return nil, nil, errMisread
	}
	saved.encoding = d.encoding.after(d.text, text)
	return saved.encoding.encode(text), saved, nil
}

// holdsItself looks for a cycle. open is true for the anchors being visited, and false for those done.
func holdsItself(v *Value, open map[*Value]bool) bool {
	if v.Anchor != "" {
		if isOpen, seen := open[v]; seen {
			return isOpen
		}
		open[v] = true
		defer func() { open[v] = false }()
	}
	for _, e := range v.Entries {
		if holdsItself(e.Value, open) {
			return true
		}
	}
	return false
}

// same compares meanings, and carries IDs over. matched holds the anchors that have been compared, so that aliases cost nothing.
func same(want, got *Value, matched map[*Value]*Value) bool {
	if want == nil || got == nil {
		return want == got
	}
	if want.Anchor != "" {
		if matched[want] == got {
			return true
		}
		matched[want] = got
	}
	if want.Kind != got.Kind || want.Kind == document.Scalar && want.Text != got.Text || len(want.Entries) != len(got.Entries) {
		return false
	}
	got.ID = want.ID
	for i, e := range want.Entries {
		other := got.Entries[i]
		if e.isMerge() != other.isMerge() || !same(e.Key, other.Key, matched) || !same(e.Value, other.Value, matched) {
			return false
		}
	}
	return true
}

// Format writes a value as a YAML text of its own, with its comments.
func Format(v *Value) string {
	d := Document{Top: &Entry{Value: v}, habits: habits{mapStep: 2, listStep: 2, quote: '"', indent: " "}, tail: "\n"}
	return strings.TrimLeft(d.print(), "\n ")
}

// ParseValue reads a value that is to be put into a document, as from the clipboard.
// The entry that holds it has the comment above it as its note.
func ParseValue(text string) (*Entry, error) {
	var report document.Report
	if (&document.Parser{Report: &report}).Parse("the text", []byte(text)) == nil || report.Len() > 0 {
		return nil, report.Err()
	}
	d, err := Parse([]byte(text))
	if err != nil {
		return nil, err
	}
	top := d.Top.Copy()
	_, note := splitAbove(d.head)
	if v := top.Value; v.Kind == document.List && !v.Flow && len(v.Entries) > 0 {
		v.Entries[0].note = note
	} else {
		top.note = note
	}
	return top, nil
}
