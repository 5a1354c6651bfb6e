package main

import (
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// This is the simplest library that could run the soldier: one shared tree, polled from its root in every update.

// progress is a soldier's state in the polling tree.
type progress struct {
	branch   *sequence // that runs
	child    int       // of the branch
	deadline time.Duration
	knowledge
}

var progressComponent = donburi.NewComponentType[progress]()

// poll is what a node sees.
type poll struct {
	*progress
	entry *donburi.Entry
	now   time.Duration
}

func (p *poll) body() *body { return bodyComponent.Get(p.entry) }

type status uint8

const (
	refused status = iota
	ongoing
	done
)

type polled interface{ tick(p *poll) status }

// selector runs the first child that is not refused.
type selector []polled

func (s selector) tick(p *poll) status {
	for _, child := range s {
		if result := child.tick(p); result != refused {
			return result
		}
	}
	return refused
}

type condition struct {
	holds func(p *poll) bool
	child polled
}

func when(holds func(p *poll) bool, child polled) polled { return &condition{holds, child} }

func (c *condition) tick(p *poll) status {
	if !c.holds(p) {
		return refused
	}
	return c.child.tick(p)
}

// action is told whether it starts, and reports whether it is done.
type action func(p *poll, starts bool) bool

// sequence goes on with the action that it was at.
type sequence struct {
	actions []action
	onLeave func(p *poll)
}

func steps(actions ...action) *sequence { return &sequence{actions: actions} }

func (s *sequence) then(onLeave func(p *poll)) *sequence { return &sequence{s.actions, onLeave} }

func (s *sequence) tick(p *poll) status {
	starts := p.branch != s
	if starts {
		p.switchTo(s)
	}
	for ; p.child < len(s.actions); p.child++ {
		if !s.actions[p.child](p, starts) {
			return ongoing
		}
		starts = true
	}
	p.switchTo(nil)
	return done
}

func (p *poll) switchTo(s *sequence) {
	if p.branch != nil && p.branch.onLeave != nil {
		p.branch.onLeave(p)
	}
	p.branch, p.child = s, 0
}

func pause(d time.Duration) action {
	return func(p *poll, starts bool) bool {
		if starts {
			p.deadline = p.now + d
		}
		return p.now >= p.deadline
	}
}

func atOnce(deed func(p *poll)) action {
	return func(p *poll, _ bool) bool {
		deed(p)
		return true
	}
}

func goToGoal(speed float64) action {
	return func(p *poll, _ bool) bool { return p.body().stepTowards(p.goal, speed) }
}

func pollingTree(f *field) polled {
	inRange, timeIsUp := func(p *poll) bool { return p.distance < shootRange }, pause(searchLimit)
	look := atOnce(func(*poll) { f.look() })
	return selector{
		when(func(p *poll) bool { return p.health < lowHealth }, steps(
			atOnce(func(p *poll) { p.goal = p.body().cover() }), goToGoal(run), pause(healTime), atOnce(func(p *poll) { p.health = fullHealth }),
		)),
		when(func(p *poll) bool { return p.enemy != donburi.Null }, selector{
			when(func(p *poll) bool { return p.ammo < 1 }, steps(pause(reloadTime), atOnce(func(p *poll) { p.ammo = fullAmmo }))),
			when(func(p *poll) bool { return p.grenades > 0 && p.distance < throwRange }, when(func(p *poll) bool { return p.now >= p.throwAt }, steps(
				pause(throwTime), atOnce(func(*poll) { f.throw() }), atOnce(func(p *poll) { p.grenades-- }),
			).then(func(p *poll) { p.throwAt = p.now + throwCooldown }))),
			when(inRange, when(func(p *poll) bool { return p.now >= p.shootAt }, steps(
				pause(aimTime), atOnce(func(*poll) { f.shoot() }), atOnce(func(p *poll) { p.ammo-- }),
			).then(func(p *poll) { p.shootAt = p.now + shootCooldown }))),
			when(inRange, steps(atOnce(func(p *poll) { p.goal = p.body().flank() }), goToGoal(run), pause(crouchTime))),
			steps(func(p *poll, _ bool) bool {
				p.body().stepTowards(f.bodyOf(p.enemy).at, run)
				return false
			}),
		}),
		when(func(p *poll) bool { return p.heard }, steps(
			func(p *poll, starts bool) bool { return timeIsUp(p, starts) || p.body().stepTowards(p.heardAt, run) },
			pause(lookTime), look, atOnce(func(p *poll) { p.heard = false }),
		)),
		steps(
			atOnce(func(p *poll) { p.goal = p.body().waypoint(p.post) }), goToGoal(walk),
			pause(lookTime), look, pause(restTime), atOnce(func(p *poll) { p.grenades = fullGrenades }),
		),
	}
}

type pollingSoldiers struct {
	army
	query *donburi.Query
	root  polled
	poll  poll
}

func newPollingSoldiers(f *field, agents int) contestant {
	s := &pollingSoldiers{
		army: army{field: f, entries: make([]*donburi.Entry, agents)}, root: pollingTree(f),
		query: donburi.NewQuery(filter.Contains(bodyComponent, progressComponent)),
	}
	for id := range agents {
		s.entries[id] = f.newSoldier(id, progressComponent)
		progressComponent.Get(s.entries[id]).knowledge = newKnowledge(id)
	}
	return s
}

func (s *pollingSoldiers) write(writes []write) {
	for _, w := range writes {
		progressComponent.Get(s.entries[w.agent]).learn(w)
	}
}

func (s *pollingSoldiers) update() {
	s.now += step + 1
	p := &s.poll
	p.now = s.now
	for entry := range s.query.Iter(s.world) {
		p.entry, p.progress = entry, progressComponent.Get(entry)
		if s.now >= p.senseAt {
			s.senseEnemy(&p.knowledge, p.body())
		}
		if s.root.tick(p) == done {
			s.root.tick(p) // every branch waits, so this one cannot end too
		}
	}
}
