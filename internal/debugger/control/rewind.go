package control

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

// Restore puts a game's own state back. Its result is the remap of [bt.System.Restore].
type Restore func() func(donburi.Entity) donburi.Entity

// AllowRewind gives a system's tools the function that copies the game's own state.
func AllowRewind(s *bt.System, snapshot func() Restore) { gameOf(s).snapshot = snapshot }

const (
	// longestPast is the age, in updates, at which a moment is forgotten.
	longestPast = 7200
	// The number of moments lies between these, and is such that they hold about mostAgentCopies agents together.
	fewestMoments, mostMoments = 16, 1800
	mostAgentCopies            = 64_000
)

// past is the moments that a game can go back to.
type past struct {
	snapshot  func() Restore // nil if the game gave none
	moments   []*moment      // oldest first
	spare     []*moment      // whose storage can be used again
	seenEpoch uint64         // of the system, when a moment was last kept or restored
	failure   error          // of the last snapshot

	// While isRewound, the recorder is closed, so that it keeps the future and hears of only the last jump.
	isRewound    bool
	latestAgents []record.Agent
}

// moment is the whole game between two updates.
type moment struct {
	update  int
	engine  bt.Snapshot
	restore Restore
}

// CanRewind reports whether the game has given the means.
func (c *Control) CanRewind() bool { return c.snapshot != nil }

// IsRewound reports whether the game has gone back, and can still go forward again.
func (c *Control) IsRewound() bool { return c.isRewound }

// Rewind pauses the game at the end of an update, or of the nearest before it that is kept, or else of the oldest.
// Until [Control.Commit], that may also be a later one than the last.
func (c *Control) Rewind(update int) error {
	switch {
	case c.snapshot == nil:
		return errors.New("the game cannot be rewound; give btrecord.AllowRewind its snapshot and restore functions")
	case c.recorder == nil:
		return errors.New("no past has been kept, since nobody was watching the game")
	case !c.isRewound:
		c.keepNow() // keys may have been changed during the pause
	}
	if c.failure != nil {
		return fmt.Errorf("the game cannot be rewound: %w", c.failure)
	}
	c.Pause()
	if !c.isRewound {
		c.isRewound, c.latestAgents = true, c.recorder.Agents()
		c.recorder.Close()
	}
	m := c.moments[max(c.countUpTo(update)-1, 0)]
	err := c.system.Restore(&m.engine, m.restore())
	c.seenEpoch = c.system.Epoch()
	for _, tool := range c.tools {
		tool.hit, tool.sighting = nil, nil
		tool.checkConditions()
	}
	if err != nil {
		return fmt.Errorf("the game's restore function has left the agents out of step: %w", err)
	}
	return nil
}

// Commit gives up the future of a game that is rewound. Call it before changing an agent. Resume and Step do so.
func (c *Control) Commit() {
	if c.isRewound {
		c.isRewound, c.latestAgents = false, nil
		c.drop(c.countUpTo(c.system.Updates()), len(c.moments))
		c.recorder.Reopen()
	}
}

func (p *past) countUpTo(update int) int {
	count, isKept := slices.BinarySearchFunc(p.moments, update, func(m *moment, update int) int { return cmp.Compare(m.update, update) })
	if isKept {
		count++
	}
	return count
}

func (g *game) keep() {
	isNew := g.system.Epoch() != g.seenEpoch || len(g.moments) == 0 && g.failure == nil
	if g.snapshot != nil && isNew {
		g.keepNow()
	}
}

func (g *game) keepNow() {
	now := g.system.Updates()
	g.seenEpoch = g.system.Epoch()
	g.drop(g.countUpTo(now-1), len(g.moments)) // the game may have rolled itself back
	g.drop(0, g.countUpTo(now-longestPast))
	room := min(max(mostAgentCopies/(g.system.Stats().Agents+1), fewestMoments), mostMoments)
	if len(g.moments) >= room {
		g.thin()
	}
	m := &moment{}
	if last := len(g.spare) - 1; last >= 0 {
		m, g.spare = g.spare[last], g.spare[:last]
	}
	g.spare = slices.Delete(g.spare, min(len(g.spare), room/2), len(g.spare))
	g.failure = g.system.Snapshot(&m.engine)
	if g.failure == nil {
		m.update, m.restore = now, g.snapshot()
		g.moments = append(g.moments, m)
	}
}

// thin drops every other moment of the older half, so that the past grows coarser with age.
func (p *past) thin() {
	for i := len(p.moments)/2 | 1; i > 0; i -= 2 {
		p.drop(i, i+1)
	}
}

func (p *past) drop(from, to int) {
	for _, m := range p.moments[from:to] {
		m.restore = nil
		p.spare = append(p.spare, m)
	}
	p.moments = slices.Delete(p.moments, from, to)
}
