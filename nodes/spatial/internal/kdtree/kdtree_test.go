package kdtree

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

func TestNearestAgreesWithAScanInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tree, shuffled Tree
	for round := range 600 {
		// Small grids give many ties and coincident points.
		size := 1 + random.IntN(40)
		spot := func() dmath.Vec2 { return dmath.NewVec2(float64(random.IntN(size)), float64(random.IntN(size))) }
		places := make([]dmath.Vec2, random.IntN(150))
		tree.Clear()
		shuffled.Clear()
		for i := range places {
			places[i] = spot()
			tree.Add(donburi.Entity(i+1), places[i])
		}
		for _, i := range random.Perm(len(places)) {
			shuffled.Add(donburi.Entity(i+1), places[i])
		}
		if round%2 == 1 {
			tree.Spread()
			shuffled.Spread()
		}
		accept := func(e donburi.Entity) bool { return int(places[e-1].X)%3 != 1 }
		for range 20 {
			to, reach := spot(), float64(random.IntN(50))+0.01
			want := reach
			for i, p := range places {
				if accept(donburi.Entity(i + 1)) {
					want = min(want, p.Distance(to))
				}
			}
			got := tree.Nearest(to, reach, accept)
			if want == reach {
				require.Equal(t, donburi.Null, got)
				continue
			}
			require.Equal(t, want, places[got-1].Distance(to))
			require.Equal(t, places[got-1], places[shuffled.Nearest(to, reach, accept)-1])
		}
	}
}

func TestASearchTouchesFewItems(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for name, spread := range map[string]dmath.Vec2{"field": {X: 1000, Y: 1000}, "line": {X: 1000}, "heap": {}} {
		var tree Tree
		for i := range 1 << 14 {
			tree.Add(donburi.Entity(i+1), dmath.NewVec2(random.Float64(), random.Float64()).Mul(spread))
		}
		assert.NotEqual(t, donburi.Null, tree.Nearest(dmath.NewVec2(300, 700), math.Inf(1), func(donburi.Entity) bool { return true }))
		visited := 0
		for _, it := range tree.items {
			if it.split {
				visited++
			}
		}
		assert.Less(t, visited, 60, name)
	}
}
