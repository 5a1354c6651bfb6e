package model

import (
	"slices"
	"strings"
	"time"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
)

const (
	// Past this many places, history keeps the explanation of the selected node alone.
	maxExplained = 1000
	maxArrows    = 3
)

// Frame is an agent at one moment.
type Frame struct {
	Tree   *bt.Tree
	Root   *bt.Place
	Update int
	Now    time.Duration
	Keys   []Key
	Aborts []Abort
	// Standstill is "paused" or "stopped" if the game has done that to the agent.
	Standstill string
	// Partial marks a moment inside an update, rebuilt from events, so without runtime values.
	Partial bool

	places []*bt.Place // these three go by Place.Index
	looks  []*Look     // shared between frames where nothing changed
	whys   []string
}

// Look is one place at one moment.
type Look struct {
	bt.State
	Condition   Verdict
	Left, Total time.Duration
	values      [2]string
}

// Verdict is what a decorator's condition says.
type Verdict uint8

// The verdicts.
const (
	NoCondition Verdict = iota
	Passes
	Fails
)

// Key is one line of the blackboard.
type Key struct {
	Name, Type, Value string
	Editable, IsBool  bool
	Change
}

// Change is the latest change of a key. Writer is empty if it is not known.
type Change struct {
	Changed bool
	At      time.Duration
	Writer  string
	By      *bt.Place
}

// Abort is a recent abort. By is nil if game code asked for it.
type Abort struct {
	By, Ended *bt.Place
	At        time.Duration
}

var blank = &Look{}

// Values gives the runtime values, one a line.
func (l *Look) Values(v bt.Verbosity) []string {
	joined := l.values[0]
	if v == bt.Detailed {
		joined = l.values[1]
	}
	if joined == "" {
		return nil
	}
	return strings.Split(joined, "\n")
}

// Look gives the state of a place, which is blank for one of another tree.
func (f *Frame) Look(p *bt.Place) *Look {
	if !f.Has(p) {
		return blank
	}
	return f.looks[p.Index()]
}

// Has reports whether p is in the frame's tree.
func (f *Frame) Has(p *bt.Place) bool {
	return p != nil && p.Index() < len(f.places) && f.places[p.Index()] == p
}

// Freshness falls from 1 to 0 as something that happened at a time stops being recent.
func (f *Frame) Freshness(at time.Duration) float64 {
	return max(0, min(1, 1-float64(f.Now-at)/float64(Recent)))
}

// Stack lists a node's decorators, the node and its services, as they are drawn from the top.
func Stack(node *bt.Place) []*bt.Place {
	return slices.Concat(node.Decorators(), []*bt.Place{node}, node.Services())
}

func placesOf(root *bt.Place) []*bt.Place {
	var places []*bt.Place
	var visit func(*bt.Place)
	visit = func(node *bt.Place) {
		for _, p := range Stack(node) {
			for len(places) <= p.Index() {
				places = append(places, nil)
			}
			places[p.Index()] = p
		}
		for _, child := range node.Children() {
			visit(child)
		}
	}
	visit(root)
	return places
}

func (m *Model) capture(lookAt func(bt.Agent, *bt.Place) Look) *Frame {
	a, before := m.agent, m.live
	f := &Frame{Tree: a.Tree(), Root: a.Root(), Update: m.system.Updates(), Now: m.system.Now(), Aborts: m.aborts}
	if before == nil {
		before = &Frame{}
	}
	if f.places = before.places; before.Root != f.Root {
		f.places = placesOf(f.Root)
		clear(m.Marks.paths)
	}
	f.looks = make([]*Look, len(f.places))
	for i, p := range f.places {
		if f.looks[i] = before.Look(p); p != nil {
			if look := lookAt(a, p); look != *f.looks[i] {
				f.looks[i] = new(look)
			}
		}
	}
	f.Keys = m.captureKeys(before)
	switch {
	case a.Stopped():
		f.Standstill = "stopped"
	case a.Paused() && !m.hold.pausedAgent:
		f.Standstill = "paused"
	}
	return f
}

func lookWithoutHooks(a bt.Agent, p *bt.Place) Look { return Look{State: a.State(p)} }

func lookClosely(a bt.Agent, p *bt.Place) (look Look) {
	look.State = a.State(p)
	// We ask at times when the tree would not, such as behind a condition that guards this one.
	defer func() {
		if recover() != nil {
			look.values = [2]string{cannotAsk, cannotAsk}
		}
	}()
	look.Left, look.Total = a.Timer(p)
	look.values = [2]string{strings.Join(a.Values(p, bt.Basic), "\n"), strings.Join(a.Values(p, bt.Detailed), "\n")}
	if p.Kind() == bt.KindDecorator && p.HasHook("Check") {
		if a.Passes(p) {
			look.Condition = Passes
		} else {
			look.Condition = Fails
		}
	}
	return look
}

const cannotAsk = "panics if asked now"

func explain(a bt.Agent, node *bt.Place) (why string) {
	defer func() {
		if recover() != nil {
			why = node.Name() + ": a condition on the way " + cannotAsk
		}
	}()
	return btdebug.Why(a, node)
}

func (m *Model) explainAll(f *Frame) {
	f.whys = make([]string, len(f.places))
	asked := f.places
	if len(asked) > maxExplained {
		asked = []*bt.Place{m.Marks.Selected(f)}
	}
	before := m.timeline.sealed
	for _, p := range asked {
		if p == nil {
			continue
		}
		why := explain(m.agent, p)
		if before != nil && before.why(p) == why {
			why = before.why(p) // keeps one copy of the text
		}
		f.whys[p.Index()] = why
	}
}

func (f *Frame) why(p *bt.Place) string {
	if f.whys == nil || !f.Has(p) {
		return ""
	}
	return f.whys[p.Index()]
}

// withAbort leaves its argument alone, since earlier frames share it.
func withAbort(aborts []Abort, r Record) []Abort {
	kept := slices.DeleteFunc(slices.Clone(aborts), func(a Abort) bool { return a.By == r.By || a.Ended == r.Place })
	kept = append(kept, Abort{By: r.By, Ended: r.Place, At: r.Now})
	return kept[max(0, len(kept)-maxArrows):]
}
