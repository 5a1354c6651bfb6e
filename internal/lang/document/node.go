package document

import (
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
)

// Kind is the shape of a Node.
type Kind uint8

// The shapes of a Node.
const (
	Null Kind = iota
	Scalar
	List
	Mapping
)

// Node is a YAML value with aliases and merges resolved. Scalars stay text, because only the
// property that reads one knows its type. A nil Node is an absent value.
type Node struct {
	Kind         Kind
	Block        bool // a scalar whose text starts on the next line, after |
	Quoted       bool // a scalar in quotes that the writer chose, as one of JSON's are not
	LostBang     bool // a lone ! stood before it, which YAML takes for an empty tag
	Text         string
	Items        []*Node
	Fields       []Field
	File         string
	Line, Column int
	// Alias is the place of the alias that brought the value here, or nil. Line and Column are then in its anchor.
	Alias *Node
	// end is set on a copy that stands for a part of a scalar.
	end position
}

// Field is one entry of a mapping.
type Field struct{ Key, Value *Node }

// Empty reports whether the value is absent or null.
func (n *Node) Empty() bool { return n == nil || n.Kind == Null }

// Is reports whether the value is the given word, however it is cased or joined.
func (n *Node) Is(word string) bool {
	return n != nil && n.Kind == Scalar && squeeze(n.Text) == squeeze(word)
}

// Get returns a mapping's value for name, or nil. An exact spelling wins over another casing.
func (n *Node) Get(name string) *Node {
	if n == nil {
		return nil
	}
	for _, f := range n.Fields {
		if f.Key.Text == name {
			return f.Value
		}
	}
	for _, f := range n.Fields {
		if Kebab(f.Key.Text) == name {
			return f.Value
		}
	}
	return nil
}

// AsList returns a list's items. Any other value is a list of one, and an empty value of none.
func (n *Node) AsList() []*Node {
	switch {
	case n.Empty():
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}

// parts lists a list's items, or a mapping's names and values.
func (n *Node) parts(yield func(*Node) bool) {
	for _, item := range n.Items {
		if !yield(item) {
			return
		}
	}
	for _, f := range n.Fields {
		if !yield(f.Key) || !yield(f.Value) {
			return
		}
	}
}

// Walk visits a value and all that is in it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for part := range n.parts {
		part.Walk(visit)
	}
}

// Origin is the value's place.
func (n *Node) Origin() bt.Origin { return bt.Origin{File: n.File, Line: n.Line, Column: n.Column} }

// Place is the value's place as file:line:column.
func (n *Node) Place() string {
	return n.File + ":" + strconv.Itoa(n.Line) + ":" + strconv.Itoa(n.Column)
}

// String names the value in a message.
func (n *Node) String() string {
	switch n.Kind {
	case Null:
		return "an empty value"
	case List:
		return "a list"
	case Mapping:
		return "a mapping"
	}
	return Quote(n.Text)
}

// Quote quotes a user's text for a message, cut short if it is long.
func Quote(text string) string {
	const most = 80
	count := 0
	for i := range text {
		if count++; count > most {
			return strconv.Quote(text[:i]) + "…"
		}
	}
	return strconv.Quote(text)
}
