package main

import (
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

type walker struct {
	at     dmath.Vec2
	facing float64
}

var walkerComponent = donburi.NewComponentType[walker]()

const (
	lookInterval   = 200 * time.Millisecond
	updatesPerLook = 12
)

// watchers are agents that walk about a map and look for each other five times a second.
type watchers struct {
	system  *bt.System
	walkers []*walker
	random  *rand.Rand
	side    int // of the map, in tiles
	reads   int // of positions, by Sight
}

// newWatchers gives the map ten tiles for each agent, a tenth of them walls.
func newWatchers(agents int) *watchers {
	world := donburi.NewWorld()
	w := &watchers{system: bt.New(world), random: rand.New(rand.NewPCG(1, 1)), side: int(math.Sqrt(10 * float64(agents)))}
	tree := w.tree()
	for i, e := range world.CreateMany(agents, walkerComponent) {
		body := walkerComponent.Get(world.Entry(e))
		body.at = dmath.NewVec2(w.random.Float64(), w.random.Float64()).MulScalar(float64(w.side))
		body.facing = w.random.Float64() * 360
		w.walkers = append(w.walkers, body)
		w.system.Attach(world.Entry(e), tree)
		if i%(agents/updatesPerLook) == 0 {
			w.system.Update(step) // spreads the looks, so that every update has to build the index
		}
	}
	for range 10 { // until all lists have their full size
		w.lookOnce()
	}
	return w
}

func (w *watchers) tree() *bt.Tree {
	walls := make([]bool, w.side*w.side)
	for i := range walls {
		walls[i] = w.random.IntN(10) == 0
	}
	grid := spatial.NewGrid(spatial.GridOptions{Columns: w.side, Rows: w.side, Solid: func(x, y int) bool { return walls[y*w.side+x] }})
	position := func(body *walker) *dmath.Vec2 {
		w.reads++
		return &body.at
	}
	space := grid.Space(spatial.ComponentBody(walkerComponent, position, func(body *walker) *float64 { return &body.facing }))
	schema := bt.NewSchema()
	sight := space.Sight(spatial.SightOptions{
		Into: bt.NewKey[donburi.Entity](schema, "Seen"), Range: bt.Const(8.0), HalfAngle: bt.Const(45.0), Memory: bt.Const(time.Second),
	})
	return bt.MustCompile(schema, nodes.Idle().With(sight.Interval(lookInterval)))
}

// lookOnce moves and turns every agent, and runs the updates in which each looks once.
func (w *watchers) lookOnce() {
	w.reads = 0
	for _, body := range w.walkers {
		body.facing += 30
		body.at.X = math.Mod(body.at.X+w.random.Float64(), float64(w.side))
	}
	for range updatesPerLook {
		w.system.Update(step)
	}
}

func sightStudy(out io.Writer) error {
	small, large := newWatchers(1_000), newWatchers(10_000)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	large.lookOnce()
	runtime.ReadMemStats(&after)

	// Ten rounds of the small crowd last as long as one of the large, so that the machine's noise is the same for both.
	ns := medians(func() {
		for range 10 {
			small.lookOnce()
		}
	}, large.lookOnce)
	return report(out, "sight: at 5 Hz an update of 10,000 agents takes %.2f ms and allocates %d times. "+
		"That is %.1f times as long as for 1,000, and reads %.1f times as many positions; n log n would be 13.3 times",
		ns[1]/updatesPerLook/1e6, after.Mallocs-before.Mallocs, 10*ns[1]/ns[0], float64(large.reads)/float64(small.reads))
}
