package btsystem

import (
	"time"

	"github.com/kinome/kinome/internal/base/image"
)

// capture describes the agent's state. Values are pointed at, not copied.
func (a *agent) capture(into *image.State) {
	into.Places, into.Keys = into.Places[:0], into.Keys[:0]
	for _, p := range a.pool.places {
		var ps image.PlaceState
		if p.memory != nil {
			ps.Memory = a.ownMemory(p)
		}
		if wake := a.wakeOf(p); wake != nil {
			ps.Wake = *wake
		}
		if p.kind == KindService {
			ps.RanAt = a.schedule(p).ranAt
		}
		if p.calledAt != 0 {
			ps.CalledHooks = uint8(*a.called(p))
		}
		if p.unheardAt != 0 {
			ps.Unheard = *a.unheard(p)
		}
		if p.isNode() {
			a.captureNode(p.node, &ps)
		}
		into.Places = append(into.Places, ps)
	}
	for _, c := range a.pool.cells {
		into.Keys = append(into.Keys, a.at(c.location))
	}
}

// wakeOf points at the time of a place's next run or tick. It gives nil if there is none, as for a node while the timer that it shares is another's.
func (a *agent) wakeOf(p *Place) *time.Duration {
	if p.run != nil {
		return &a.schedule(p).due
	}
	if flags := a.state(p.node).flags; p.isNode() && flags&running != 0 && (flags&started == 0 || p.tick != nil) {
		return a.timer(p.wakeAt)
	}
	return nil
}

func (a *agent) captureNode(n *node, ps *image.PlaceState) {
	w, st, way := a.wordOf(n), a.state(n), a.ownCourse(n)
	ps.Steps, ps.Entered, ps.Listening = w.steps&n.bit != 0, w.entered&n.bit != 0, w.listening&n.bit != 0
	ps.Dirty, ps.Timed = w.dirty&n.bit != 0, w.timed&n.bit != 0
	ps.Flags, ps.Link = uint16(st.flags), a.pool.nodes[way.target].id
	ps.Follow, ps.Detail, ps.Last, ps.Passed = uint8(way.followUp), st.cause, uint8(st.last), uint8(way.gave)
	if ps.Timed {
		ps.Recheck = *a.timer(n.recheckAt)
	}
}
