package document

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// Text returns a scalar's text, and reports any other value. what names the value in the message.
func (r *Report) Text(n *Node, what string) (string, bool) {
	if n.Kind != Scalar {
		r.Add(n, fmt.Sprintf("%s should be text, not %s", what, n), "write a word, or text in quotes")
		return "", false
	}
	return n.Text, true
}

// Name reports whether a scalar is short enough for a name.
func (r *Report) Name(n *Node) bool {
	if utf8.RuneCountInString(n.Text) > MaxName {
		r.Add(n, fmt.Sprintf("the name %s is too long: the limit is %d characters", n, MaxName), "shorten it")
		return false
	}
	return true
}

// Entries returns a mapping's fields, none for an empty value, and reports any other value.
func (r *Report) Entries(n *Node, what string) []Field {
	if n.Empty() {
		return nil
	}
	if n.Kind != Mapping {
		r.Add(n, fmt.Sprintf("%s should be a mapping, not %s", what, n), "write each entry as `name: value`, with a space after the colon")
	}
	return n.Fields
}

// Fields returns a mapping's values by their known names, and reports every other field.
func (r *Report) Fields(n *Node, owner string, known ...string) map[string]*Node {
	entries := r.withoutOffcuts(r.Entries(n, owner), known)
	values := make(map[string]*Node, min(len(entries), len(known)))
	for _, f := range entries {
		name := f.Key.Text
		if !slices.Contains(known, name) {
			name = Kebab(name)
		}
		switch {
		case r.Full():
			return values
		case !slices.Contains(known, name):
			r.AddUnknown(f.Key, f.Key.Text, fmt.Sprintf("%s has no property %s", owner, f.Key), slices.Values(known), listed(known))
		case values[name] != nil:
			r.Add(f.Key, fmt.Sprintf("%s is given twice, first at %s", Quote(name), values[name].Place()), "remove one")
		default:
			values[name] = f.Value
		}
	}
	return values
}

// Choice returns which of the words a value is, and reports any other value.
func (r *Report) Choice(n *Node, what string, words ...string) (int, bool) {
	if i := slices.Index(words, n.Text); i >= 0 && n.Kind == Scalar {
		return i, true
	}
	if i := slices.IndexFunc(words, n.Is); i >= 0 {
		return i, true
	}
	remedy := listed(words)
	if slices.Contains(words, ">=") {
		remedy += "; " + quoteOperators
	}
	r.AddUnknown(n, n.Text, fmt.Sprintf("%s cannot be %s", what, n), slices.Values(words), remedy)
	return 0, false
}

func listed(words []string) string {
	switch {
	case len(words) == 0:
		return "remove it"
	case len(words) > maxListed:
		return "see the type's reference"
	}
	return "use " + Or(words)
}
