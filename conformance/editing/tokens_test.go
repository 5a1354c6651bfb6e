package editing

import (
	"testing"

	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestAnEqualReloadWakesNoHolderOrWaiterOfAToken(t *testing.T) {
	root := bt.Selector("").Of(nodes.Idle().With(nodes.Token("Well", 1).Aborts(bt.LowerPriority)), nodes.Idle())
	r := newRig(root)
	for range 3 {
		r.spawn()
	}
	r.run(3)
	r.brains.Reload(r.tree, bt.MustCompile(keys, root))
	r.run(1)
	require.Zero(t, r.brains.Stats().Awake)
}
