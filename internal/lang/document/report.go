package document

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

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

	errors, warnings []finding
	seen             map[bt.Problem]bool
	count            int      // of errors, those that go unlisted too
	latest           *finding // nil if it went unlisted
	comparisons      int      // of names, for suggestions
	sources          map[string]source
}

// finding is a problem as it was reported.
type finding struct {
	bt.Problem
	at     *Node  // nil if only the place is known
	better string // the text that the value should have, if that is obvious
}

// Add records an error at a value.
func (r *Report) Add(at *Node, cause, remedy string) {
	r.count++
	r.record(&r.errors, r.findingAt(at, cause, remedy))
}

// Warn records something that is accepted, but is surely a mistake.
func (r *Report) Warn(at *Node, cause, remedy string) {
	r.record(&r.warnings, r.findingAt(at, cause, remedy))
}

// AddProblem records an error of the compiler's.
func (r *Report) AddProblem(p bt.Problem) {
	r.count++
	r.record(&r.errors, finding{Problem: p})
}

// AddWarning records a warning about a compiled tree.
func (r *Report) AddWarning(p bt.Problem) { r.record(&r.warnings, finding{Problem: p}) }

// Merge adds the problems of another reading of the same files.
func (r *Report) Merge(other *Report) {
	r.count += other.count
	for _, f := range other.errors {
		r.record(&r.errors, f)
	}
	for _, f := range other.warnings {
		r.record(&r.warnings, f)
	}
}

func (r *Report) findingAt(at *Node, cause, remedy string) finding {
	return finding{Problem: bt.Problem{Tree: r.Tree, Origin: at.Origin(), Cause: cause, Remedy: remedy}, at: at}
}

// record lists a problem once, however many aliases or trees lead to it.
func (r *Report) record(list *[]finding, f finding) {
	r.latest = nil
	identity := bt.Problem{Origin: f.Origin, Cause: f.Cause}
	if list == &r.errors && r.Full() || r.seen[identity] {
		return
	}
	if r.seen == nil {
		r.seen = map[bt.Problem]bool{}
	}
	r.seen[identity] = true
	*list = append(*list, f)
	r.latest = &(*list)[len(*list)-1]
}

func (r *Report) keep(file string, s source) {
	if r.sources == nil {
		r.sources = map[string]source{}
	}
	r.sources[file] = s
}

// Advise changes the remedy of the problem that has just been recorded.
func (r *Report) Advise(change func(remedy string) string) {
	if r.latest != nil {
		r.latest.Remedy = change(r.latest.Remedy)
	}
}

// Offer gives the text that mends the problem that has just been recorded, in place of its scalar.
func (r *Report) Offer(better string) {
	if r.latest != nil && r.latest.at != nil && r.latest.at.Kind == Scalar {
		r.latest.better = better
	}
}

// Len is the number of errors listed.
func (r *Report) Len() int { return len(r.errors) }

// Full reports whether any more errors would go unlisted.
func (r *Report) Full() bool { return len(r.errors) >= maxProblems }

// Has reports whether an error has been recorded at a value.
func (r *Report) Has(at *Node) bool {
	return slices.ContainsFunc(r.errors, func(f finding) bool { return f.Origin == at.Origin() })
}

// Count grows with every error added, so comparing two counts tells whether a part was sound.
func (r *Report) Count() int { return r.count }

// Err returns the errors in the order of the files, as [bt.Problems], or nil.
func (r *Report) Err() error {
	if len(r.errors) == 0 {
		return nil
	}
	return problemsOf(r.listedErrors())
}

// Warnings returns the warnings in the order of the files.
func (r *Report) Warnings() bt.Problems { return problemsOf(sorted(r.warnings)) }

func (r *Report) listedErrors() []finding {
	listed := sorted(r.errors)
	if r.Full() {
		listed = append(listed, finding{Problem: bt.Problem{Origin: listed[maxProblems-1].Origin,
			Cause: fmt.Sprintf("only %d problems are listed", maxProblems), Remedy: "fix these to see any others"}})
	}
	return listed
}

func sorted(findings []finding) []finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.Origin.File, b.Origin.File),
			cmp.Compare(a.Origin.Line, b.Origin.Line), cmp.Compare(a.Origin.Column, b.Origin.Column))
	})
}

func problemsOf(findings []finding) (problems bt.Problems) {
	for _, f := range findings {
		problems = append(problems, f.Problem)
	}
	return problems
}

// AddUnknown records an error at a scalar that holds a word that is none of the known ones. If
// one of those is near, that is the remedy, and is offered in the word's place.
func (r *Report) AddUnknown(at *Node, word, cause string, known iter.Seq[string], otherwise string) {
	name, found := r.nearest(word, known)
	if !found {
		r.Add(at, cause, otherwise)
		return
	}
	r.Add(at, cause, didYouMean(name))
	if before, ok := strings.CutSuffix(at.Text, word); ok {
		r.Offer(before + name)
	}
}

// Suggest returns a remedy that names the nearest known name, or else the given one.
func (r *Report) Suggest(word string, known iter.Seq[string], otherwise string) string {
	if name, found := r.nearest(word, known); found {
		return didYouMean(name)
	}
	return otherwise
}

func didYouMean(name string) string { return "did you mean " + Quote(name) + "?" }

func (r *Report) nearest(word string, known iter.Seq[string]) (string, bool) {
	if r.comparisons > maxComparisons || r.Full() {
		return "", false
	}
	names := slices.Collect(known)
	r.comparisons += len(names)
	return Nearest(word, names)
}
