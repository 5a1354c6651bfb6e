package editing

import (
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
)

var (
	body  = donburi.NewTag()
	keys  = bt.NewSchema()
	want  = bt.NewKey(keys, "Want", true)
	count = bt.NewKey[int](keys, "Count")
)

type rig struct {
	world  donburi.World
	brains *bt.System
	tree   *bt.Tree
}

func newRig(root bt.Node) rig {
	world := donburi.NewWorld()
	return rig{world, bt.New(world), bt.MustCompile(keys, root)}
}

func (r rig) entry() *donburi.Entry { return r.world.Entry(r.world.Create(body)) }
func (r rig) spawn() bt.Agent       { return r.brains.Attach(r.entry(), r.tree) }

func (r rig) run(updates int) {
	for range updates {
		r.brains.Update(100 * time.Millisecond)
	}
}

func (r rig) options() btsave.Options {
	return btsave.Options{SameEntities: true, Trees: []*bt.Tree{r.tree}}
}
