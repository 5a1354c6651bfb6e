package native

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// item is anything that can be written.
type item interface{ yaml() *yaml.Node }

// scalar is text from the source, or else a word or number of the importer's that is written as it is.
type scalar struct {
	value            string
	isText, isQuoted bool
}

func plain(s string) scalar { return scalar{value: s} }

func text(s string) scalar { return scalar{value: s, isText: true} }

// textValue is text in a place where a leading $ would name a key.
func textValue(s string) scalar {
	if strings.HasPrefix(s, "$") {
		s = "$" + s
	}
	return text(s)
}

func reference(k *key) scalar { return text("$" + k.name) }

func keyName(k *key) scalar { return text(k.name) }

var (
	safeText = regexp.MustCompile(`^[\pL_$][\pL\pM\pN_$./()<>=!+*' -]*$`)
	// Words that YAML or a tree file may read as something other than text.
	meaningful = []string{"true", "false", "yes", "no", "on", "off", "y", "n", "null", "nan", "inf", "infinity"}
)

func (s scalar) yaml() *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: s.value}
	if s.isText {
		n.Tag = "!!str"
		if s.isQuoted || !safeText.MatchString(s.value) || slices.Contains(meaningful, strings.ToLower(s.value)) {
			n.Style = yaml.DoubleQuotedStyle
		}
	}
	return n
}

func (a argument) yaml() *yaml.Node { return a.file.apartFromKeys(a.scalar()).yaml() }

type field struct {
	name  string
	value item
}

// mapping and list are written on one line if they fit. block never is.
type (
	mapping []field
	list    []item
	block   mapping
)

func (b block) yaml() *yaml.Node {
	n := &yaml.Node{Kind: yaml.MappingNode}
	for _, f := range b {
		if a, ok := f.value.(argument); !ok || !a.isAbsent() {
			n.Content = append(n.Content, text(f.name).yaml(), f.value.yaml())
		}
	}
	return n
}

func (m mapping) yaml() *yaml.Node { return compact(block(m).yaml()) }

func (l list) yaml() *yaml.Node {
	n := &yaml.Node{Kind: yaml.SequenceNode}
	for _, element := range l {
		n.Content = append(n.Content, element.yaml())
	}
	return compact(n)
}

func compact(n *yaml.Node) *yaml.Node {
	const lineWidth = 100
	if width(n, lineWidth) <= lineWidth {
		n.Style = yaml.FlowStyle
	}
	return n
}

// width estimates n's length on one line, and gives more than limit if it cannot be on one.
func width(n *yaml.Node, limit int) int {
	total := len(n.Value) + 2
	for _, part := range n.Content {
		if total > limit || part.HeadComment != "" || part.Kind != yaml.ScalarNode && part.Style != yaml.FlowStyle {
			return limit + 1
		}
		total += width(part, limit)
	}
	return total
}

// comment turns any text into comment lines. No character is left that could end a line early.
func comment(s string) string {
	var lines []string
	for line := range strings.SplitSeq(s, "\n") {
		const lineWidth = 110
		length := lineWidth
		for _, word := range strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }) {
			if length += len(word) + 1; length > lineWidth {
				lines, length = append(lines, "#"), len(word)
			}
			lines[len(lines)-1] += " " + word
		}
	}
	return strings.Join(lines, "\n")
}
