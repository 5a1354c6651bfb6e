package catalogue

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/lang/document"
)

const referenceHead = `# Node reference

Generated from the registered types. [Tree files](files.md) gives the syntax, and the fields that all nodes,
decorators and services share. With no default given, a property is zero, false or empty.
Wherever a key is read, an [expression](expressions.md) may stand.
`

// Reference describes every type in Markdown.
func (r *Registry) Reference() string {
	var index, body strings.Builder
	for i, kind := range Kinds {
		title := strings.ToUpper(KindNames[i][:1]) + KindNames[i][1:] + "s"
		fmt.Fprintf(&body, "\n## %s\n", title)
		var links []string
		for _, t := range r.Types() {
			if t.Kind == kind {
				links = append(links, fmt.Sprintf("[%s](#%s)", cell(t.Name), strings.ToLower(strings.ReplaceAll(t.Name, " ", "-"))))
				body.WriteString("\n" + t.reference(r))
			}
		}
		fmt.Fprintf(&index, "| %s | %s |\n", title, strings.Join(links, ", "))
	}
	return referenceHead + "\n| Kind | Types |\n|---|---|\n" + index.String() + body.String()
}

// Reference describes the type in Markdown.
func (t *Type) Reference() string { return t.reference(&Registry{keyTypes: builtinKeyTypes}) }

func (t *Type) reference(r *Registry) string {
	var out strings.Builder
	fmt.Fprintf(&out, "### %s\n", cell(t.Name))
	if t.Help != "" {
		fmt.Fprintf(&out, "\n%s\n", cell(t.Help))
	}
	if len(t.Aborts) > 1 || len(t.Aborts) == 1 && t.Aborts[0] != AbortModes[0] {
		modes := words(t.Aborts...)
		modes[0] += " (default)"
		fmt.Fprintf(&out, "\nAborts: %s.\n", document.Or(modes))
	}
	if len(t.Properties) > 0 {
		out.WriteString("\n| Property | Takes | Default | Meaning |\n|---|---|---|---|\n")
	}
	for _, p := range t.Properties {
		fmt.Fprintf(&out, "| `%s` | %s | %s | %s |\n", strings.Join(strings.Fields(p.Name), " "), cell(r.takes(p)), cell(p.defaultText()), cell(p.Help))
	}
	return out.String()
}

// takes says in a few words what a file may give a property.
func (r *Registry) takes(p Property) string {
	text, list := r.PropertyTypeName(p), p.List
	if element, ok := ElementName(text); ok && p.TakesConstant {
		text, list = element, true
	}
	switch choices := p.Options(); {
	case p.Type == WritesType:
		return "`{Key: value}`"
	case choices != nil:
		text = document.Or(code(choices))
	case len(p.Accepts) > 0:
		text = strings.ReplaceAll(document.Or(p.Accepts), "Vec2", "vec2")
	case p.Type != nil && p.Type.Kind() == reflect.Pointer && p.Type != TreeType:
		text = r.KeyTypeOf(p.Type.Elem()).Name
	case p.Type != nil && ReadsText(p.Type) && strings.Contains(text, "."):
		text = "text"
	}
	if !p.TakesConstant {
		text = "key: " + text
	}
	if list {
		text = "list of " + text
	}
	if p.Min != "" {
		text += ", at least " + p.Min
	}
	if p.Max != "" {
		text += ", at most " + p.Max
	}
	if len(p.Words) > 0 {
		text += ", or " + document.Or(code(slices.Sorted(maps.Keys(p.Words))))
	}
	if p.It != "" {
		return "expression: " + text
	}
	if p.TakesKey && p.TakesConstant {
		text += "; or `$Key`"
	}
	return text
}

func (p Property) defaultText() string {
	value := p.plainDefault()
	if p.Required {
		return "required"
	}
	if value == nil {
		return ""
	}
	if text, ok := value.(string); ok {
		return "`" + text + "`"
	}
	text, _ := json.Marshal(value) // Plain gives only what JSON encodes
	return "`" + strings.NewReplacer(`"`, "", ",", ", ", ":", ": ").Replace(string(text)) + "`"
}

func code(words []string) []string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "`" + word + "`"
	}
	return quoted
}

// cell keeps text from ending a table's cell, or being read as HTML outside code spans.
func cell(text string) string {
	parts := strings.Split(strings.NewReplacer("|", `\|`, "\n", " ").Replace(text), "`")
	for i := range parts {
		if i%2 == 0 || i == len(parts)-1 {
			parts[i] = strings.ReplaceAll(parts[i], "<", `\<`)
		}
	}
	return strings.Join(parts, "`")
}
