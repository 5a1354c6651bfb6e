package control

import (
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/internal/debugger/record"
)

// Trigger is what a breakpoint waits for.
type Trigger string

// The triggers.
const (
	OnEnter      Trigger = "enter"
	OnLeave      Trigger = "leave"
	OnAbort      Trigger = "abort"
	OnKey        Trigger = "key"
	OnExpression Trigger = "expression"
)

// Stop is a breakpoint. The game is paused once the frame in which it is hit is over.
type Stop struct {
	ID int     `json:"id"`
	On Trigger `json:"on"`
	// Tree has the node or the keys. Steps lead from its root to the node, by the indexes of children, in every call of it.
	Tree  string `json:"tree"`
	Steps []int  `json:"steps,omitempty"`
	// Text is the key, or the expression.
	Text string `json:"text,omitempty"`
	// Agent is 0 for all.
	Agent record.ID `json:"agent,omitempty"`
	// Holds works the expression out. It is a hit when that becomes true for an agent.
	Holds func(bt.Agent) bool `json:"-"`
}

// Hit is a breakpoint's stopping the game.
type Hit struct {
	// Serial counts a Control's hits.
	Serial int           `json:"serial"`
	Stop   int           `json:"stop"`
	Agent  record.ID     `json:"agent"`
	At     record.Cursor `json:"at"`
}

type breakpoints struct {
	stops   []Stop
	untrace func() // nil while there are no stops

	sighting *sighting
	hit      *Hit
	hits     int

	holding      map[verdict]bool // the expressions that were true at the last look
	checkedEpoch uint64
	calls        map[call]bool // what uses has found out
}

// sighting is the first hit of a frame that is not over.
type sighting struct {
	stop   int
	agent  record.ID
	update int      // that it counts to
	event  bt.Event // with no Agent for an expression
}

type verdict struct {
	stop  int
	agent record.ID
}

type call struct {
	root *bt.Place
	tree string
}

// SetStops replaces this tool's breakpoints.
func (c *Control) SetStops(stops []Stop) {
	c.stops, c.calls = stops, map[call]bool{}
	switch {
	case len(stops) > 0 && c.untrace == nil:
		c.untrace = c.system.Trace(c.hear)
		c.checkedEpoch = c.system.Epoch()
	case len(stops) == 0 && c.untrace != nil:
		c.untrace()
		c.untrace, c.sighting, c.holding = nil, nil, nil
	}
	c.recordIfWanted()
}

// Hit is nil unless one of this tool's breakpoints has the game paused.
func (c *Control) Hit() *Hit {
	if !c.Paused() {
		return nil
	}
	return c.hit
}

func (c *Control) hear(e bt.Event) {
	// What a tool does to a game that stands still is no news to its user.
	if c.sighting != nil || c.isStill {
		return
	}
	for i := range c.stops {
		stop := &c.stops[i]
		if stop.awaits(e) && c.isFor(stop, e.Agent) && (stop.On == OnKey || stop.leadsTo(e.Place, e.Agent)) {
			c.sighting = &sighting{stop.ID, c.ID(e.Agent), c.updateUnderWay(), e}
			return
		}
	}
}

// updateUnderWay is the next one, between two updates.
func (c *Control) updateUnderWay() int {
	if seam.Of[bt.System]().Recording(c.system).Updating() {
		return c.system.Updates()
	}
	return c.system.Updates() + 1
}

func (s *Stop) awaits(e bt.Event) bool {
	switch s.On {
	case OnEnter:
		return e.Kind == bt.EventEnter
	case OnLeave:
		return e.Kind == bt.EventExit
	case OnAbort:
		return e.Kind == bt.EventAbort || e.Kind == bt.EventExit && e.Result == bt.Aborted
	case OnKey:
		return e.Kind == bt.EventWrite && IsNamed(e.Key, s.Text)
	}
	return false
}

// IsNamed also finds a subtree's own key, which an agent names after the call, by the name that it has in the subtree.
func IsNamed(key bt.AnyKey, name string) bool {
	call, hasName := strings.CutSuffix(key.Name(), name)
	return hasName && (call == "" || strings.HasSuffix(call, "."))
}

