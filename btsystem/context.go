package btsystem

import (
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/witness"
)

// Context is a hook's view of its agent. It is valid only until the hook returns.
type Context struct {
	agent      *agent
	place      *Place        // whose hook is running
	now, delta time.Duration // on the agent's clock
	wake       time.Duration // when the running hook has asked to be called again
	seat       uint32        // the agent's, kept here so that a Cache need not read its record
	hookClass  hookClass
	orphaned   bool // the agent's run was ended from inside the running hook
	turnEnded  bool // a hook has called EndTurn or Pause
	system     *System
	random     *rand.Rand // draws from whichever agent is running
}

// hookClass says what the running hook may do.
type hookClass uint8

const (
	plainHook     hookClass = iota // may change things
	timedHook                      // may also call WakeAt
	pureHook                       // must change nothing
	pureTimedHook                  // must change nothing, and may call WakeAt
)

// Entry gives the agent's entry.
func (c *Context) Entry() *donburi.Entry { return c.agent.freshEntry() }

// Entity gives the agent's entity.
func (c *Context) Entity() donburi.Entity { return c.agent.entity }

// World gives the agent's world.
func (c *Context) World() donburi.World { return c.system.world }

// System gives the system that runs the agent.
func (c *Context) System() *System { return c.system }

// Agent gives a handle, which may be kept.
func (c *Context) Agent() Agent { return Agent{c.system.record(c.agent.seat), c.agent.generation} }

// Place gives the place whose hook is running.
func (c *Context) Place() *Place { return c.place }

// Now gives the agent's own clock. Each step that is not zero counts as a nanosecond
// longer, so that 60 updates of time.Second/60 reach a deadline one second away.
func (c *Context) Now() time.Duration { return c.now }

// After gives the time d from now. It does not overflow, and takes a negative d as zero.
func (c *Context) After(d time.Duration) time.Duration { return later(c.now, max(d, 0)) }

// Delta gives the length of this turn: the update's, scaled, and with those that an
// interval or the budget made the agent miss while it was awake. In a service's Run it
// is the time since that service last ran, if it has.
func (c *Context) Delta() time.Duration { return c.delta }

// Period gives the usual time from one of the agent's turns to the next, whenever it was woken: the update's
// length, times its time scale and its interval. Under a budget, and in a turn by hand, it is Delta.
func (c *Context) Period() time.Duration {
	s := c.system
	if !s.updating || s.depth > 1 || s.budget > 0 {
		return c.delta
	}
	pace := c.agent.pace()
	return scaled(s.step, pace.scale*float64(pace.interval))
}

// WakeAt says when the running hook next needs a call. Ask again in each call; one may come early.
//
// In Execute, Tick, Abort and Ready the default is the next update, and [Never] sleeps until an
// observed key changes or a [Handle] is finished. In Check, Next and Reconsider the default is
// never, and [Context.Now] polls. In other hooks it panics, but see [Compiler.RunsOnChange].
func (c *Context) WakeAt(t time.Duration) {
	switch {
	case c.hookClass == pureTimedHook:
		c.wake = min(c.wake, t) // several conditions share one timer
	case c.hookClass != timedHook:
		misuse("WakeAt means nothing in this hook of %s; ask from Check, which is called again after an observer's own hooks", c.place)
	case t > c.now && !c.place.readsWorld:
		c.wake, c.system.disturbed = t, true
	default:
		c.wake = 0
	}
}

// Rand gives the agent's own seeded generator. It panics in a hook that must change nothing.
func (c *Context) Rand() *rand.Rand {
	c.mustBeImpure("draw a random number")
	return c.random
}

// agentSource is the generator of whichever agent a context is running.
type agentSource struct{ c *Context }

func (s agentSource) Uint64() uint64 { return s.c.agent.details().random.Uint64() }

// EndTurn makes the present step the last of this turn.
func (c *Context) EndTurn() {
	c.mustBeImpure("end the turn")
	c.turnEnded, c.system.disturbed = true, true
	c.agent.announce(news{Change: witness.EndedTurn})
}

// SetChildOverride makes the composite above this node try that child next, whatever the
// result. It is for a decorator's Enter and Exit hooks. Beneath a parallel composite or a
// dynamic call, and at the root, it does nothing.
func (c *Context) SetChildOverride(child int) {
	c.mustBeImpure("set a child override")
	parent := c.place.node.parent
	if parent == nil || c.orphaned || !parent.isSearched() && parent.flow != FlowCustom {
		return
	}
	if way := c.agent.course(parent); way.followUp != followJump {
		way.target = uint16(c.child(parent, child).index)
	}
}

func (c *Context) child(n *node, i int) *node {
	if i < 0 || i >= len(n.children) {
		misuse("%s chose child %d, and %s has %d", c.place, i, &n.Place, len(n.children))
	}
	return n.children[i]
}

// Entered reports whether the node is entered. In Check it tells a watch from a try.
func (c *Context) Entered() bool { return c.agent.isEntered(c.place.node) }

// Aborting reports whether the node is being aborted.
func (c *Context) Aborting() bool { return c.agent.state(c.place.node).flags&aborting != 0 }

// ChildResult tells a composite how a child ended in this round, or gives InProgress if it has not.
func (c *Context) ChildResult(child int) Result {
	return c.agent.course(c.child(c.place.node, child)).gave
}

func (c *Context) memory() pointer { return c.agent.at(c.place.memoryAt) }

func (c *Context) mustBeImpure(what string) {
	if c.hookClass >= pureHook {
		misuse("%s tried to %s in a hook that must change nothing", c.place, what)
	}
}
