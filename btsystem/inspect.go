package btsystem

import "time"

// State is where one node stands for one agent.
type State struct {
	Entered bool
	// Running is false for an entered node that is about to repeat.
	Running bool
	// Waiting is true while a decorator's Ready hook holds back the node's start.
	Waiting  bool
	Aborting bool
	// Next is true for a node that is about to be tried or repeated, or that a jump will go to.
	Next bool
	// Listening is true while its gate is; GateOpen is what the gate remembers.
	Listening, GateOpen bool
	// Disabled is true if it has been switched off.
	Disabled bool
	// Last is its latest result, before decorators changed it: Failed after a refusal, and InProgress if it has had none.
	Last Result
	// Refused is true if its latest try was a refusal.
	Refused bool
}

// Root gives the root of the agent's tree, with the trees of its dynamic calls pasted in. It is nil if the agent is gone.
func (h Agent) Root() *Place {
	if a := h.live(); a != nil {
		return &a.pool.nodes[0].Place
	}
	return nil
}

// Keys lists the agent's keys. Those that a subtree has to itself are named after the call, as in "Guard/Patrol.Speed".
func (h Agent) Keys() []AnyKey {
	var keys []AnyKey
	if a := h.live(); a != nil {
		for _, c := range a.pool.cells {
			if !c.isHidden {
				keys = append(keys, c.key.public)
			}
		}
	}
	return keys
}

// own gives the agent's place for one that may be from before a dynamic call was filled, or from [Tree.Find].
func (a *agent) own(p *Place) *Place {
	if a.pool.owns(p) {
		return p
	}
	if p == nil {
		misuse("a nil Place was given; Tree.Find gives nil for a name that it does not know")
	}
	if twin := p.In(a.pool.places[0]); twin != nil && twin.behaviour == p.behaviour {
		return twin
	}
	misuse("%s is no place of %s; get it from Agent.Root", p, a.pool.title())
	return nil
}

// State says where a node stands. For a decorator or a service it gives its node's state.
func (h Agent) State(p *Place) State {
	a := h.live()
	if a == nil {
		return State{}
	}
	n := a.own(p).node
	st := a.state(n)
	state := State{
		Entered: a.isEntered(n), Running: st.flags&running != 0, Waiting: st.flags&(running|started) == running,
		Aborting: st.flags&aborting != 0, Next: a.hasStep(n) && st.flags&running == 0,
		Listening: a.isListening(n), GateOpen: a.isListening(n) && st.flags&wasOpen != 0,
		Disabled: st.flags&switchedOff != 0, Last: st.last, Refused: st.flags&wasRefused != 0,
	}
	for above := n.parent; above != nil; above = above.parent {
		if way := a.course(above); uint32(way.target) == n.index && (way.followUp == followJump || a.state(above).flags&started == 0) {
			state.Next = true
		}
	}
	return state
}

// withIdleTurn lends a turn for hooks that change nothing, with the agent's own place for p.
func (h Agent) withIdleTurn(p *Place, work func(t *turn, p *Place)) {
	a := h.live()
	if a == nil {
		return
	}
	p = a.own(p)
	s := a.pool.system
	t := s.push()
	defer s.pop()
	t.agent, t.seat, t.now, t.delta, t.isIdle = a, a.seat, a.now(), 0, true
	work(t, p)
}

// ask calls a hook that changes nothing, unless the place's memory has yet to be initialised.
func (h Agent) ask(p *Place, question func(c *Context, p *Place)) {
	h.withIdleTurn(p, func(t *turn, p *Place) {
		if t.agent.isInitialized(p) && t.agent.hasMemoryNow(p) {
			t.beginHook(p, pureTimedHook)
			t.wake = Never
			question(&t.Context, p)
			t.passOnWake(p)
		}
	})
}

// passOnWake tells the Check hook that has asked about a condition when that needs another look.
func (t *turn) passOnWake(p *Place) {
	s := t.system
	if s.depth < 2 {
		return
	}
	if outer := s.turns[s.depth-2]; outer.agent == t.agent && outer.hookClass == pureTimedHook {
		if p.polled {
			t.wake = 0
		}
		if t.wake <= t.now && p.pollInterval > 0 {
			t.wake = later(t.now, p.pollInterval)
		}
		outer.wake = min(outer.wake, t.wake)
	}
}

// Passes reports whether a decorator's condition passes now. One that has none passes.
// A Check hook that asks this of its own agent gets another look when that condition would.
func (h Agent) Passes(decorator *Place) bool {
	passes := h.Valid()
	h.ask(decorator, func(c *Context, p *Place) { passes = p.check == nil || p.check(c) != p.negated })
	return passes
}

// Values gives the lines of a place's Values hook, such as "remaining: 0.116s".
func (h Agent) Values(p *Place, v Verbosity) (lines []string) {
	h.ask(p, func(c *Context, p *Place) {
		if p.values != nil {
			lines = p.values(c, v)
		}
	})
	return lines
}

// Timer gives the time left of a wait, a cooldown or the like. The total is 0 if none is running.
func (h Agent) Timer(p *Place) (left, total time.Duration) {
	h.ask(p, func(c *Context, p *Place) {
		if p.timer != nil {
			left, total = p.timer(c)
		}
	})
	return left, total
}
