package record

import (
	"slices"
	"sort"
)

func (h *History) add(e Event) {
	e.At, e.Time, e.Order = Cursor{h.clock.update(), 1}, h.clock.time, h.order
	if last := len(h.Events) - 1; last >= 0 && h.Events[last].At.Update == e.At.Update {
		e.At.Event = h.Events[last].At.Event + 1
	}
	h.Events, h.Last = append(h.Events, e), max(h.Last, e.At.Update)
	h.now.apply(&e)
	h.countEntry()
}

// factUpdate lets what is learnt between two updates describe the end of the first, until the second has an event.
func (h *History) factUpdate() int {
	if last := len(h.Events) - 1; last >= 0 {
		return max(h.clock.made, h.Events[last].At.Update)
	}
	return h.clock.made
}

func (h *History) learn(f fact) {
	f.after, f.update = len(h.Events), h.factUpdate()
	h.facts = append(h.facts, f)
	f.change(h.now)
	h.countEntry()
}

// countEntry keeps frames quick to make, for memory that does not depend on the size of the tree.
func (h *History) countEntry() {
	h.sinceWhole++
	if h.sinceWhole > 1000+2*(len(h.now.places)+len(h.now.values)) {
		h.checkpoint()
	}
}

func (h *History) checkpoint() {
	h.facts, h.sinceWhole = append(h.facts, fact{after: len(h.Events), update: h.factUpdate(), whole: h.now.clone()}), 0
}

// cutAfter forgets all that came after an update.
func (h *History) cutAfter(update int) {
	// Frames that have been given out share the events, so those are not overwritten.
	h.Events = slices.Clip(h.Events[:h.Count(Cursor{Update: update})])
	h.facts = h.facts[:sort.Search(len(h.facts), func(i int) bool { return h.facts[i].update > update })]
	h.ticks = h.ticks[:sort.Search(len(h.ticks), func(i int) bool { return h.ticks[i].update > update })]
	h.now, h.Last = nil, min(h.Last, update)
	if h.IsEmpty() {
		h.Events = nil
		return
	}
	h.now = h.stateAt(len(h.Events), update)
}

// mostEntries bounds a history's memory, to some hundred megabytes. Past it, the older half is forgotten.
const mostEntries = 1 << 20

func (h *History) trim() {
	if len(h.Events)+len(h.facts)+len(h.ticks) < mostEntries {
		return
	}
	if h.IsEmpty() {
		h.ticks = slices.Clone(h.ticks[len(h.ticks)-1:])
		return
	}
	h.checkpoint()
	first := len(h.facts) / 2
	for h.facts[first].whole == nil || h.facts[first].after < len(h.Events)/2 {
		first++
	}
	dropped := h.facts[first].after
	if h.forgetting != nil {
		h.forgetting(h.Events[:dropped])
	}
	h.First, h.facts, h.Events = h.facts[first].update, slices.Clone(h.facts[first:]), slices.Clone(h.Events[dropped:])
	for i := range h.facts {
		h.facts[i].after -= dropped
	}
	h.ticks = slices.Clone(h.ticks[max(0, len(h.ticks)-min(h.Last-h.First+2, mostEntries/4)):])
}
