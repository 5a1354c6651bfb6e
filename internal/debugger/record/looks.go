package record

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/witness"
)

// Runtime values and explanations cost a hundred times what events do, so they are
// kept only for agents that someone follows, or if few are recorded.
const (
	fewAgents = 8
	// lookEvery is how many updates may pass between looks at an agent that enters and leaves nothing.
	lookEvery = 15
	// mostExplained is the size of the largest tree whose places are all explained.
	mostExplained = 500
)

func (r *Recorder) isClose(t *track) bool {
	return len(r.byID) <= fewAgents || len(r.watched) > 0 && r.watched[t.id] > 0
}

// timerWish asks for some timers, or with no shape for all, once the turn has set them.
type timerWish struct {
	track  *track
	shape  *shape
	places []*bt.Place
}

func (r *Recorder) recordTimers() {
	for _, wish := range r.timers {
		t := wish.track
		t.owesTimers = false
		switch {
		case r.trackAt(t.seat) != t:
		case wish.shape == nil:
			for i := range t.shape.spots {
				if t.shape.spots[i].hasTimer {
					r.recordTimersOf(t, t.shape.places[i:i+1])
				}
			}
		case wish.shape == t.shape:
			r.recordTimersOf(t, wish.places)
		}
	}
	r.timers = r.timers[:0]
}

func (r *Recorder) recordTimersOf(t *track, places []*bt.Place) {
	agent := r.engine.At(t.seat) // which is in the cache, where t.agent is not
	for _, p := range places {
		safely(func() {
			left, total := agent.Timer(p)
			r.finish(recordTimer, appendDuration(appendDuration(appendPlace(r.about(t), p), left), total))
		})
	}
}

// closeLook is what only hooks can tell of a place.
type closeLook struct {
	state       bt.State
	passes      bool
	values, why string // the first is encoded already
}

const cannotAsk = "panics if asked now"

func (t *track) lookAt(p *bt.Place) (look closeLook) {
	look.state = t.agent.State(p)
	values := []string{cannotAsk}
	safely(func() {
		look.passes = t.agent.Passes(p)
		values = t.agent.Values(p, bt.Basic)
	})
	look.values = string(appendLines(nil, values))
	if len(t.shape.places) <= mostExplained || look.state.Entered {
		look.why = p.Name() + ": a condition on the way " + cannotAsk
		safely(func() { look.why = btdebug.Why(t.agent, p) })
	}
	return look
}

func (look closeLook) append(b []byte, p *bt.Place) []byte {
	b = append(appendState(appendPlace(b, p), look.state), byte(witness.Yes(look.passes)))
	return appendText(append(b, look.values...), look.why)
}

// lookClosely records what has changed in the looks of the agents that deserve it.
func (r *Recorder) lookClosely() {
	var near []*track
	if len(r.byID) <= fewAgents {
		for _, t := range r.byID {
			near = append(near, t)
		}
	} else {
		for id := range r.watched {
			if t := r.byID[id]; t != nil {
				near = append(near, t)
			}
		}
	}
	slices.SortFunc(near, func(a, b *track) int { return cmp.Compare(a.id, b.id) })
	for _, t := range near {
		if t.moved || r.system.Updates()%lookEvery == 0 {
			r.recordLooks(t)
		}
	}
}

func (r *Recorder) recordLooks(t *track) {
	if t.looks == nil {
		t.looks = new(make([]closeLook, len(t.shape.places)))
	}
	t.moved = false
	b, last := r.about(t), *t.looks
	for i, p := range t.shape.places {
		if look := t.lookAt(p); look != last[i] {
			last[i], b = look, look.append(b, p)
		}
	}
	r.finish(recordLooks, b)
}

// appendPresent adds a record of how a live agent looks now, which the journal does not keep.
func (r *Recorder) appendPresent(out []byte, t *track) []byte {
	b := binary.AppendUvarint(nil, uint64(t.id))
	for _, p := range t.shape.places {
		var look Look
		safely(func() { look.Left, look.Total = t.agent.Timer(p) })
		b = appendDuration(appendDuration(t.lookAt(p).append(b, p), look.Left), look.Total)
	}
	return appendRecord(out, recordPresent, b)
}
