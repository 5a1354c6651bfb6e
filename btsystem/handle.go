package btsystem

import (
	"sync"
	"sync/atomic"
)

// Handle finishes one run of a task from outside, from any goroutine. The zero Handle does nothing.
//
// Loading and rolling back end all handles. A task that had one then fails, unless its
// Restored hook takes another.
type Handle struct {
	ticket *ticket `bt:"-"`
	serial uint64  `bt:"-"`
}

// ticket ties handles to a run. Tickets are reused, each time under a new serial.
type ticket struct {
	mail   *handleResults
	serial uint64 // guarded by mail.mu, as result is
	result Result

	agent *agent
	node  *node
	next  *ticket // of the same agent, or free
}

// handleResults carries results to the game's goroutine.
type handleResults struct {
	waiting  atomic.Bool
	mu       sync.Mutex
	finished []*ticket
	free     *ticket
}

// Handle gives a handle for the present run of the task.
func (c *Context) Handle() Handle {
	c.mustBeImpure("take a handle")
	if c.place.kind != KindTask {
		misuse("%s asked for a handle, which only a task has", c.place)
	}
	a, n, mail := c.agent, c.place.node, &c.system.mail
	st := a.state(n)
	if c.orphaned || st.flags&(started|handleSucceeded|handleFailed) != started {
		return Handle{} // the run is over, or has its result
	}
	mail.mu.Lock()
	defer mail.mu.Unlock()
	t := *a.ticketOf(n)
	if t == nil {
		t = mail.free
		if t == nil {
			t = &ticket{mail: mail}
		}
		mail.free = t.next
		t.agent, t.node, t.next = a, n, a.extras().tickets
		a.extras().tickets = t
		st.flags |= hasHandle
	}
	return Handle{t, t.serial}
}

// Finish gives the task its result, or ends its latent abort, at its next tick. It
// reports false, and does nothing, if the run is over or has been finished already.
func (h Handle) Finish(r Result) bool {
	if r == InProgress || r > Aborted {
		misuse("a handle cannot finish a task as %s", r)
	}
	if h.ticket == nil {
		return false
	}
	mail := h.ticket.mail
	mail.mu.Lock()
	defer mail.mu.Unlock()
	if !h.isLive() {
		return false
	}
	h.ticket.result, mail.finished = r, append(mail.finished, h.ticket)
	mail.waiting.Store(true)
	return true
}

// Live reports whether Finish would have an effect.
func (h Handle) Live() bool {
	if h.ticket == nil {
		return false
	}
	h.ticket.mail.mu.Lock()
	defer h.ticket.mail.mu.Unlock()
	return h.isLive()
}

func (h Handle) isLive() bool { return h.ticket.serial == h.serial && h.ticket.result == InProgress }

// ticketOf gives the link that points at a node's ticket, or at nil.
func (a *agent) ticketOf(n *node) **ticket {
	link := &a.extras().tickets
	for *link != nil && (*link).node != n {
		link = &(*link).next
	}
	return link
}

func (a *agent) revokeHandle(n *node) {
	mail := &a.pool.system.mail
	mail.mu.Lock()
	defer mail.mu.Unlock()
	mail.recycle(a.ticketOf(n))
}

func (a *agent) revokeHandles() {
	for t := a.firstTicket(); t != nil; t = a.firstTicket() {
		a.revokeHandle(t.node)
	}
}

func (a *agent) firstTicket() *ticket {
	if !a.hasExtras() {
		return nil
	}
	return a.extras().tickets
}

func (m *handleResults) recycle(link **ticket) {
	if t := *link; t != nil {
		*link = t.next
		t.serial, t.result, t.agent, t.node = t.serial+1, InProgress, nil, nil
		t.next, m.free = m.free, t
	}
}

func (s *System) deliverResults() {
	if s.mail.waiting.Load() {
		s.mail.deliver()
	}
}

// deliver moves results into their agents' rows, where saves find them.
func (m *handleResults) deliver() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.waiting.Store(false)
	for _, t := range m.finished {
		if t.result == InProgress {
			continue // the run ended first
		}
		a, outcome := t.agent, handleFailed
		if t.result == Succeeded {
			outcome = handleSucceeded
		}
		st := a.state(t.node)
		st.flags = st.flags&^hasHandle | outcome | woken
		m.recycle(a.ticketOf(t.node))
		a.wake()
	}
	m.finished = m.finished[:0]
}

// failLostHandles keeps tasks from waiting for ever on handles from before a restore.
func (a *agent) failLostHandles() {
	for i, w := range a.words() {
		for set := w.steps; set != 0; set &= set - 1 {
			n := a.pool.nodeAt(uint32(i), set)
			if st := a.state(n); st.flags&hasHandle != 0 && *a.ticketOf(n) == nil {
				st.flags = st.flags&^hasHandle | handleFailed | woken
				a.wake()
			}
		}
	}
}
