package games

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/kinome/kinome/editor/internal/debug"
	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/debugger/wire"
)

const (
	// attention is how long reports stay frequent after the page has asked for something.
	attention = 2 * time.Second
	// vigil is how long the game goes on keeping its past. A page asks nothing while it is hidden behind the game.
	vigil = 10 * time.Minute
	// The page's calls wait this long for the first answer to a new question, and for an order to be obeyed.
	glance, orderPatience = 300 * time.Millisecond, 3 * time.Second
)

// world is one link. It is a [debug.World].
type world struct {
	hub   *Hub
	title string
	since time.Time
	hurry chan struct{} // cuts the rest between two requests short
	gone  chan struct{}
	share *share // guarded by the server's lock; nil until the game has said what it has loaded

	mu   sync.Mutex
	name string // changes under the hub's lock too
	// next is being filled, while the game works on underWay, if anything.
	next, underWay *exchange
	hasStops       bool
	askedAt        time.Time
	follows        []*follow // the last that was asked for comes last
	crowdAskedAt   time.Time
	crowdOf        record.Census

	status     wire.Status
	hit        *debug.Hit
	agents     []record.Agent
	crowd      control.Crowd
	crowdShape json.RawMessage
	setup      *wire.Setup // that has yet to be adopted
	stranded   string      // says which files get no edits
}

// exchange is a request and its answer.
type exchange struct {
	wire.Request
	sentAt   time.Time
	done     chan struct{}
	failures []string // of the orders, once it is done
}

// follow is an agent whose past is wanted.
type follow struct {
	history *record.History
	pieces  []byte // of a batch that is not whole yet
}

func newWorld(h *Hub, title, name string) *world {
	return &world{
		hub: h, title: title, name: name, since: time.Now(),
		hurry: make(chan struct{}, 1), gone: make(chan struct{}), next: &exchange{done: make(chan struct{})},
	}
}

// inherit takes the name of a world of the same title that has left, if this one has just come and nobody has looked at it.
func (w *world) inherit(old *world) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	isHeir := w.title == old.title && w.askedAt.IsZero() && time.Since(w.since) < 2*patience
	if isHeir {
		w.name = old.name
	}
	return isHeir
}

func (w *world) source() string { return "game:" + w.name }

func (w *world) Status() debug.Status {
	w.mu.Lock()
	defer w.mu.Unlock()
	s := w.status
	return debug.Status{
		Source: w.source(), Name: w.name, Agents: s.Agents, Update: s.Update, Paused: s.Paused, CanRewind: s.CanRewind,
		Hit: w.hit, Refusal: cmp.Or(s.Refusal, w.stranded), Problems: s.Problems,
	}
}

func (w *world) Agents() []record.Agent {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.attend(w.agents == nil)
	return w.agents
}

func (w *world) WithHistory(id record.ID, use func(*record.History) error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	f := w.followOf(id)
	isNew := f == nil
	if isNew {
		f = &follow{history: record.NewHistory(id)}
	}
	w.follows = append(slices.DeleteFunc(w.follows, func(other *follow) bool { return other == f }), f)
	w.attend(isNew)
	return use(f.history)
}

func (w *world) followOf(id record.ID) *follow {
	if i := slices.IndexFunc(w.follows, func(f *follow) bool { return f.history.Agent.ID == id }); i >= 0 {
		return w.follows[i]
	}
	return nil
}

func (w *world) Crowd(of record.Census) control.Crowd {
	w.mu.Lock()
	defer w.mu.Unlock()
	isNew := of != w.crowdOf
	if isNew {
		w.crowd, w.crowdShape = control.Crowd{}, nil
	}
	w.crowdOf, w.crowdAskedAt = of, time.Now()
	w.attend(isNew)
	return w.crowd
}

// attend notes that the page is looking. For a question that is new, it lets go of the lock to wait a moment.
func (w *world) attend(isNew bool) {
	isStale := time.Since(w.askedAt) > attention
	w.askedAt = time.Now()
	if isNew || isStale {
		w.await(glance)
	}
}

// await reports whether the next request has been answered in time. It does not wait for a game that is late already.
func (w *world) await(limit time.Duration) bool {
	w.hasten()
	if w.isStalled(limit) {
		return false
	}
	done := w.next.done
	w.mu.Unlock()
	defer w.mu.Lock()
	select {
	case <-done:
		return true
	case <-w.gone:
	case <-time.After(limit):
	}
	return false
}

func (w *world) isStalled(limit time.Duration) bool {
	return w.underWay != nil && time.Since(w.underWay.sentAt) > limit
}

func (w *world) hasten() {
	select {
	case w.hurry <- struct{}{}:
	default: // it has been told already
	}
}

var errStalled = errors.New("the game does not answer: it must call its link's Update in every frame, and a browser gives no frames to a hidden tab")

func (w *world) Do(o wire.Order) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.askedAt = time.Now()
	x, i := w.next, len(w.next.Orders)
	x.Orders = append(x.Orders, o)
	if !w.await(orderPatience) {
		if x == w.next {
			x.Orders = x.Orders[:i] // so that it is not obeyed much later
		}
		return errStalled
	}
	if x.failures[i] != "" {
		return errors.New(x.failures[i])
	}
	return nil
}

func (w *world) setStops(all []debug.Stop) {
	stops := []control.Stop{}
	for _, s := range all {
		if s.Source == "" || s.Source == w.source() {
			stops = append(stops, s.Stop)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.next.Stops, w.hasStops = &stops, len(stops) > 0
	w.hasten()
}
