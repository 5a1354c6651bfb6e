package native

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"unicode"

	"go.yaml.in/yaml/v4"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile/importer/internal/model"
)

func (c *converter) write(sourceName string) []byte {
	var trees, types block
	for _, t := range c.Trees {
		trees = append(trees, field{t.Name, c.trees[t.Name]})
	}
	slices.SortStableFunc(c.types, func(a, b *declared) int { return a.At.Compare(b.At) })
	for _, d := range c.types {
		types = append(types, field{d.name, d.entry()})
	}
	file := block{{"format", plain("1")}, {"trees", trees}}
	if types != nil {
		file = append(file, field{"types", types})
	}
	document := file.yaml()
	document.HeadComment = comment(fmt.Sprintf("Imported from %s (%s).", sourceName, c.Format))
	for i, t := range c.Trees {
		document.Content[3].Content[2*i].HeadComment = comment(t.Comment)
	}
	out, err := yaml.Dump(document, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1), yaml.WithUnicode(true))
	if err != nil {
		panic(err) // every node is one that this package has built
	}
	return escape.ReplaceAllFunc(out, unescapePrintable)
}

func (t *tree) yaml() *yaml.Node {
	var keys block
	for _, k := range t.keys {
		entry := mapping{{"type", plain(string(k.typ()))}}
		if k.items != nil {
			entry = mapping{{"type", plain("list<" + string(k.typ()) + ">")}, {"default", k.items}}
		}
		if k.initial != (model.Value{}) {
			entry = append(entry, field{"default", constant(k.initial, k.typ())})
		}
		if k.help != "" {
			entry = append(entry, field{"help", text(k.help)})
		}
		keys = append(keys, field{k.name, typeOrMapping(entry)})
	}
	if keys == nil {
		return t.root.yaml()
	}
	return block{{"keys", keys}, {"root", t.root}}.yaml()
}

func (n *node) yaml() *yaml.Node {
	fields := block{{"type", text(n.typ)}}
	if n.name != "" {
		fields = append(fields, field{"name", text(model.Shorten(n.name))})
	}
	fields = append(fields, n.properties...)
	if n.negated {
		fields = append(fields, field{"not", plain("true")})
	}
	if n.aborts != bt.None {
		fields = append(fields, field{"aborts", plain(n.aborts.String())})
	}
	if len(n.decorators) > 0 {
		fields = append(fields, field{"decorators", column(n.decorators)})
	}
	if len(n.children) > 0 {
		fields = append(fields, field{"children", column(n.children)})
	}
	out := fields.yaml()
	if out.Content[0].HeadComment = comment(n.comment); n.comment != "" {
		return out
	}
	return compact(out)
}

// length gives a lower bound on the bytes that n takes, so that a result that is too large is never built.
func (n *node) length(indent int) int {
	total := indent + len("type: ") + len(n.typ) + len(n.name)
	for _, p := range n.properties {
		total += len(p.name)
	}
	for _, part := range slices.Concat(n.decorators, n.children) {
		total += part.length(indent + 4)
	}
	return total
}

// The YAML library escapes all characters beyond the first 65,536, although YAML allows them.
var escape = regexp.MustCompile(`\\(\\|U[[:xdigit:]]{8})`)

func unescapePrintable(escaped []byte) []byte {
	if r, err := strconv.ParseInt(string(escaped[2:]), 16, 32); err == nil && r > 0xffff && unicode.IsPrint(rune(r)) {
		return []byte(string(rune(r)))
	}
	return escaped
}

// column is a list with a line for each node.
type column []*node

func (c column) yaml() *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, n := range c {
		// The comment goes above the dash.
		item := n.yaml()
		item.HeadComment, item.Content[0].HeadComment = item.Content[0].HeadComment, ""
		list.Content = append(list.Content, item)
	}
	return list
}
