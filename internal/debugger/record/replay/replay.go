package replay

import (
	"errors"
	"fmt"
	"testing/fstest"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// Scenario is an agent's run as a file that stands alone.
type Scenario struct {
	Text []byte
	// Span is the updates of the recording that it covers.
	Span Span
	// Shortfall says why it ends before the agent's run does. It is empty if it does not.
	Shortfall string
}

// Write makes a scenario of the last stretch of a span in which the agent has one version of its tree.
// What it expects is what was recorded.
func Write(h *record.History, span Span) (*Scenario, error) {
	c, shortfall, err := rehearse(h, span)
	if err != nil {
		return nil, err
	}
	notes := []string{
		fmt.Sprintf("What %s did in updates %d to %d of a recording, with its subtrees pasted in.", h.Agent.Name, c.first, c.last),
		"Each Stub does what the node that it stands for did: the events give it its answers.",
	}
	if shortfall != "" {
		notes = append(notes, "It ends early: "+shortfall+".")
	}
	text := newScript(c).file(notes, trace(c.steps())).text
	return &Scenario{[]byte(text), Span{c.first, c.last}, shortfall}, nil
}

// rehearse plays a take with more and more Stubs, until all its steps are the recorded ones.
func rehearse(h *record.History, span Span) (c *cast, shortfall string, err error) {
	t, err := newTake(h, span)
	if err != nil {
		return nil, "", err
	}
	if !t.hasUpdates() {
		return nil, "", errors.New("the agent took its turns by hand, and a scenario can only make updates")
	}
	c = newCast(t)
	for {
		played, refused, err := c.play()
		if err != nil {
			if !c.demote(refused...) {
				return nil, "", fmt.Errorf("the run cannot be written as a scenario; if it is too long, choose fewer updates: %w", err)
			}
			continue
		}
		was, is, differ := firstDifference(t.steps(), played, func(a, b step) bool { a.by, b.by = nil, nil; return a == b })
		if !differ {
			return c, shortfall, nil
		}
		if c.blame(was, is) {
			continue
		}
		update := earlier(was, is) + t.first - 1
		shortfall = fmt.Sprintf("Stubs cannot repeat what happened in update %d", update)
		if update <= t.first {
			return rehearseEarlier(h, Span{span.From, t.first - 1}, shortfall)
		}
		t.last = update - 1
		c = newCast(t)
	}
}

// rehearseEarlier falls back on the stretch before one that cannot even begin.
func rehearseEarlier(h *record.History, span Span, shortfall string) (*cast, string, error) {
	if span.To < max(span.From, 1) {
		return nil, "", errors.New(shortfall + "; start at another")
	}
	c, _, err := rehearse(h, span)
	if err != nil {
		return nil, "", fmt.Errorf("%s, and before that: %w", shortfall, err)
	}
	return c, shortfall, nil
}

// hasUpdates is false for a game that gives turns by hand.
func (t *take) hasUpdates() bool { return t.history.Updates() >= t.first }

// firstDifference gives a step with no node for a run that has ended.
func firstDifference(a, b []step, same func(a, b step) bool) (inA, inB step, differ bool) {
	for i := range max(len(a), len(b)) {
		inA, inB = step{}, step{}
		if i < len(a) {
			inA = a[i]
		}
		if i < len(b) {
			inB = b[i]
		}
		if inA.node == nil || inB.node == nil || !same(inA, inB) {
			// The later of two steps is only the next thing that its run does.
			if update := earlier(inA, inB); inA.update > update {
				inA = step{}
			} else if inB.update > update {
				inB = step{}
			}
			return inA, inB, true
		}
	}
	return step{}, step{}, false
}

func earlier(a, b step) int {
	if a.node == nil || b.node != nil && b.update < a.update {
		return b.update
	}
	return a.update
}

// missedEvent is the kind of step that stands for an event which could not be made. No recording has it.
const missedEvent = record.EventNote

// play gives the steps of the cast's scenario or, if that does not load, the places at fault.
func (c *cast) play() (steps []step, refused []*node, err error) {
	const name = "scenario.yaml"
	f := newScript(c).file(nil, nil)
	fsys := fstest.MapFS{name: {Data: []byte(f.text)}}
	loaded, err := scenario.OpenFS(fsys, name)
	if err != nil {
		problems, _ := errors.AsType[bt.Problems](err)
		for _, p := range problems {
			refused = append(refused, f.nodeAt[p.Origin.Line])
		}
		return nil, refused, err
	}
	run, err := loaded.Scenarios[0].Start(scenario.Mode{})
	if err != nil {
		return nil, nil, err
	}
	places, update := c.tree.all(), 0
	nodeOf := func(p *bt.Place) *node {
		if p == nil || p.Index() >= len(places) {
			return nil
		}
		return places[p.Index()]
	}
	run.OnEvent = func(e bt.Event) {
		if e.Kind < bt.EventWrite {
			steps = append(steps, step{update, e.Kind, e.Result, nodeOf(e.Place), nodeOf(e.By)})
		}
	}
	for update = 1; update <= c.update(c.last); update++ {
		if run.Step() != nil {
			steps = append(steps, step{update: update, kind: missedEvent, node: c.tree})
		}
	}
	return steps, nil, nil
}
