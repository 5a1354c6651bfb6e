package btsystem_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// World.Entry writes its argument into the one Entry that all owners of an id share.
func TestAskingAboutADeadEntityLeavesItsHeirAlone(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	dead := s.World().Create(body)
	s.World().Remove(dead)
	agent := spawn(s, treeOf(once("", func(c *bt.Context) { c.Entry().Remove() })))
	heir := agent.Entity()

	s.World().Entry(dead)
	assert.Equal(t, heir, agent.Entry().Entity())
	s.World().Entry(dead)
	s.Update(step)
	assert.False(t, s.World().Valid(heir))
}

func TestAHookThatHasRemovedItsEntityCannotReachTheHeir(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	var heir *donburi.Entry
	spawn(s, treeOf(once("", func(c *bt.Context) {
		c.Entry().Remove()
		heir = c.World().Entry(c.World().Create(body))
		c.Entry().Remove()
	})))
	s.Update(step)
	assert.True(t, heir.Valid())
}

func TestRemoveIsSafeWhenTheGamesCallbackWasRegisteredFirst(t *testing.T) {
	for _, isRaw := range []bool{false, true} {
		world := donburi.NewWorld()
		mount, rider, bystander := world.Create(body), world.Create(body), world.Create(body)
		world.OnRemove(func(_ donburi.World, e donburi.Entity) {
			if e == mount {
				bt.SystemOf(world).Remove(rider)
			}
		})
		s, second := bt.New(world), bt.New(world)
		fall := nodes.OnExit("", func(*bt.Context, bt.Result) { second.Remove(mount) })
		s.Attach(world.Entry(rider), treeOf(idle("").With(fall)))
		s.Update(step)
		if isRaw {
			world.Remove(mount)
		} else {
			s.Remove(mount)
		}
		assert.Equal(t, []bool{false, false, true}, []bool{world.Valid(mount), world.Valid(rider), world.Valid(bystander)})
	}
}

func TestRemoveWorksAtOnceAfterTheGamesCallbackHasPanicked(t *testing.T) {
	s, failing := bt.New(donburi.NewWorld()), true
	s.World().OnRemove(func(donburi.World, donburi.Entity) {
		if failing {
			panic("the game's own callback")
		}
	})
	e := s.World().Create(body)
	assert.Panics(t, func() { s.Remove(e) })
	failing = false
	s.Remove(e)
	assert.False(t, s.World().Valid(e))
}

func TestAttachingCostsOneArchetypeForEachLayout(t *testing.T) {
	const layouts = 400
	s, tree := bt.New(donburi.NewWorld()), treeOf(nodes.Add(count, 1))
	tags := make([]donburi.IComponentType, 9)
	for i := range tags {
		tags[i] = donburi.NewTag()
	}
	for mask := range layouts {
		layout := []donburi.IComponentType{body}
		for i, tag := range tags {
			if mask>>i&1 == 1 {
				layout = append(layout, tag)
			}
		}
		s.Attach(s.World().Entry(s.World().Create(layout...)), tree)
	}
	s.Update(step)
	assert.Equal(t, layouts, s.Stats().Awake)
	assert.Len(t, s.World().Archetypes(), 2*layouts)
}
