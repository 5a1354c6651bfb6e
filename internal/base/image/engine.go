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
	Seat          uint32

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

// Target says where the parts of a saved shape go.
type Target struct {
	// Migration is the number by which the [Loading] that made the target knows it.
	Migration int
	Places    []PlaceTarget
	Keys      []KeyTarget
}

// PlaceTarget says what has become of a saved place.
type PlaceTarget struct {
	Kept   bool
	Memory *values.Type // nil if it has none now
}

// KeyTarget says what has become of a saved key.
type KeyTarget struct {
	Type *values.Type // nil if it is gone
	// Remapped is true if its call maps it to another constant now, which replaces the saved value.
	Remapped bool
}

// Engine is what package btsave needs of a system. This package lies below the engine, so the engine's types are parameters.
type Engine[Tree, Schema any] interface {
	Clock() Clock
	// Capture visits each record or, unless it is null, the agent of one entity. The record is reused.
	Capture(only donburi.Entity, visit func(*Record) error) error
	// Checksum reports false if the state cannot be saved. A nil id takes entities as they are.
	Checksum(id func(donburi.Entity) (uint64, bool)) (sum uint64, ok bool)
	// Load begins a load into some trees, and schemas of squads.
	Load(trees []*Tree, squads []*Schema) (Loading[Tree], error)
}

// Loading is one load. Nothing changes until Replace or Add succeeds.
type Loading[Tree any] interface {
	// Tree gives the newest version of the tree that has or had a name, or nil.
	Tree(name string) *Tree
	Target(saved *Shape) (*Target, error)
	// Replace makes the records the system's only ones.
	Replace(Clock, []Record) error
	// Add gives one entity a record's state, in place of any that it has.
	Add(*Record) error
}
