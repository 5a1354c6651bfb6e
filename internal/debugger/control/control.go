// Package control pauses a game, stops it at breakpoints and rewinds it. It has no network code and draws nothing:
// the link and the inspector each hold a [Control], and those of one system share its pause and its past.
// All of it belongs to the system's goroutine, between updates.
package control

import (
	"slices"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

// Control is one tool's hold on a system.
type Control struct {
	*game
	name       func(donburi.Entity) string
	isWatching bool
	breakpoints
}

// game is what the tools of one system share.
type game struct {
	system   *bt.System
	tools    []*Control
	recorder *record.Recorder // nil unless a tool is watching

	pausedBy *Control // nil while it runs
	isStill  bool     // it is paused, and no step is under way
	stepFrom uint64   // the epoch in which the step was asked for

	past
}

// Reset keeps the engine from zeroing it in a rollback.
func (*game) Reset() {}

func gameOf(s *bt.System) *game {
	g := bt.Local[game](s)
	g.system = s
	return g
}

// New takes hold of a system, which costs nothing yet. name gives the game's name for an entity, and may be nil.
func New(s *bt.System, name func(donburi.Entity) string) *Control {
	c := &Control{game: gameOf(s), name: name}
	c.tools = append(c.tools, c)
	return c
}

// Release ends this tool's pause, breakpoints and watching.
func (c *Control) Release() {
	if c.pausedBy == c {
		c.Resume()
	}
	c.SetStops(nil)
	c.Watch(false)
}

// Close is Release for good.
func (c *Control) Close() {
	c.Release()
	c.tools = slices.DeleteFunc(c.tools, func(tool *Control) bool { return tool == c })
}

// Move takes the breakpoints, the pause and the watching to another system. The past stays behind.
func (c *Control) Move(s *bt.System) {
	if s == c.system {
		return
	}
	stops, wasPaused, wasWatching := c.stops, c.pausedBy == c, c.isWatching
	c.Close()
	c.game = gameOf(s)
	c.tools = append(c.tools, c)
	c.Watch(wasWatching)
	c.SetStops(stops)
	if wasPaused {
		c.Pause()
	}
}

// System gives the system that it holds now.
func (c *Control) System() *bt.System { return c.system }

// Observe takes in the frame that has been played: it may find a breakpoint hit, and keeps the moment for rewinding.
// Call it once a frame, before any command, at a point where the game's state is whole.
func (c *Control) Observe() {
	if c.pausedBy != nil && c.system.Epoch() != c.stepFrom {
		c.isStill = true
	}
	if c.recorder == nil {
		return
	}
	if c.isRewound && c.system.Epoch() != c.seenEpoch { // the game has not waited
		c.Commit()
	}
	c.keep()
	c.lookForHit()
}

// Holding reports whether the game is to skip this frame's update.
func (c *Control) Holding() bool { return c.isStill }

// Paused is true during a step too.
func (c *Control) Paused() bool { return c.pausedBy != nil }

// Pause holds the game before its next update.
func (c *Control) Pause() { c.pausedBy, c.isStill = c, true }

// Resume lets the game run, from wherever it has been rewound to.
func (c *Control) Resume() {
	c.goOn()
	c.pausedBy = nil
}

// Step lets the game run until the system has had an update or a turn.
func (c *Control) Step() {
	c.goOn()
	c.pausedBy, c.stepFrom = c, c.system.Epoch()
}

func (c *Control) goOn() {
	c.Commit()
	c.isStill = false
	for _, tool := range c.tools {
		tool.hit = nil
	}
}

// Watch says whether this tool wants the past kept. While any does, or has breakpoints, the system is recorded.
func (c *Control) Watch(on bool) {
	c.isWatching = on
	c.recordIfWanted()
}

func (g *game) recordIfWanted() {
	isWanted := slices.ContainsFunc(g.tools, func(c *Control) bool { return c.isWatching || len(c.stops) > 0 })
	switch {
	case isWanted && g.recorder == nil:
		g.recorder = record.New(g.system, record.Options{Name: g.NameOf})
	case !isWanted && g.recorder != nil:
		g.recorder.Close()
		g.recorder, g.past = nil, past{snapshot: g.snapshot}
	}
}

// NameOf gives the game's name for an entity, or nothing.
func (g *game) NameOf(e donburi.Entity) string {
	for _, tool := range g.tools {
		if tool.name == nil {
			continue
		}
		if name := tool.name(e); name != "" {
			return name
		}
	}
	return ""
}

// Recorder is for histories and counts. It is nil unless the system is being recorded.
// It knows no live agents while the game is rewound, so ask the Control for those.
func (c *Control) Recorder() *record.Recorder { return c.recorder }

// Agents lists the recorded agents. While the game is rewound, they are those of the latest update.
func (c *Control) Agents() []record.Agent {
	if c.recorder == nil || c.isRewound {
		return c.latestAgents
	}
	return c.recorder.Agents()
}

// ID gives a live agent's ID.
func (c *Control) ID(a bt.Agent) record.ID {
	if c.recorder != nil {
		if id := c.recorder.ID(a); id != 0 {
			return id
		}
	}
	return record.UsualID(a)
}

// Agent gives the live agent that has an ID.
func (c *Control) Agent(id record.ID) (bt.Agent, bool) {
	if c.recorder != nil && !c.isRewound {
		return c.recorder.Agent(id)
	}
	for a := range c.system.Agents() {
		if record.UsualID(a) == id {
			return a, true
		}
	}
	return bt.Agent{}, false
}
