package tokens

import (
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

// group is the holders and waiters of one ID.
type group struct {
	index     *index
	id        ID
	claims    int
	isCalling bool // it is in the index's list

	held        int // agents, however many of their nodes hold the token
	holderSizes sizes

	line        line
	waiterSizes sizes
	trusted     trusted

	// watchers stand in no line, and need a look when the last token is taken or the first comes free:
	// gates that are open, and negated Tokens. Waking one drops it, and its look adds it again.
	watchers     map[*claim]struct{}
	watcherSizes sizes
}

const (
	// reserves is how many more waiters are called than there are free tokens. They step in without
	// an update's delay when one ahead of them loses interest.
	reserves = 3
	// askedAgain is how many of those who are called are asked whether they still want a token, each time that someone
	// behind them does. Any before those are trusted until the next update, or else handing over many would be quadratic.
	askedAgain = 16
	anySize    = -1
)

// trusted is the front of a line, which has been called and is not asked again in this update.
type trusted struct {
	last    *claim
	wanting int
}

func (t *trusted) forget(w *claim) {
	if t.last == nil || w.ticket > t.last.ticket {
		return
	}
	if w.isCounted {
		t.wanting--
	}
	if t.last == w {
		t.last = w.previous
	}
}

// afterTrusted gives the first waiter who has to be asked.
func (g *group) afterTrusted() *claim {
	g.line.sort()
	if g.trusted.last != nil {
		return firstKept(g.trusted.last.next)
	}
	return firstKept(g.line.first)
}

// hasClaim reports whether one of an agent's claims in the group is of some kind.
func (g *group) hasClaim(agent bt.Agent, is func(*claim) bool) bool {
	for w := g.index.byAgent[agent]; w != nil; w = w.sibling {
		if w.group == g && is(w) {
			return true
		}
	}
	return false
}

func (g *group) isHeldBy(agent bt.Agent) bool {
	return g.hasClaim(agent, func(w *claim) bool { return w.holds })
}

func (g *group) countSizes(r role, count int) {
	if r.holds {
		g.holderSizes.add(r.size, count)
	}
	if r.ticket != 0 {
		g.waiterSizes.add(r.size, count)
	}
}

// countHolder follows a claim that has taken a token or given it back.
func (g *group) countHolder(w *claim, wasHolder bool) {
	if !w.holds && g.hasClaim(w.agent, func(other *claim) bool { return other.listens }) {
		w.agent.Recheck() // while it held the token, its other nodes passed wherever they stood in line
	}
	switch isHolder := g.isHeldBy(w.agent); {
	case isHolder && !wasHolder:
		g.held++
		g.wakeWatchers(g.held)
	case wasHolder && !isHolder:
		g.wakeWatchers(g.held)
		g.held--
	}
}

// hasRoomFor reports whether a restored holder fits in. Holders may see different sizes, and the largest counts.
func (g *group) hasRoomFor(agent bt.Agent, m *Memory, resized int) bool {
	others := g.held
	if g.isHeldBy(agent) {
		others--
	}
	if resized > 0 && int64(resized) != m.Size {
		return others < resized
	}
	return others < max(int(m.Size), g.holderSizes.largest())
}

// call wakes the waiters who can go next. With onlyFront it leaves the rest asleep, and notes where it stopped.
func (g *group) call(onlyFront bool) {
	if g.line.first == nil || !g.isAlive() {
		return
	}
	w := g.wakeFront(onlyFront)
	g.line.setUncalled(w)
	if w != nil || g.trusted.last != nil {
		g.callSoon()
	}
}

// wakeFront gives the first waiter whom it leaves asleep while a token is free.
func (g *group) wakeFront(onlyFront bool) *claim {
	free := g.largestWaiter() - g.held
	if free < 1 {
		return nil
	}
	ahead := g.trusted.wanting
	w := g.afterTrusted()
	for ; w != nil && (!onlyFront || ahead-reserves < free); w = firstKept(w.next) {
		wants := w.wants()
		if w.listens && w.size > g.held && (wants || w.agent.Paused()) {
			w.agent.Recheck()
		}
		if onlyFront && ahead < free-askedAgain {
			w.isCounted, g.trusted.last = wants, w
			if wants {
				g.trusted.wanting++
			}
		}
		if wants {
			ahead++
		}
	}
	return w
}

// largestWaiter gives the largest size that a waiter sees. Places that have lapsed must not count, since a load drops them.
func (g *group) largestWaiter() int {
	w := g.line.first
	for len(g.waiterSizes) > 1 && w != nil {
		w = firstKept(w)
		if w == nil || w.size == g.waiterSizes.largest() {
			break
		}
		w = w.next
	}
	return g.waiterSizes.largest()
}

func (g *group) callSoon() {
	if !g.isCalling {
		g.isCalling, g.index.calling = true, append(g.index.calling, g)
	}
}

// isAlive is false for the group of an entity that has been removed.
func (g *group) isAlive() bool {
	return g.id.Entity == donburi.Null || g.line.first.agent.System().World().Valid(g.id.Entity)
}

func (g *group) watch(w *claim, size int) {
	g.unwatch(w)
	w.watchedSize, g.watchers[w] = size, struct{}{}
	g.watcherSizes.add(size, 1)
}

func (g *group) unwatch(w *claim) {
	if w.watches() {
		g.watcherSizes.add(w.watchedSize, -1)
		delete(g.watchers, w)
		w.watchedSize = 0
	}
}

// wakeWatchers has those look again who see the group as having one size, or anySize.
func (g *group) wakeWatchers(size int) {
	if g.index.isQuiet || size != anySize && !g.watcherSizes.has(size) {
		return
	}
	for w := range g.watchers {
		if size != anySize && w.watchedSize != size {
			continue
		}
		g.unwatch(w)
		state, _ := w.state()
		if state.GateOpen || w.place.Negated() && (state.Entered || state.Listening) {
			w.agent.Recheck()
		}
	}
}
