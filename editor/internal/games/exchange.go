package games

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"github.com/kinome/kinome/editor/internal/debug"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/debugger/wire"
)

// The rests between a report and the next request: while the page looks, while a breakpoint may be hit, and otherwise.
const attentiveRest, waryRest, idleRest = 40 * time.Millisecond, 250 * time.Millisecond, time.Second

// nextRequest also says how long to rest after its report.
func (w *world) nextRequest() (request *wire.Request, rest time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	x := w.next
	w.underWay, w.next, x.sentAt = x, &exchange{done: make(chan struct{})}, time.Now()
	x.Watch = time.Since(w.askedAt) < vigil
	// Agents are let go only here, so that the game always hears of it, and starts afresh if one is wanted again.
	w.follows = slices.Delete(w.follows, 0, max(len(w.follows)-wire.MostFollowed, 0))
	if !x.Watch {
		w.follows, w.agents = nil, nil
	}
	for _, f := range w.follows {
		x.Follow = append(x.Follow, f.history.Agent.ID)
	}
	if time.Since(w.crowdAskedAt) < attention {
		x.Crowd = w.crowdOf
	}
	switch {
	case time.Since(w.askedAt) < attention:
		return &x.Request, attentiveRest
	case w.hasStops:
		return &x.Request, waryRest
	}
	return &x.Request, idleRest
}

// take takes in the report on the request that is under way.
func (w *world) take(r *wire.Report) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	x := w.underWay
	if len(r.Failures) != len(x.Orders) {
		return errors.New("its report does not answer the orders that it was given")
	}
	w.takeStatus(r.Status)
	if r.Agents != nil {
		w.agents = *r.Agents
	}
	if r.Setup != nil {
		if w.setup == nil { // the server's lock may be held by a call that waits for this goroutine
			w.hub.running.Go(func() { w.hub.server.With(w.adoptSetup) })
		}
		w.setup = r.Setup
	}
	if r.Crowd != nil && x.Crowd == w.crowdOf {
		if err := w.takeCrowd(r.Crowd); err != nil {
			return err
		}
	}
	for _, past := range r.Pasts {
		if err := w.takePast(past); err != nil {
			return err
		}
	}
	w.underWay, x.failures = nil, r.Failures
	close(x.done)
	return nil
}

func (w *world) takeStatus(s wire.Status) {
	switch hit, last := s.Hit, w.status.Hit; {
	case hit == nil:
		w.hit = nil
	case last == nil || *hit != *last:
		w.hit = &debug.Hit{Serial: int(w.hub.hits.Add(1)), Breakpoint: hit.Stop, Agent: hit.Agent, At: hit.At}
	}
	w.status = s
}

func (w *world) takeCrowd(c *wire.Crowd) (err error) {
	if len(c.Shape) > 0 && bytes.Equal(c.Shape, w.crowdShape) {
		c.Tree = w.crowd.Tree
	} else if len(c.Shape) > 0 {
		c.Tree, err = record.ParseTree(c.Shape)
	}
	if err == nil {
		w.crowd, w.crowdShape = c.Crowd, c.Shape
	}
	return err
}

func (w *world) takePast(p wire.Past) error {
	f := w.followOf(p.Agent)
	if f == nil || p.Offset != 0 && p.Offset != len(f.pieces) {
		return errors.New("it has sent a piece of an agent's past that is out of place")
	}
	f.pieces = append(f.pieces[:p.Offset], p.Data...)
	if len(f.pieces) < p.Size {
		w.hasten()
		return nil
	}
	batch := f.pieces
	f.pieces = nil
	return f.history.Feed(batch)
}
