package btlink

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/debugger/wire"
)

// reporter remembers what an editor has been sent.
type reporter struct {
	hasSetup bool
	recorder *record.Recorder // that all the rest is about
	feeds    map[record.ID]*feed

	agents  []record.Agent
	listing chore
	lastHit *control.Hit

	counted   record.Census
	counting  chore
	stopwatch control.Stopwatch
	frames    int
}

// feed is the past of one agent, on its way.
type feed struct {
	follower *record.Follower
	batch    []byte
	sent     int // of the batch
}

// chore is work that grows with the number of agents. It rests for long enough to take a small share of the game's time.
type chore struct{ due time.Time }

func (c *chore) whenDue(shortestRest time.Duration, work func()) {
	const restPerWork = 50
	start := time.Now()
	if !start.Before(c.due) {
		work()
		c.due = start.Add(max(shortestRest, restPerWork*time.Since(start)))
	}
}

func (s *session) report() *wire.Report {
	system := s.control.System()
	r := &wire.Report{Failures: s.failures, Status: wire.Status{
		Agents: system.Stats().Agents, Update: system.Updates(), Paused: s.control.Paused(), CanRewind: s.control.CanRewind(),
		Hit: s.control.Hit(), Refusal: s.refusal, Problems: maps.Clone(s.problems),
	}}
	if s.library != nil && !s.hasSetup {
		s.hasSetup, r.Setup = true, &wire.Setup{Catalogue: s.registry().Catalogue(), Files: s.library.Files()}
	}
	if now := s.control.Recorder(); now != s.recorder {
		s.follow(nil)
		s.reporter = reporter{hasSetup: s.hasSetup, recorder: now}
	}
	if s.recorder == nil || !s.request.Watch {
		s.follow(nil)
		return r
	}
	s.follow(s.request.Follow)
	for id, f := range s.feeds {
		r.Pasts = append(r.Pasts, f.next(id))
	}
	s.listAgents(r)
	s.countCrowd(r)
	return r
}

func (r *reporter) follow(ids []record.ID) {
	for id, f := range r.feeds {
		if !slices.Contains(ids, id) {
			f.follower.Close()
			delete(r.feeds, id)
		}
	}
	for _, id := range ids {
		if r.feeds == nil {
			r.feeds = map[record.ID]*feed{}
		}
		if r.feeds[id] == nil {
			r.feeds[id] = &feed{follower: r.recorder.Follow(id)}
		}
	}
}

func (f *feed) next(id record.ID) wire.Past {
	if f.sent == len(f.batch) {
		f.batch, f.sent = f.follower.Next(), 0
	}
	from := f.sent
	f.sent = min(from+wire.MostPastBytes, len(f.batch))
	return wire.Past{Agent: id, Offset: from, Size: len(f.batch), Data: f.batch[from:f.sent]}
}

func (s *session) listAgents(r *wire.Report) {
	if r.Status.Hit != s.lastHit { // its agent may be new
		s.lastHit, s.listing = r.Status.Hit, chore{}
	}
	s.listing.whenDue(0, func() {
		agents := s.control.Agents()
		agents = append([]record.Agent{}, agents[:min(len(agents), wire.MostAgents)]...) // an empty list is news too
		if s.agents == nil || !slices.Equal(agents, s.agents) {
			s.agents, r.Agents = agents, &agents
		}
	})
}

func (s *session) countCrowd(r *wire.Report) {
	if s.request.Crowd != s.counted {
		s.counted, s.counting = s.request.Crowd, chore{}
	}
	if s.counted.Tree == "" || s.control.IsRewound() {
		return
	}
	s.counting.whenDue(250*time.Millisecond, func() {
		r.Crowd = &wire.Crowd{Crowd: s.control.Crowd(s.counted, &s.stopwatch)}
		if r.Crowd.Tree != nil {
			r.Crowd.Shape, _ = json.Marshal(r.Crowd.Tree) // it has no value that could fail
		}
	})
}

// timeSomeUpdates takes one frame in a prime number, so as not to keep step with services.
func (s *session) timeSomeUpdates() {
	const every = 7
	s.frames++
	if s.frames%every == 0 {
		s.stopwatch.TimeNextUpdate(s.control.System())
	}
}
