package spatial_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi/features/transform"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/nodes/spatial"
)

func TestStepTowardsTakesAStepInEveryTurnFromTheFirst(t *testing.T) {
	grid := spatial.NewGrid(spatial.GridOptions{
		Columns: 3, Rows: 2, Origin: vec(-0.5, -0.5), FourWays: true,
		Solid: func(x, y int) bool { return x == 1 && y == 0 },
	})
	step := grid.Space(nil).StepTowards(spatial.StepTowardsOptions{Target: point(2, 0)})
	r := bttest.New(t, bt.MustCompile(keys, step), bttest.Options{Components: tags(transform.Transform)})
	for _, tile := range [][2]float64{{0, 1}, {1, 1}, {2, 1}, {2, 0}, {2, 0}} {
		r.Agent.TakeTurn(time.Second)
		assertAt(t, r, tile[0], tile[1])
	}
	assert.InDelta(t, 270, math.Mod(transform.WorldRotation(r.Entry)+360, 360), 1e-9, "it faces the way of its last step")
}

func TestStepTowardsFailsIfItTakesNoStep(t *testing.T) {
	for name, o := range map[string]spatial.StepTowardsOptions{
		"within the radius": {Target: point(3, 0), Radius: ten},
		"no path":           {Target: point(200, 0)},
		"no target":         {Target: bt.From(target)},
		"no distance":       {Target: point(3, 0), Distance: bt.From(amount)},
	} {
		t.Run(name, func(t *testing.T) {
			r := setUp(t, walled.StepTowards(o).Named("Step"))
			r.Update()
			r.ExpectResult("Step", bt.Failed)
			assertAt(t, r, 0, 0)
		})
	}
}

func TestALongStepStopsAtItsTarget(t *testing.T) {
	r := setUp(t, open.StepTowards(spatial.StepTowardsOptions{Target: point(3, 4), Distance: ten}).Named("Step"))
	r.Update()
	r.ExpectResult("Step", bt.Succeeded)
	assertAt(t, r, 3, 4)
}
