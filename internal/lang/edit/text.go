package edit

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Form is how a value is written.
type Form string

// The forms.
const (
	Absent     Form = "absent"
	Constant   Form = "constant"
	FromKey    Form = "key"
	Expression Form = "expression"
)

// inline gives a scalar's text, and a list or a mapping on one line.
func inline(v *splice.Value) string {
	if !v.Is(document.List) && !v.Is(document.Mapping) {
		return v.String()
	}
	return strings.TrimSuffix(splice.Format(bare(v)), "\n")
}

// bare copies a value's meaning without its comments and its layout.
func bare(v *splice.Value) *splice.Value {
	switch v.Kind {
	case document.Mapping:
		m := splice.NewMapping(true)
		for _, f := range v.Fields() {
			m.Entries = append(m.Entries, splice.NewField(f.Name(), bare(f.Value)))
		}
		return m
	case document.List:
		list := splice.NewList(true)
		for _, item := range v.Entries {
			list.Entries = append(list.Entries, &splice.Entry{Value: bare(item.Value)})
		}
		return list
	}
	return v.Respelt()
}

// laidOut is bare, with a line for each part as tree files have. It is for parts from JSON, whose layout does not suit YAML.
func laidOut(v *splice.Value) *splice.Value {
	v = bare(v)
	mappings(v, func(m *splice.Value) {
		if m.Field(children) == nil {
			return
		}
		m.Flow = false
		for _, name := range []string{decorators, services, children} {
			if list := m.Get(name); list != nil {
				list.Flow = false
			}
		}
	})
	return v
}

// DefaultText gives a default from Go as a file would have it, and nothing for a zero.
func DefaultText(value any) string {
	if catalogue.IsZero(value) {
		return ""
	}
	plain := catalogue.Plain(value)
	if text, ok := plain.(string); ok {
		return text
	}
	data, err := json.Marshal(plain)
	if err != nil || plain == nil {
		return ""
	}
	entry, err := splice.ParseValue(string(data))
	if err != nil {
		return ""
	}
	return inline(entry.Value)
}

// classify reads a scalar's $: it gives a key's name, an expression without its brackets, or a constant's text.
func classify(text string) (Form, string) {
	switch {
	case strings.HasPrefix(text, "$$"):
		return Constant, text[1:]
	case strings.HasPrefix(text, "$(") && strings.HasSuffix(strings.TrimSpace(text), ")"):
		return Expression, strings.TrimSuffix(strings.TrimSpace(text)[2:], ")")
	case len(text) > 1 && text[0] == '$':
		return FromKey, text[1:]
	}
	return Constant, text
}

// constantValue makes a constant of a type from what a person typed.
func constantValue(text string, t catalogue.KeyType) (*splice.Value, error) {
	isText := t.Go != nil && t.Go.Kind() == reflect.String && t.Go != catalogue.AnyType || t.Go == catalogue.TreeType
	if trimmed := strings.TrimSpace(text); !isText && trimmed != "" && strings.Contains("[{", trimmed[:1]) {
		entry, err := splice.ParseValue(trimmed)
		if err != nil {
			return nil, refusef("%s is not a whole list or mapping; write one such as [3, 4]", document.Quote(text))
		}
		return bare(entry.Value), nil
	}
	if strings.HasPrefix(text, "$") && t.Go != catalogue.TreeType {
		text = "$" + text
	}
	if isText {
		return splice.NewText(text), nil
	}
	return splice.NewLiteral(strings.TrimSpace(text)), nil
}
