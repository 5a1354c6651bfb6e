package spatial_test

import (
	"encoding/binary"
	"hash/fnv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

func TestSensesAndMovesAreTheSameOnEveryTarget(t *testing.T) {
	grid := spatial.NewGrid(spatial.GridOptions{
		Columns: 20, Rows: 20, TileSize: 3.3, Origin: vec(-33.1, -32.9), Clearance: 0.7,
		Solid: func(x, y int) bool { return (x*7+y*13)%11 == 0 },
	})
	var velocities []dmath.Vec2
	steered := open.WithVelocity(func(_ *donburi.Entry, v dmath.Vec2) { velocities = append(velocities, v) })
	s, hash := bt.New(donburi.NewWorld()), fnv.New64a()
	for _, space := range []spatial.Space{open, grid.Space(nil), steered} {
		move := func(to bt.AnyValue) bt.Node {
			return space.MoveTo(spatial.MoveToOptions{Target: to, Speed: bt.Const(13.7), TurnRate: bt.Const(211.0)}).With(nodes.TimeLimit(2 * time.Second))
		}
		tree := bt.MustCompile(keys, bt.Selector("").With(
			space.Sight(spatial.SightOptions{Into: target, Range: ten, HalfAngle: bt.Const(25.0), LastSeenAt: spot}),
		).Of(
			move(spot).With(nodes.Cooldown(3*time.Second), space.Claim(spatial.ClaimOptions{Into: target, Among: enemies, Range: ten})),
			bt.Sequence("").Of(space.RandomPoint(spatial.RandomPointOptions{Into: spot, Radius: bt.Const(25.0), Reachable: true}), move(spot)),
		))
		for range 15 {
			testkit.Spawn(s, tree, transform.Transform, EnemyTag)
		}
	}
	for range 200 {
		velocities = velocities[:0]
		s.Update(time.Second / 30)
		require.NoError(t, binary.Write(hash, binary.LittleEndian, velocities))
		for agent := range s.Agents() {
			body := transform.GetTransform(s.World().Entry(agent.Entity()))
			state := []float64{body.LocalPosition.X, body.LocalPosition.Y, body.LocalRotation, spot.Get(agent).X, float64(target.Get(agent).Id())}
			require.NoError(t, binary.Write(hash, binary.LittleEndian, state))
		}
	}
	assert.Equal(t, uint64(0x15f137a453b67366), hash.Sum64())
}
