package main

import (
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// knowledge is what a soldier without Kinome has in place of keys, cooldowns and the service's timer.
type knowledge struct {
	enemy                     donburi.Entity
	distance                  float64
	health, ammo, grenades    int32
	heard                     bool
	senseAt, throwAt, shootAt time.Duration
	goal, heardAt, post       vec2
}

func newKnowledge(id int) knowledge {
	return knowledge{health: fullHealth, ammo: fullAmmo, grenades: fullGrenades, post: postOf(id)}
}

func (k *knowledge) learn(w write) {
	if w.key == dangerKey {
		k.health = woundedHealth
	} else {
		k.heard, k.heardAt = true, noiseOf(w)
	}
}

// army is what the contestants without Kinome have in common. Its clock counts as the engine's does.
type army struct {
	*field
	entries []*donburi.Entry
	now     time.Duration
}

func (a *army) position(id int) position { return position(bodyComponent.Get(a.entries[id]).at) }

// senseEnemy staggers the soldiers as SpreadServices does.
func (a *army) senseEnemy(k *knowledge, b *body) {
	wait := senseInterval
	if k.senseAt == 0 {
		wait -= wait / 1024 * time.Duration(b.id*633%1024)
	}
	k.senseAt = a.now + wait
	k.enemy, k.distance = a.sense(b, a.now)
}

type duty uint8

const (
	noDuty duty = iota
	fleeing
	reloading
	throwing
	shooting
	strafing
	chasing
	investigating
	patrolling
)

// mind is the hand-written soldier. A duty begins with a walk, if it has one, and goes on with waits.
type mind struct {
	duty     duty
	waits    uint8 // that it has begun in this duty
	deadline time.Duration
	knowledge
}

var mindComponent = donburi.NewComponentType[mind]()

func (k *knowledge) mostUrgent(now time.Duration) duty {
	switch {
	case k.health < lowHealth:
		return fleeing
	case k.enemy == donburi.Null && k.heard:
		return investigating
	case k.enemy == donburi.Null:
		return patrolling
	case k.ammo < 1:
		return reloading
	case k.grenades > 0 && k.distance < throwRange && now >= k.throwAt:
		return throwing
	case k.distance >= shootRange:
		return chasing
	case now >= k.shootAt:
		return shooting
	}
	return strafing
}

type soldierFSM struct {
	army
	query *donburi.Query
}

func newSoldierFSM(f *field, agents int) contestant {
	m := &soldierFSM{army{field: f, entries: make([]*donburi.Entry, agents)}, donburi.NewQuery(filter.Contains(bodyComponent, mindComponent))}
	for id := range agents {
		m.entries[id] = f.newSoldier(id, mindComponent)
		mindComponent.Get(m.entries[id]).knowledge = newKnowledge(id)
	}
	return m
}

func (f *soldierFSM) write(writes []write) {
	for _, w := range writes {
		mindComponent.Get(f.entries[w.agent]).learn(w)
	}
}

func (f *soldierFSM) update() {
	f.now += step + 1
	for entry := range f.query.Iter(f.world) {
		f.think(mindComponent.Get(entry), bodyComponent.Get(entry))
	}
}

func (f *soldierFSM) think(m *mind, b *body) {
	if f.now >= m.senseAt {
		f.senseEnemy(&m.knowledge, b)
	}
	for {
		if urgent := m.mostUrgent(f.now); urgent != m.duty {
			f.drop(m)
			f.begin(m, b, urgent)
		}
		if !f.carryOn(m, b) {
			return
		}
		f.drop(m)
	}
}

func (f *soldierFSM) drop(m *mind) {
	switch m.duty {
	case throwing:
		m.throwAt = f.now + throwCooldown
	case shooting:
		m.shootAt = f.now + shootCooldown
	}
	m.duty, m.waits = noDuty, 0
}

func (f *soldierFSM) begin(m *mind, b *body, d duty) {
	m.duty = d
	switch d {
	case fleeing:
		m.goal = b.cover()
	case reloading:
		f.wait(m, reloadTime)
	case throwing:
		f.wait(m, throwTime)
	case shooting:
		f.wait(m, aimTime)
	case strafing:
		m.goal = b.flank()
	case investigating:
		m.deadline = f.now + searchLimit
	case patrolling:
		m.goal = b.waypoint(m.post)
	}
}

func (f *soldierFSM) wait(m *mind, d time.Duration) { m.waits, m.deadline = m.waits+1, f.now+d }

// carryOn reports whether the duty is done.
func (f *soldierFSM) carryOn(m *mind, b *body) bool {
	if m.waits > 0 {
		return f.now >= m.deadline && f.endWait(m)
	}
	switch m.duty {
	case fleeing:
		if b.stepTowards(m.goal, run) {
			f.wait(m, healTime)
		}
	case strafing:
		if b.stepTowards(m.goal, run) {
			f.wait(m, crouchTime)
		}
	case chasing:
		b.stepTowards(f.bodyOf(m.enemy).at, run)
	case investigating:
		if f.now >= m.deadline || b.stepTowards(m.heardAt, run) {
			f.wait(m, lookTime)
		}
	case patrolling:
		if b.stepTowards(m.goal, walk) {
			f.wait(m, lookTime)
		}
	}
	return false
}

// endWait reports whether the duty is done.
func (f *soldierFSM) endWait(m *mind) bool {
	switch m.duty {
	case fleeing:
		m.health = fullHealth
	case reloading:
		m.ammo = fullAmmo
	case throwing:
		f.throw()
		m.grenades--
	case shooting:
		f.shoot()
		m.ammo--
	case investigating:
		f.look()
		m.heard = false
	case patrolling:
		if m.waits == 1 {
			f.look()
			f.wait(m, restTime)
			return false
		}
		m.grenades = fullGrenades
	}
	return true
}

// cachedSoldierFSM keeps the pointers to its components, and needs no query.
type cachedSoldierFSM struct {
	*soldierFSM
	minds  []*mind
	bodies []*body
}

func newCachedSoldierFSM(f *field, agents int) contestant {
	plain := newSoldierFSM(f, agents).(*soldierFSM)
	return &cachedSoldierFSM{plain, pointersTo(mindComponent, plain.entries), pointersTo(bodyComponent, plain.entries)}
}

func (f *cachedSoldierFSM) update() {
	f.now += step + 1
	for i, m := range f.minds {
		f.think(m, f.bodies[i])
	}
}

func pointersTo[T any](component *donburi.ComponentType[T], entries []*donburi.Entry) []*T {
	pointers := make([]*T, len(entries))
	for i, entry := range entries {
		pointers[i] = component.Get(entry)
	}
	return pointers
}
