package conformance

import (
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
)

// moveToFreshWorld goes on from the bytes of a save, with the trees of a program.
func (r *rig) moveToFreshWorld(p *program) {
	data, err := btsave.Save(r.system, btsave.Options{})
	require.NoError(r.t, err)
	r.newWorld()
	r.world.CreateMany(r.turn%3, body)
	entity, open := r.newEntry().Entity(), r.spy.open
	r.program = p
	require.NoError(r.t, btsave.Load(r.system, data, btsave.Options{
		Trees:  p.all(),
		Entity: func(uint64) (donburi.Entity, bool) { return entity, true },
	}))
	r.followEntity(entity)
	require.Equal(r.t, open, r.spy.open)
}

func (r *rig) followEntity(e donburi.Entity) {
	a, ok := r.system.Agent(e)
	require.True(r.t, ok)
	r.follow(a)
}

func TestSavingAndLoadingChangesNothing(t *testing.T) {
	forAll(t, func(r *rig) { r.matchesReference(func() { r.moveToFreshWorld(r.program) }) })
}

func TestSavingOneAgentChangesNothing(t *testing.T) {
	forAll(t, func(r *rig) {
		r.matchesReference(func() {
			data, err := btsave.SaveAgent(r.agent, btsave.Options{})
			require.NoError(r.t, err)
			r.newWorld()
			r.system.Update(r.scenario.Steps[0]) // the new system's clock is another
			loaded, err := btsave.LoadAgent(r.system, r.newEntry(), data, btsave.Options{SameEntities: true, Trees: r.all()})
			require.NoError(r.t, err)
			r.follow(loaded)
		})
	})
}

func TestRollingBackChangesNothing(t *testing.T) {
	forAll(t, func(r *rig) {
		var snapshot bt.Snapshot
		r.matchesReference(func() {
			require.NoError(r.t, r.system.Snapshot(&snapshot))
			lines, open, entity := len(r.trace), r.spy.open, r.agent.Entity()

			for _, event := range r.scenario.Events[:min(2, r.turn)] { // a future that is not to be
				r.apply(r.agent, event)
				r.system.Update(tick)
			}
			if r.turn%3 == 0 {
				r.system.Remove(entity)
				r.system.Attach(r.newEntry(), r.root)
				entity = r.newEntry().Entity()
			}

			require.NoError(r.t, r.system.Restore(&snapshot, func(donburi.Entity) donburi.Entity { return entity }))
			r.trace, r.spy.open = r.trace[:lines], open
			r.followEntity(entity)
		})
	})
}

// A load calls no hook, so nothing is asked here of the exits of nodes that are gone.
func TestLoadingIntoAnEditedTree(t *testing.T) {
	forAll(t, func(r *rig) {
		r.play(func() {
			if r.editSometimes() {
				r.moveToFreshWorld(r.recompiled())
			}
		})
		r.isNotStuck()
		require.Empty(r.t, r.spy.faults)
	})
}
