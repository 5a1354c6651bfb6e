package tokens

import (
	"cmp"
	"maps"
	"slices"
)

// line is a list of waiters in the order of their tickets. It may hold places that have lapsed.
type line struct {
	first, last *claim
	byTicket    map[uint64]*claim
	isShuffled  bool     // a load has added waiters out of order
	sorting     []*claim // scratch
	// uncalled is the first waiter whom the last call left asleep. It has Spot.Uncalled set, so saves keep it.
	uncalled *claim
}

func (l *line) add(w *claim) {
	if lapsed := l.byTicket[w.ticket]; lapsed != nil {
		lapsed.leaveLine()
	}
	l.isShuffled = l.isShuffled || l.last != nil && l.last.ticket > w.ticket
	l.byTicket[w.ticket] = w
	l.append(w)
	switch {
	case !w.memory.Spot.Uncalled:
	case l.uncalled == nil || w.ticket < l.uncalled.ticket:
		l.setUncalled(w)
	default:
		w.memory.Spot.Uncalled = false
	}
}

func (l *line) append(w *claim) {
	w.previous, w.next = l.last, nil
	if l.last == nil {
		l.first = w
	} else {
		l.last.next = w
	}
	l.last = w
}

func (l *line) remove(w *claim) {
	if l.uncalled == w {
		l.passOnUncalled()
	}
	delete(l.byTicket, w.ticket)
	if w.previous == nil {
		l.first = w.next
	} else {
		w.previous.next = w.next
	}
	if w.next == nil {
		l.last = w.previous
	} else {
		w.next.previous = w.previous
	}
}

// passOnUncalled gives the mark to the next in line. Once a group's entity is gone, a load no longer
// rebuilds its line, so from then on the line must leave its waiters' memory alone.
func (l *line) passOnUncalled() {
	if !l.uncalled.group.isAlive() {
		l.uncalled = nil
		return
	}
	l.sort()
	l.setUncalled(firstKept(l.uncalled.next))
}

// sort must come before anything that counts on the order.
func (l *line) sort() {
	if !l.isShuffled {
		return
	}
	l.sorting = slices.AppendSeq(l.sorting[:0], maps.Values(l.byTicket))
	slices.SortFunc(l.sorting, func(a, b *claim) int { return cmp.Compare(a.ticket, b.ticket) })
	l.first, l.last, l.isShuffled = nil, nil, false
	for _, w := range l.sorting {
		l.append(w)
	}
}

// firstKept gives the first waiter, from one on, whose place has not lapsed. It drops those that it passes.
func firstKept(w *claim) *claim {
	for w != nil && w.hasLapsed() {
		lapsed := w
		w = w.next
		if lapsed.isLapsedForGood() {
			lapsed.leaveLine()
		}
	}
	return w
}

// isLapsedForGood is false for a lapsed place that a load would bring back, which must stay in the line.
func (w *claim) isLapsedForGood() bool { return w.hasLapsed() && !w.memory.Spot.Uncalled }

func (l *line) setUncalled(w *claim) {
	if l.uncalled != nil {
		l.uncalled.memory.Spot.Uncalled = false
	}
	l.uncalled = w
	if w != nil {
		w.memory.Spot.Uncalled = true
	}
}

// nextTicket ignores lapsed places, so that a rebuilt index gives the same ticket.
func (l *line) nextTicket() uint64 {
	l.sort()
	for l.last != nil && l.last.isLapsedForGood() {
		l.last.leaveLine()
	}
	if l.last == nil {
		return 1
	}
	return l.last.ticket + 1
}

func (l *line) isTaken(ticket uint64) bool {
	w := l.byTicket[ticket]
	return w != nil && !w.isLapsedForGood()
}
