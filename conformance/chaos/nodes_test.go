package chaos

import (
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
	"github.com/kinome/kinome/treefile"
)

var (
	squadKeys = bt.NewSchema()
	alarm     = bt.NewKey[bool](squadKeys, "Alarm")

	keys   = bt.NewSchema(squadKeys)
	boom   = bt.NewKey[bool](keys, "Boom")
	friend = bt.NewKey[donburi.Entity](keys, "Friend")
	slot   = bt.NewKey[*bt.Tree](keys, "Slot")
	call   = nodes.NewMessage[int](keys, "Call")
)

const errBoom = "boom"

func newRegistry() *treefile.Registry {
	r := treefile.NewRegistry()
	r.Define(spatial.Space{Body: spatial.XYBody(body, func(v *math.Vec2) (x, y *float64) { return &v.X, &v.Y }, nil)}.Definitions()...)
	r.AddComponent("Body", body)
	r.AddSchema("game", keys)
	r.Add("Badge", "", badge{})
	r.Add("Linger", "", linger{})
	r.Add("Yield", "", bt.Do("", func(c *bt.Context) bt.Result { c.EndTurn(); return bt.Succeeded }))
	r.Add("Bomb", "", bt.Every(time.Second, "", func(c *bt.Context) {
		if boom.Get(c) {
			boom.Set(c, false)
			panic(errBoom)
		}
	}))
	return r
}

// linger runs for half a second, and takes a while over an abort.
type linger struct{}

func (linger) Execute(c *bt.Context, until *time.Duration) bt.Result {
	*until = c.After(5 * tick)
	return bt.InProgress
}

func (linger) Abort(c *bt.Context, until *time.Duration) bt.Result {
	*until = c.After(2 * tick)
	return bt.InProgress
}

func (linger) Tick(c *bt.Context, until *time.Duration) bt.Result {
	if c.Now() >= *until {
		return bt.Succeeded
	}
	return bt.InProgress
}

// badge follows a Token, and notes its group. It also keeps a count outside its agent, as a game's own node might.
type badge struct {
	Group  string
	Entity bt.Key[donburi.Entity] `bt:",optional"`
	Size   int
}

type badgeMemory struct {
	Worn    bool
	Entity  donburi.Entity
	Counted bool `bt:"-"`
}

type badgesWorn struct{ count int }

func (b badge) Enter(c *bt.Context, m *badgeMemory) {
	m.Worn = true
	if b.Group == "" {
		m.Entity = b.Entity.Get(c)
	}
	b.Restored(c, m)
}

func (b badge) Exit(c *bt.Context, m *badgeMemory, _ bt.Result) { b.Abandoned(c, m) }

func (badge) Abandoned(c *bt.Context, m *badgeMemory) {
	if m.Counted {
		bt.Local[badgesWorn](c.System()).count--
	}
	*m = badgeMemory{}
}

func (badge) Restored(c *bt.Context, m *badgeMemory) {
	if m.Worn && !m.Counted {
		m.Counted = true
		bt.Local[badgesWorn](c.System()).count++
	}
}
