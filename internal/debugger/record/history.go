package record

import (
	"iter"
	"slices"
	"sort"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/witness"
)

// History is what is known of one agent over time. Feeding it may cut off the future, after a rewind, or forget the oldest.
type History struct {
	Agent  Agent
	Events []Event
	// First and Last are the updates that it covers, and Interval is the length of the latest.
	First, Last int
	Interval    time.Duration

	facts []fact // the first is a whole state
	ticks []tick
	decoder
}

// fact is what a record says that is no event.
type fact struct {
	after  int // how many events come before it
	update int
	whole  *state // that replaces what was known
	change func(*state)
	answer *Answer
}

// Answer is what one of a place's hooks told the engine.
type Answer struct {
	Update   int
	Place    *Place
	Question witness.Question
	Value    int
}

// tick is an update.
type tick struct {
	update     int
	time, step time.Duration
}

// NewHistory makes an empty history, to be fed.
func NewHistory(id ID) *History {
	return &History{Agent: Agent{ID: id}, decoder: decoder{names: map[donburi.Entity]string{}, shownAs: map[string]string{}, texts: map[int][]byte{}, trees: map[int]*Tree{}}}
}

// IsEmpty reports whether nothing is known of the agent. It then has no frames.
func (h *History) IsEmpty() bool { return len(h.facts) == 0 }

// Count gives the number of events that have happened at a moment.
func (h *History) Count(at Cursor) int {
	return sort.Search(len(h.Events), func(i int) bool { return h.Events[i].At.Compare(at) > 0 })
}

// Updates gives the number of updates that the system had made at the end.
func (h *History) Updates() int { return h.clock.made }

// Span goes through the updates of which it has a record.
func (h *History) Span() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, t := range h.ticks {
			if t.update >= h.First && t.update < h.Last && !yield(t.update) {
				return
			}
		}
		yield(h.Last)
	}
}

// Clock gives the time at the end of an update, and its length.
func (h *History) Clock(update int) (now, step time.Duration) {
	i := sort.Search(len(h.ticks), func(i int) bool { return h.ticks[i].update > update })
	if len(h.ticks) == 0 {
		return 0, 0
	}
	t := h.ticks[max(i-1, 0)]
	return t.time, t.step
}

// Frame gives the agent at a moment, or at the nearest that is known. It is nil for an empty history.
func (h *History) Frame(at Cursor) *Frame {
	if h.IsEmpty() {
		return nil
	}
	if at.Update > h.Last || at.Update < h.First {
		at = Cursor{Update: min(max(at.Update, h.First), h.Last)}
	}
	count := h.Count(at)
	s := h.stateAt(count, at.Update)
	f := &Frame{At: at, Tree: s.tree, state: s, past: h.Events[:count:count]}
	f.Time, _ = h.Clock(at.Update)
	if at.Event > 0 && count > 0 && h.Events[count-1].At == at {
		f.Time = h.Events[count-1].Time
	}
	if at.Update == h.Last && count == len(h.Events) && h.present != nil {
		h.present(s)
	}
	f.Paused, f.Stopped, f.Gone = s.pace.paused, s.stopped, s.gone
	unwritten := map[string]int{}
	for i, info := range s.tree.Keys {
		if !info.Hidden {
			unwritten[info.Name] = len(f.Keys)
			f.Keys = append(f.Keys, Key{KeyInfo: info, Value: s.values[i].Text, Exact: s.values[i].Exact})
		}
	}
	for i := count - 1; i >= 0 && len(unwritten) > 0; i-- {
		if e := &h.Events[i]; e.Key != "" {
			if at, ok := unwritten[e.Key]; ok {
				f.Keys[at].Write = new(*e)
				delete(unwritten, e.Key)
			}
		}
	}
	return f
}

// Now gives the agent at the latest moment, or nil.
func (h *History) Now() *Frame { return h.Frame(Cursor{Update: h.Last}) }

// stateAt plays so many events, and the facts between them, on the last whole state before.
func (h *History) stateAt(count, update int) *state {
	end := sort.Search(len(h.facts), func(i int) bool { return h.facts[i].after > count || h.facts[i].update > update })
	start := max(end-1, 0)
	for h.facts[start].whole == nil {
		start--
	}
	s, played := h.facts[start].whole.clone(), h.facts[start].after
	playUpTo := func(count int) {
		for ; played < count; played++ {
			s.apply(&h.Events[played])
		}
	}
	for _, f := range h.facts[start+1 : max(end, start+1)] {
		playUpTo(f.after)
		f.change(s)
	}
	playUpTo(count)
	return s
}

// Entry is one thing in an agent's past: an event, an answer, or the tree and the values that it has from here on.
type Entry struct {
	Event  *Event
	Answer *Answer
	Tree   *Tree
	Values []Value
}

// All goes through the past in order.
func (h *History) All() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		next := 0
		for _, f := range append(slices.Clip(h.facts), fact{after: len(h.Events)}) {
			for ; next < f.after; next++ {
				if !yield(Entry{Event: &h.Events[next]}) {
					return
				}
			}
			if f.answer != nil && !yield(Entry{Answer: f.answer}) || f.whole != nil && !yield(Entry{Tree: f.whole.tree, Values: f.whole.values}) {
				return
			}
		}
	}
}
