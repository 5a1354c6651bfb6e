package main

import (
	"embed"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

var (
	soldierKeys = bt.NewSchema()
	enemy       = bt.NewKey[donburi.Entity](soldierKeys, "Target")
	distance    = bt.NewKey[float64](soldierKeys, "Distance")
	health      = bt.NewKey(soldierKeys, "Health", fullHealth)
	ammo        = bt.NewKey(soldierKeys, "Ammo", fullAmmo)
	grenades    = bt.NewKey(soldierKeys, "Grenades", fullGrenades)
	heard       = bt.NewKey[bool](soldierKeys, "Noise")
	heardAt     = bt.NewKey[vec2](soldierKeys, "NoiseAt")
	goal        = bt.NewKey[vec2](soldierKeys, "Goal")
	post        = bt.NewKey[vec2](soldierKeys, "Post")
)

//go:embed soldier.yaml
var soldierFile embed.FS

// soldiers are run by Kinome.
type soldiers struct {
	*field
	system *bt.System
	tree   *bt.Tree
	agents []bt.Agent
	bodies *bt.Cache[body] // nil unless they are cached
}

func newSoldiers(f *field, options bt.Options) *soldiers {
	return &soldiers{field: f, system: bt.New(f.world, options)}
}

var spread = bt.Options{SpreadServices: true}

func newSoldiersInGo(f *field, agents int) contestant {
	s := newSoldiers(f, spread)
	return s.muster(s.treeInGo(), agents)
}

func newSoldiersInYAML(f *field, agents int) contestant {
	s := newSoldiers(f, spread)
	return s.muster(s.treeInYAML(), agents)
}

func newCachedSoldiers(f *field, agents int) contestant {
	s := newSoldiers(f, spread)
	s.bodies = bt.CacheOf(s.system, bodyComponent)
	return s.muster(s.treeInGo(), agents)
}

func (s *soldiers) treeInGo() *bt.Tree {
	moveTo := func(key bt.Key[vec2], speed float64) bt.Node { return bt.NewTask(move{key, speed, s}) }
	inRange := nodes.Compare(distance, "<", shootRange).Aborts(bt.Both)
	return bt.MustCompile(soldierKeys, bt.Selector("Soldier").With(bt.Every(senseInterval, "Sense", s.senseEnemy)).Of(
		bt.Sequence("Flee").With(nodes.Compare(health, "<", lowHealth).Aborts(bt.Both)).Of(
			bt.Do("PickCover", s.pickCover), moveTo(goal, run), nodes.Wait(healTime), nodes.SetKey(health, fullHealth),
		),
		bt.Selector("Fight").With(nodes.IsSet(enemy).Aborts(bt.Both)).Of(
			bt.Sequence("Reload").With(nodes.Compare(ammo, "<", 1).Aborts(bt.Both)).Of(
				nodes.Wait(reloadTime), nodes.SetKey(ammo, fullAmmo),
			),
			bt.Sequence("Grenade").With(
				nodes.Compare(grenades, ">", 0).Aborts(bt.Both),
				nodes.Compare(distance, "<", throwRange).Aborts(bt.Both),
				nodes.Cooldown(throwCooldown).Aborts(bt.LowerPriority),
			).Of(nodes.Wait(throwTime), instant("Throw", s.throw), nodes.Add(grenades, -1)),
			bt.Sequence("Fire").With(inRange, nodes.Cooldown(shootCooldown).Aborts(bt.LowerPriority)).Of(
				nodes.Wait(aimTime), instant("Shoot", s.shoot), nodes.Add(ammo, -1),
			),
			bt.Sequence("Strafe").With(inRange).Of(bt.Do("PickFlank", s.pickFlank), moveTo(goal, run), nodes.Wait(crouchTime)),
			bt.Do("Chase", s.chase),
		),
		bt.Sequence("Investigate").With(nodes.IsSet(heard).Aborts(bt.Both)).Of(
			moveTo(heardAt, run).With(nodes.ForceSuccess(), nodes.TimeLimit(searchLimit)),
			nodes.Wait(lookTime), instant("Look", s.look), nodes.ClearKey(heard),
		),
		bt.Sequence("Patrol").Of(
			bt.Do("PickWaypoint", s.pickWaypoint), moveTo(goal, walk),
			nodes.Wait(lookTime), instant("Look", s.look), nodes.Wait(restTime), nodes.SetKey(grenades, fullGrenades),
		),
	))
}

func (s *soldiers) treeInYAML() *bt.Tree {
	r := treefile.NewRegistry()
	r.AddSchema("Soldier", soldierKeys)
	r.Add("Sense", "", bt.Every(senseInterval, "Sense", s.senseEnemy))
	r.Add("Move", "", move{soldiers: s})
	r.Add("PickCover", "", bt.Do("PickCover", s.pickCover))
	r.Add("PickFlank", "", bt.Do("PickFlank", s.pickFlank))
	r.Add("PickWaypoint", "", bt.Do("PickWaypoint", s.pickWaypoint))
	r.Add("Chase", "", bt.Do("Chase", s.chase))
	r.Add("Throw", "", instant("Throw", s.throw))
	r.Add("Shoot", "", instant("Shoot", s.shoot))
	r.Add("Look", "", instant("Look", s.look))
	library, err := r.Load(soldierFile)
	if err != nil {
		panic(err)
	}
	return library.MustTree("Soldier")
}

func (s *soldiers) body(c *bt.Context) *body {
	if s.bodies != nil {
		return s.bodies.Get(c)
	}
	return bodyComponent.Get(c.Entry())
}

func (s *soldiers) senseEnemy(c *bt.Context) {
	seen, away := s.sense(s.body(c), c.Now())
	enemy.Set(c, seen)
	distance.Set(c, away)
}

func (s *soldiers) pickCover(c *bt.Context) bt.Result {
	goal.Set(c, s.body(c).cover())
	return bt.Succeeded
}

func (s *soldiers) pickFlank(c *bt.Context) bt.Result {
	goal.Set(c, s.body(c).flank())
	return bt.Succeeded
}

func (s *soldiers) pickWaypoint(c *bt.Context) bt.Result {
	goal.Set(c, s.body(c).waypoint(post.Get(c)))
	return bt.Succeeded
}

func (s *soldiers) chase(c *bt.Context) bt.Result {
	s.body(c).stepTowards(s.bodyOf(enemy.Get(c)).at, run)
	return bt.InProgress
}

func instant(name string, deed func()) bt.Node {
	return bt.Do(name, func(*bt.Context) bt.Result {
		deed()
		return bt.Succeeded
	})
}

type move struct {
	To       bt.Key[vec2]
	Speed    float64
	soldiers *soldiers
}

func (m *move) Execute(c *bt.Context) bt.Result { return m.Tick(c) }

func (m *move) Tick(c *bt.Context) bt.Result {
	if m.soldiers.body(c).stepTowards(m.To.Get(c), m.Speed) {
		return bt.Succeeded
	}
	return bt.InProgress
}

func (s *soldiers) muster(tree *bt.Tree, agents int) *soldiers {
	s.tree, s.agents = tree, make([]bt.Agent, agents)
	for id := range agents {
		s.spawn(id)
	}
	return s
}

func (s *soldiers) spawn(id int) {
	s.agents[id] = s.system.Attach(s.newSoldier(id, components.Agent, components.Blackboard, components.NodeMemory), s.tree)
	post.Set(s.agents[id], postOf(id))
}

func (s *soldiers) write(writes []write) {
	for _, w := range writes {
		if agent := s.agents[w.agent]; w.key == dangerKey {
			health.Set(agent, woundedHealth)
		} else {
			heard.Set(agent, true)
			heardAt.Set(agent, noiseOf(w))
		}
	}
}

func (s *soldiers) update()                  { s.system.Update(step) }
func (s *soldiers) position(id int) position { return position(s.bodyOf(s.agents[id].Entity()).at) }
