package image

import (
	"math/rand/v2"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/values"
)

// Clock is the state of a system, apart from its agents.
type Clock struct {
	Now, Exact      time.Duration
	Updates, Budget int
	ResumeAt        int
	Seed, Attached  uint64
}

// Header is the state of an agent or a squad, apart from its tree's.
type Header struct {
	Entity, Squad donburi.Entity
	MoreSquads    []donburi.Entity // those that it joined after Squad
	Slot          uint32

	IsSquad, Paused, Stopped, Unsettled, Behind, Awake bool

	// The agent's clock shows Now, and showed Base when the system's showed Anchor.
	Now, Base, Anchor  time.Duration
	Scale              float64
	Interval, ServedIn int
	Alarm, Since       time.Duration

	Random rand.PCG
	Serial uint64
}

// Dropped stands for an entity that the game has mapped to none. No world has it.
const Dropped = donburi.Entity(1)

// Record is an agent or a squad.
type Record struct {
	Header
	State
	Shape  *Shape  // on the way out
	Target *Target // on the way in
}

// Target says where the values of a saved shape go. A type is nil if the value has no place any more.
type Target struct {
	Memory, Keys []*values.Type
	Migration    any
}

// Engine is what package btsave needs of a system. This package cannot name the
// engine's types, which is why some are given as any.
type Engine interface {
	Clock() Clock
	// Capture visits each record or, unless it is null, the agent of one entity. The record is reused.
	Capture(only donburi.Entity, visit func(*Record) error) error
	// TreeTarget takes a function that gives a *btsystem.Tree, or nil.
	TreeTarget(saved *Shape, find func(name string) any) (*Target, error)
	// SquadTarget takes a *btsystem.Schema.
	SquadTarget(saved *Shape, schema any) *Target
	// Replace makes the records the system's only ones. After an error nothing has changed.
	Replace(Clock, []Record) error
	// Add gives one entity a record's state, in place of any that it has.
	Add(*Record) error
	// Steady clears what differs between equal games, one of which has been restored.
	Steady(*Record)
}

// EngineOf takes a *btsystem.System. That package sets it, so as to export nothing for saving.
var EngineOf func(system any) Engine