func (c *Control) isFor(s *Stop, a bt.Agent) bool {
	if !a.Valid() || s.Agent != 0 && s.Agent != c.ID(a) {
		return false
	}
	return a.Tree().Name() == s.Tree || c.uses(a.Root(), s.Tree)
}

// uses reports whether a tree is called anywhere beneath a root.
func (c *Control) uses(root *bt.Place, tree string) bool {
	const mostKnown = 4096 // reloads and dynamic calls make ever new roots
	found, isKnown := c.calls[call{root, tree}]
	if !isKnown {
		if len(c.calls) == mostKnown {
			clear(c.calls)
		}
		found = callsTree(root, tree)
		c.calls[call{root, tree}] = found
	}
	return found
}

func callsTree(p *bt.Place, tree string) bool {
	return isCallOf(p, tree) || slices.ContainsFunc(p.Children(), func(child *bt.Place) bool { return callsTree(child, tree) })
}

// isCallOf reports whether a node is the root of a called tree. That may be by way of trees whose roots are calls.
func isCallOf(p *bt.Place, tree string) bool {
	var called *bt.Tree
	if above := p.Parent(); above != nil && above.Flow() == bt.FlowDynamic {
		called = above.Subtree()
	} else if p.Flow() != bt.FlowDynamic {
		called = p.Subtree()
	}
	for called != nil && called.Name() != tree {
		called = called.Root().Subtree()
	}
	return called != nil
}

func (s *Stop) leadsTo(p *bt.Place, a bt.Agent) bool {
	for _, step := range slices.Backward(s.Steps) {
		if p.Parent() == nil || p.ChildIndex() != step {
			return false
		}
		p = p.Parent()
	}
	return isCallOf(p, s.Tree) || p.Parent() == nil && a.Tree().Name() == s.Tree
}

// checkConditions gives the first expression that has become true.
func (c *Control) checkConditions() (first *sighting) {
	before := c.holding
	c.holding, c.checkedEpoch = nil, c.system.Epoch()
	for i := range c.stops {
		stop := &c.stops[i]
		if stop.Holds == nil {
			continue
		}
		for a := range c.system.Agents() {
			if !c.isFor(stop, a) || !stop.Holds(a) {
				continue
			}
			if c.holding == nil {
				c.holding = map[verdict]bool{}
			}
			now := verdict{stop.ID, c.ID(a)}
			c.holding[now] = true
			if first == nil && !before[now] {
				first = &sighting{stop: stop.ID, agent: now.agent, update: c.system.Updates()}
			}
		}
	}
	return first
}

func (c *Control) lookForHit() {
	seen := c.sighting
	if len(c.stops) > 0 && c.system.Epoch() != c.checkedEpoch {
		if condition := c.checkConditions(); seen == nil {
			seen = condition
		}
	}
	if seen == nil {
		return
	}
	c.Pause()
	c.hits++
	c.sighting, c.hit = nil, &Hit{Serial: c.hits, Stop: seen.stop, Agent: seen.agent, At: c.cursorOf(seen)}
}

// cursorOf finds a sighting in its agent's history, which has more kinds of event than tracers hear of.
func (c *Control) cursorOf(seen *sighting) record.Cursor {
	end := record.Cursor{Update: seen.update}
	if seen.event.Agent == (bt.Agent{}) {
		return end
	}
	follower, history := c.recorder.Follow(seen.agent), record.NewHistory(seen.agent)
	defer follower.Close()
	_ = history.Feed(follower.Next()) // only bytes from elsewhere can be damaged
	for _, e := range history.Events[history.Count(record.Cursor{Update: seen.update - 1}):] {
		if isSame(&e, seen.event) {
			return e.At
		}
	}
	return end
}

func isSame(recorded *record.Event, heard bt.Event) bool {
	if recorded.Kind != heard.Kind {
		return false
	}
	if heard.Kind == bt.EventWrite {
		return recorded.Key == heard.Key.Name()
	}
	return recorded.Place.Index == heard.Place.Index() && recorded.Result == heard.Result
}
