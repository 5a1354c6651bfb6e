// Package replay turns an agent's recorded past into a scenario that stands alone, and plays its inputs on an edited tree.
//
// Built-in nodes that depend on keys and the clock alone stay themselves. All else becomes a Stub that takes its answers
// from keys, and events set those just after the step at which the real node gave them. The scenario is played before
// it is given out: a built-in that does not do as it did, say for want of its memory, becomes a Stub too.
package replay

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/witness"
	"github.com/kinome/kinome/internal/debugger/record"
)

// Span is a range of a recording's updates. A zero leaves that end open.
type Span struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// take is a stretch of an agent's past that begins with a try of the root, and has one version of its tree.
type take struct {
	history     *record.History
	first, last int
	start       record.Cursor
	entries     []record.Entry
	root        *node
	nodeOf      map[*record.Place]*node

	keys    map[string]record.KeyInfo
	values  map[string]string // of the keys, at the start
	answers map[question]int  // the last before the start
}

// question is one that a place is asked. Places go by their ID, which is the same in all versions of a tree.
type question struct {
	place string
	witness.Question
}

// node is a place of the scenario's tree, which has all the trees that its dynamic calls ever ran.
type node struct {
	*record.Place
	id                             string
	parent                         *node
	decorators, services, children []*node
}

// idOf is the path, with the trees that dynamic calls run.
func idOf(p *record.Place) string {
	if p.Parent == nil {
		return ""
	}
	own := p.Path[len(p.Parent.Path):]
	if p.Parent.Dynamic && p.IsNode() {
		own = "/(" + p.Parent.Subtree + ")"
	}
	return idOf(p.Parent) + own
}

// merge adds a version of a node, and all beneath it, to a list of siblings.
func merge(siblings []*node, parent *node, p *record.Place, nodeOf map[*record.Place]*node) []*node {
	id := idOf(p)
	i := slices.IndexFunc(siblings, func(n *node) bool { return n.id == id })
	if i < 0 {
		i, siblings = len(siblings), append(siblings, &node{Place: p, id: id, parent: parent})
	}
	n := siblings[i]
	nodeOf[p] = n
	for _, d := range p.Decorators {
		n.decorators = merge(n.decorators, n, d, nodeOf)
	}
	for _, s := range p.Services {
		n.services = merge(n.services, n, s, nodeOf)
	}
	for _, child := range p.Children {
		n.children = merge(n.children, n, child, nodeOf)
	}
	return siblings
}

// all lists a node and what is beneath it, in the order of the engine's places.
func (n *node) all() []*node {
	list := slices.Concat([]*node{n}, n.decorators, n.services)
	for _, child := range n.children {
		list = append(list, child.all()...)
	}
	return list
}

// ErrNoStart is for a span in which the agent never tries its root.
var ErrNoStart = errors.New("a scenario starts where the agent tries its root, and it does not in those updates; " +
	"widen them, or give the recorder more memory")

// mostUpdates is over an hour at 60 a second.
const mostUpdates = 250_000

// newTake finds the last stretch within a span.
func newTake(h *record.History, span Span) (*take, error) {
	var takes []*take
	var open *take
	var tree *record.Tree
	values, answers := map[string]string{}, map[question]int{}
	for entry := range h.All() {
		e := entry.Event
		if e != nil && span.To > 0 && e.At.Update > span.To {
			break
		}
		switch {
		case entry.Tree != nil:
			tree = entry.Tree
			for i, key := range tree.Keys {
				values[key.Name] = entry.Values[i].Exact
			}
		case entry.Answer != nil:
			answers[question{idOf(entry.Answer.Place), entry.Answer.Question}] = entry.Answer.Value
		case e.Kind == bt.EventWrite:
			values[e.Key] = e.Exact
		case open != nil && e.Change == witness.Panicked: // which leaves no node, as nothing in a scenario can
			open.last, open.entries = e.At.Update, append(open.entries, entry)
			open = nil
		case open != nil && isBreak(e):
			open.last, open = e.At.Update-1, nil
		case open == nil && isTryOfRoot(e) && e.At.Update >= span.From:
			open = &take{history: h, first: e.At.Update, last: min(cmp.Or(span.To, h.Last), h.Last), values: maps.Clone(values), answers: maps.Clone(answers)}
			open.start, open.entries, takes = e.At, []record.Entry{{Tree: tree}}, append(takes, open)
		}
		if open != nil {
			open.entries = append(open.entries, entry)
		}
	}
	for _, t := range slices.Backward(takes) {
		switch {
		case t.last-t.first >= mostUpdates:
			return nil, fmt.Errorf("a scenario of a recording has at most %d updates; choose fewer", mostUpdates)
		case t.last >= t.first:
			t.gather()
			return t, nil
		}
	}
	return nil, ErrNoStart
}

func isTryOfRoot(e *record.Event) bool {
	return (e.Kind == bt.EventEnter || e.Kind == bt.EventRefuse) && e.Place.Parent == nil
}

// isBreak is true for what a scenario cannot do.
func isBreak(e *record.Event) bool {
	restartsBranch := e.Kind == bt.EventAbort && e.By == nil && e.Place.Parent != nil && !e.IsOff
	return restartsBranch || e.Change == witness.Swapped || e.Change == witness.Reloaded || e.Change == witness.Loaded
}

// gather merges the versions of the tree, and their keys.
func (t *take) gather() {
	t.nodeOf, t.keys = map[*record.Place]*node{}, map[string]record.KeyInfo{}
	var roots []*node
	for _, entry := range t.entries {
		if entry.Tree == nil || t.nodeOf[entry.Tree.Root] != nil || len(roots) > 0 && entry.Tree.Name != t.entries[0].Tree.Name {
			continue
		}
		roots = merge(roots, nil, entry.Tree.Root, t.nodeOf)
		addKeys(t.keys, entry.Tree)
	}
	t.root = roots[0]
}

func addKeys(keys map[string]record.KeyInfo, t *record.Tree) {
	for _, key := range t.Keys {
		if _, known := keys[key.Name]; !known && !key.Hidden {
			keys[key.Name] = key
		}
	}
}

// update gives the scenario's number for one of the recording's.
func (t *take) update(recorded int) int { return recorded - t.first + 1 }

func (t *take) step(update int) time.Duration {
	_, step := t.history.Clock(update + t.first - 1)
	return max(step, 0)
}

// step is an event that is no write or note, as two runs are compared.
type step struct {
	update int
	kind   bt.EventKind
	result bt.Result
	node   *node
	by     *node
}

func (t *take) steps() (steps []step) {
	for _, entry := range t.entries {
		if e := entry.Event; e != nil && e.Kind < bt.EventWrite && e.At.Update <= t.last && t.nodeOf[e.Place] != nil {
			steps = append(steps, step{t.update(e.At.Update), e.Kind, e.Result, t.nodeOf[e.Place], t.nodeOf[e.By]})
		}
	}
	return steps
}
