package document

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

var tooDeep = fmt.Sprintf("the file is nested too deeply: the depth limit is %d levels", MaxNesting)

// converter turns YAML's nodes into Nodes. An alias is a copy of its anchor's Node and counts in full
// against the limits, so that nothing later has to guard against its expansion.
type converter struct {
	*Parser
	file    string
	anchors map[*yaml.Node]anchored
	stopped bool
	isJSON  bool
}

type anchored struct {
	node   *Node
	size   size
	height int
}

func isNull(y *yaml.Node) bool { return y.Kind == yaml.ScalarNode && y.ShortTag() == "!!null" }

func (c *converter) stop(at *Node, cause, remedy string) {
	if !c.stopped {
		c.Report.Add(at, cause, remedy)
	}
	c.stopped = true
}

func (c *converter) convert(y *yaml.Node, depth int) (n *Node, height int) {
	n = c.place(c.file, y.Line, y.Column)
	if depth > MaxNesting {
		c.stop(n, tooDeep, "move branches into subtrees")
	}
	if c.stopped {
		return n, 0
	}
	if y.Kind == yaml.AliasNode {
		return c.expand(y, n, depth)
	}
	if y.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(y.Tag, "!!") {
		c.stop(n, "YAML reads "+Quote(y.Tag)+" as a tag", quoteOperators+"; in an expression, write not")
	}
	n.LostBang = y.Tag == "!"
	before := c.expanded
	items := make([]*Node, len(y.Content))
	for i, child := range y.Content {
		var below int
		items[i], below = c.convert(child, depth+1)
		height = max(height, below+1)
	}
	switch {
	case y.Kind == yaml.SequenceNode:
		n.Kind, n.Items = List, items
	case y.Kind == yaml.MappingNode:
		n.Kind, n.Fields = Mapping, c.fields(y, items)
	case !isNull(y):
		n.Kind, n.Text, n.Block = Scalar, y.Value, y.Style&yaml.LiteralStyle != 0
		n.Quoted = y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && !c.isJSON
	}
	y.Content = nil // so that the two trees are not both held in full
	c.expanded.bytes += len(n.Text)
	c.expanded.entries += len(n.Items)
	if n.Kind == Mapping {
		c.expanded.entries += len(items) / 2
	}
	if c.expanded.tooBig() {
		c.stop(n, fmt.Sprintf("the file is too large: the limit for one load is %d entries and %d MiB", MaxEntries, MaxBytes>>20), splitUp)
	}
	if y.Anchor != "" {
		c.anchors[y] = anchored{n, size{c.expanded.bytes - before.bytes, c.expanded.entries - before.entries}, height}
	}
	return n, height
}

func (c *converter) expand(alias *yaml.Node, at *Node, depth int) (*Node, int) {
	target, ok := c.anchors[alias.Alias]
	c.expanded.bytes += target.size.bytes
	c.expanded.entries += target.size.entries
	switch {
	case !ok:
		c.stop(at, "the alias "+Quote("*"+alias.Value)+" is inside its own anchor", "a value cannot contain itself")
	case c.expanded.tooBig():
		c.stop(at, fmt.Sprintf("aliases expand past the limit of %d entries and %d MiB", MaxEntries, MaxBytes>>20), "use fewer aliases")
	case depth+target.height > MaxNesting:
		c.stop(at, tooDeep, "move branches into subtrees")
	default:
		at.Kind, at.Text = Scalar, "*"+alias.Value
		return target.node.through(at), target.height
	}
	return at, 0
}

// through copies a value for an alias of it.
func (n *Node) through(alias *Node) *Node {
	c := *n
	c.Alias, c.Items, c.Fields = alias, slices.Clone(n.Items), slices.Clone(n.Fields)
	for i, item := range n.Items {
		c.Items[i] = item.through(alias)
	}
	for i, f := range n.Fields {
		c.Fields[i] = Field{f.Key.through(alias), f.Value.through(alias)}
	}
	return &c
}

// fields pairs up a mapping's items, refuses duplicates and applies `<<` merges.
func (c *converter) fields(y *yaml.Node, items []*Node) []Field {
	fields := make([]Field, 0, len(items)/2)
	seen := make(map[string]*Node)
	var merged []*Node
	for i := 0; i+1 < len(items) && !c.stopped && !c.Report.Full(); i += 2 {
		key, value := items[i], items[i+1]
		if key.Kind == Null && y.Content[i].Kind == yaml.ScalarNode && y.Content[i].Value != "" {
			key.Kind, key.Text = Scalar, y.Content[i].Value // Null is a fine name
		}
		switch {
		case y.Content[i].ShortTag() == "!!merge":
			merged = append(merged, value.AsList()...)
		case key.Kind != Scalar || key.Text == "":
			c.Report.Add(key, fmt.Sprintf("a name should be text, not %s", key), "write a word, or text in quotes")
		case !c.Report.Name(key):
		case strings.HasPrefix(key.Text, "\u00a0"):
			c.stop(key, "the line is indented with no-break spaces, as text copied from a web page is", "indent with plain spaces")
		case seen[key.Text] != nil:
			c.Report.Add(key, fmt.Sprintf("duplicate name %s, first at %s", key, seen[key.Text].Place()), "rename or remove one")
		default:
			seen[key.Text] = key
			fields = append(fields, Field{key, value})
		}
	}
	for _, source := range merged {
		for _, f := range c.Report.Entries(source, "what `<<` merges") {
			if seen[f.Key.Text] == nil {
				seen[f.Key.Text] = f.Key
				fields = append(fields, f)
			}
		}
	}
	return fields
}
