package document

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"unicode/utf8"

	bt "github.com/kinome/kinome/btsystem"
)

const (
	maxProblems = 1000
	// maxComparisons keeps a file with thousands of both names and mistakes quick to refuse.
	maxComparisons = 200_000
	// maxListed is the most alternatives that a remedy spells out.
	maxListed = 16
)

// Report collects problems, so that all of a file's come at once.
type Report struct {
	// Tree names the tree being read, if any.
	Tree string

	problems    bt.Problems
	warnings    bt.Problems
	seen        map[bt.Problem]bool
	count       int
	comparisons int
}

// Add records a problem at a value.
func (r *Report) Add(at *Node, cause, remedy string) {
	r.AddProblem(bt.Problem{Tree: r.Tree, Origin: at.Origin(), Cause: cause, Remedy: remedy})
}

// AddProblem records a problem, once however many aliases or trees lead to it.
func (r *Report) AddProblem(p bt.Problem) {
	r.count++
	identity := bt.Problem{Origin: p.Origin, Cause: p.Cause}
	if r.Full() || r.seen[identity] {
		return
	}
	if r.seen == nil {
		r.seen = map[bt.Problem]bool{}
	}
	r.seen[identity] = true
	r.problems = append(r.problems, p)
}

// Warn records something that is accepted, but is surely a mistake.
func (r *Report) Warn(at *Node, cause, remedy string) {
	r.warnings = append(r.warnings, bt.Problem{Tree: r.Tree, Origin: at.Origin(), Cause: cause, Remedy: remedy})
}

// Warnings returns the warnings in the order of the files.
func (r *Report) Warnings() bt.Problems {
	Sort(r.warnings)
	return slices.Compact(slices.Clone(r.warnings))
}

// Len is the number of problems listed.
func (r *Report) Len() int { return len(r.problems) }

// Advise changes the remedy of the last problem listed.
func (r *Report) Advise(change func(remedy string) string) {
	last := &r.problems[len(r.problems)-1]
	last.Remedy = change(last.Remedy)
}

// Full reports whether any more problems would go unlisted.
func (r *Report) Full() bool { return len(r.problems) >= maxProblems }

// Has reports whether a problem has been recorded at a value.
func (r *Report) Has(at *Node) bool {
	return slices.ContainsFunc(r.problems, func(p bt.Problem) bool { return p.Origin == at.Origin() })
}

// Count grows with every problem added, so comparing two counts tells whether a part was sound.
func (r *Report) Count() int { return r.count }

// Err returns the problems in the order of the files, or nil.
func (r *Report) Err() error {
	if len(r.problems) == 0 {
		return nil
	}
	problems := slices.Clone(r.problems)
	Sort(problems)
	if len(problems) == maxProblems {
		problems = append(problems, bt.Problem{Origin: problems[maxProblems-1].Origin,
			Cause: fmt.Sprintf("only %d problems are listed", maxProblems), Remedy: "fix these to see any others"})
	}
	return problems
}

// Sort orders problems by their place.
func Sort(problems bt.Problems) {
	slices.SortStableFunc(problems, func(a, b bt.Problem) int {
		return cmp.Or(cmp.Compare(a.Origin.File, b.Origin.File),
			cmp.Compare(a.Origin.Line, b.Origin.Line), cmp.Compare(a.Origin.Column, b.Origin.Column))
	})
}

// Suggest returns a remedy that names the nearest known name, or else the given one.
func (r *Report) Suggest(word string, known iter.Seq[string], otherwise string) string {
	if r.comparisons > maxComparisons || r.Full() {
		return otherwise
	}
	names := slices.Collect(known)
	r.comparisons += len(names)
	if name, ok := Nearest(word, names); ok {
		return "did you mean " + Quote(name) + "?"
	}
	return otherwise
}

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
	entries := r.Entries(n, owner)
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
			r.Add(f.Key, fmt.Sprintf("%s has no property %s", owner, f.Key), r.Suggest(name, slices.Values(known), listed(known)))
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
	remedy := r.Suggest(n.Text, slices.Values(words), listed(words))
	if slices.Contains(words, ">=") {
		remedy += "; " + quoteOperators
	}
	r.Add(n, fmt.Sprintf("%s cannot be %s", what, n), remedy)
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
