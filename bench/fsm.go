package main

import (
	"time"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

type activity uint8

const (
	deciding activity = iota
	attacking
	strolling
	resting
)

// brain is the hand-written state machine.
type brain struct {
	target            donburi.Entity
	deadline, readyAt time.Duration
	noise, moves      int32
	danger            bool
	activity          activity
}

// fsm is what all hand-written contestants have. Its clock counts as the engine's does.
type fsm struct {
	patrol
	targets []donburi.Entity
	now     time.Duration
	struck  int
}

func (f *fsm) strikes() int { return f.struck }

func (f *fsm) apply(b *brain, w write) {
	switch w.key {
	case dangerKey:
		b.danger = w.value != 0
	case targetKey:
		b.target = f.targets[w.value]
	case noiseKey:
		b.noise = int32(w.value)
	}
}

func (f *fsm) think(b *brain, p *position) {
	if b.activity == attacking {
		interrupted := b.danger || b.target == donburi.Null
		if !interrupted && f.now < b.deadline {
			return
		}
		if !interrupted {
			f.struck++
		}
		b.activity, b.readyAt = deciding, f.now+recovery
	}
	switch {
	case b.danger:
		b.activity = deciding
		p.flee()
	case b.target != donburi.Null && f.now >= b.readyAt:
		b.activity, b.deadline = attacking, f.now+windUp
	case b.target != donburi.Null:
		b.activity = deciding
		p.chase()
	case b.activity == resting && f.now < b.deadline:
	default:
		if b.activity != strolling {
			b.activity, b.moves = strolling, 0
		}
		p.stroll()
		if b.moves++; b.moves == f.moves {
			b.activity, b.deadline = resting, f.now+f.rest
		}
	}
}

type flatFSM struct {
	fsm
	brains    []brain
	positions []position
}

func newFlatFSM(agents int, p patrol) contestant {
	return &flatFSM{fsm{patrol: p, targets: newTargets(donburi.NewWorld())}, make([]brain, agents), make([]position, agents)}
}

func (f *flatFSM) write(writes []write) {
	for _, w := range writes {
		f.apply(&f.brains[w.agent], w)
	}
}

func (f *flatFSM) update() {
	f.now += step + 1
	for i := range f.brains {
		f.think(&f.brains[i], &f.positions[i])
	}
}

func (f *flatFSM) respawn(agent int)           { f.brains[agent], f.positions[agent] = brain{}, position{} }
func (f *flatFSM) position(agent int) position { return f.positions[agent] }

var brainComponent = donburi.NewComponentType[brain]()

const entrySize = int(unsafe.Sizeof((*donburi.Entry)(nil)))

type donburiFSM struct {
	fsm
	world   donburi.World
	query   *donburi.Query
	entries []*donburi.Entry
}

func newDonburiFSM(agents int, p patrol) contestant {
	w := donburi.NewWorld()
	f := &donburiFSM{
		fsm: fsm{patrol: p, targets: newTargets(w)}, world: w, entries: make([]*donburi.Entry, agents),
		query: donburi.NewQuery(filter.Contains(positionComponent, brainComponent)),
	}
	for i := range f.entries {
		f.spawn(i)
	}
	return f
}

func (f *donburiFSM) spawn(agent int) {
	f.entries[agent] = f.world.Entry(f.world.Create(positionComponent, brainComponent))
}

func (f *donburiFSM) respawn(agent int) {
	f.entries[agent].Remove()
	f.spawn(agent)
}

func (f *donburiFSM) write(writes []write) {
	for _, w := range writes {
		f.apply(brainComponent.Get(f.entries[w.agent]), w)
	}
}

func (f *donburiFSM) update() {
	f.now += step + 1
	for entry := range f.query.Iter(f.world) {
		f.think(brainComponent.Get(entry), positionComponent.Get(entry))
	}
}

func (f *donburiFSM) position(agent int) position {
	return positionComponent.GetValue(f.entries[agent])
}

// cachedFSM keeps the pointers to its components, and needs no query.
type cachedFSM struct {
	*donburiFSM
	brains    []*brain
	positions []*position
}

func newCachedFSM(agents int, p patrol) contestant {
	plain := newDonburiFSM(agents, p).(*donburiFSM)
	return &cachedFSM{plain, pointersTo(brainComponent, plain.entries), pointersTo(positionComponent, plain.entries)}
}

func (f *cachedFSM) respawn(agent int) {
	f.donburiFSM.respawn(agent)
	f.brains[agent], f.positions[agent] = brainComponent.Get(f.entries[agent]), positionComponent.Get(f.entries[agent])
}

func (f *cachedFSM) write(writes []write) {
	for _, w := range writes {
		f.apply(f.brains[w.agent], w)
	}
}

func (f *cachedFSM) update() {
	f.now += step + 1
	for i, b := range f.brains {
		f.think(b, f.positions[i])
	}
}
