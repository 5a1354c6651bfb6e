package testkit

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
)

// EachRestore runs a test with a save, a snapshot, and a save of each agent. keep captures
// a system of agents that run tree, and gives the function that puts it back.
func EachRestore(t *testing.T, test func(t *testing.T, keep Keep)) {
	t.Run("save", func(t *testing.T) {
		test(t, func(s *bt.System, tree *bt.Tree) func() {
			o := btsave.Options{SameEntities: true, Trees: []*bt.Tree{tree}}
			data, err := btsave.Save(s, o)
			require.NoError(t, err)
			return func() { require.NoError(t, btsave.Load(s, data, o)) }
		})
	})
	t.Run("agent", func(t *testing.T) {
		test(t, func(s *bt.System, tree *bt.Tree) func() {
			o, saves := btsave.Options{SameEntities: true, Trees: []*bt.Tree{tree}}, map[bt.Agent][]byte{}
			for a := range s.Agents() {
				data, err := btsave.SaveAgent(a, o)
				require.NoError(t, err)
				saves[a] = data
			}
			return func() {
				for a, data := range saves {
					_, err := btsave.LoadAgent(s, s.World().Entry(a.Entity()), data, o)
					require.NoError(t, err)
				}
			}
		})
	})
	t.Run("snapshot", func(t *testing.T) {
		test(t, func(s *bt.System, _ *bt.Tree) func() {
			var snapshot bt.Snapshot
			require.NoError(t, s.Snapshot(&snapshot))
			return func() { require.NoError(t, s.Restore(&snapshot, nil)) }
		})
	})
}

// Keep is the type of the function that [EachRestore] gives a test.
type Keep = func(*bt.System, *bt.Tree) (restore func())
