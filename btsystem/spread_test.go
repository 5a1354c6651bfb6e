package btsystem_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/nodes"
)

// lookouts have a service that runs in one update of twelve.
type lookouts struct {
	system *bt.System
	tree   *bt.Tree
	ran    []donburi.Entity
}

func newLookouts(options bt.Options, agents int) *lookouts {
	world := donburi.NewWorld()
	l := &lookouts{system: bt.New(world, options)}
	look := bt.Every(200*time.Millisecond, "Look", func(c *bt.Context) { l.ran = append(l.ran, c.Entity()) })
	l.tree = bt.MustCompile(bt.NewSchema(), nodes.Idle().With(look))
	for range agents {
		l.system.Attach(world.Entry(world.Create(components.Agent)), l.tree)
	}
	return l
}

// runs gives who looks in each of the next updates.
func (l *lookouts) runs(updates int) (runs [][]donburi.Entity) {
	for range updates {
		l.ran = nil
		l.system.Update(time.Second / 60)
		runs = append(runs, l.ran)
	}
	return runs
}

func TestSpreadServicesShareTheUpdatesEvenly(t *testing.T) {
	runs := newLookouts(bt.Options{SpreadServices: true}, 120).runs(25)
	assert.Len(t, runs[0], 120, "all run on entry")
	for i, ran := range runs[1:13] {
		assert.InDelta(t, 10, len(ran), 2)
		assert.Equal(t, ran, runs[i+13], "later intervals are whole")
	}
	assert.Len(t, newLookouts(bt.Options{}, 120).runs(13)[12], 120, "without the option")
}

func TestSpreadServicesLeaveALoneAgentAsItIs(t *testing.T) {
	assert.Equal(t, newLookouts(bt.Options{}, 1).runs(40), newLookouts(bt.Options{SpreadServices: true}, 1).runs(40))
}

func TestSpreadServicesHoldAcrossRollbackAndSaves(t *testing.T) {
	for _, before := range []int{0, 1, 5} {
		l := newLookouts(bt.Options{SpreadServices: true}, 30)
		l.runs(before)
		var snapshot bt.Snapshot
		require.NoError(t, l.system.Snapshot(&snapshot))
		options := btsave.Options{Trees: []*bt.Tree{l.tree}, SameEntities: true}
		saved, err := btsave.Save(l.system, options)
		require.NoError(t, err)
		want := l.runs(30)

		require.NoError(t, l.system.Restore(&snapshot, nil))
		assert.Equal(t, want, l.runs(30))
		require.NoError(t, btsave.Load(l.system, saved, options))
		assert.Equal(t, want, l.runs(30))
	}
}
