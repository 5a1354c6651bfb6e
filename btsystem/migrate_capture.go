package btsystem

import "github.com/kinome/kinome/internal/base/image"

// capture describes the agent's state. Values are pointed at, not copied.
func (a *agent) capture(into *image.State) {
	into.Places, into.Keys = into.Places[:0], into.Keys[:0]
	for _, p := range a.pool.places {
		var ps image.PlaceState
		if p.memory != nil {
			ps.Memory = a.ownMemory(p)
		}
		if a.usesTimer(p) {
			ps.Wake = *a.timer(p.wakeAt)
		}
		if p.kind == KindService {
			ps.RanAt = *a.ranAt(p)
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

// usesTimer is false for a node while the timer that it shares is another's.
func (a *agent) usesTimer(p *Place) bool {
	if !p.isNode() {
		return p.wakeAt != 0
	}
	flags := a.state(p.node).flags
	return flags&running != 0 && (flags&started == 0 || p.tick != nil)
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
