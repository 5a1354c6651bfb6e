package spatial_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes/spatial"
)

// tour uses every node once. It ends at rest, at (20, -5) and facing along -X.
func tour(t *testing.T) *bt.Tree {
	return testkit.Load(t, keys, `
  Main:
    type: Sequence
    children:
      - {type: Patrol, points: [[0, 4], [9, 9]], next: Leg, speed: 10, services: [{type: FindNearest, into: Target}]}
      - type: MoveTo
        target: $Target
        speed: 10
        services: [{type: FindEnemy, into: Target, range: 50, interval: 200ms}]
        decorators: [{type: IsAtLocation, target: [0, 4]}]
      - {type: PickPoint, into: Spot, points: [[30, 0], [200, 0]], away-from: [0, 0], reachable: true}
      - type: PickLowest
        into: Spot
        ring: 4
        radius: 5
        around: $Target
        decorators: [{type: InCone, target: $Spot, range: 10}]
      - type: MoveTo
        target: $Spot
        speed: 10
        decorators:
          - {type: DoesPathExist, target: $Spot, interval: 200ms, aborts: self}
          - {type: InRange, target: $Target, max: 5, aborts: self}
          - {type: KeepInCone, target: [0, 0], half-angle: 20}
      - {type: RotateToFace, target: [0, -5], speed: 90}
      - {type: Idle}
`, append(walled.Definitions(),
		walled.FindNearestDefinition("FindEnemy", "Finds an enemy.", spatial.FindNearestOptions{Among: enemies}),
		walled.PickPointDefinition("PickLowest", "Picks the least Y.", spatial.PickPointOptions{
			Score: func(_ *bt.Context, p dmath.Vec2) float64 { return -p.Y },
		}),
	)...)
}

func startTour(t *testing.T, tree *bt.Tree) *bttest.Run {
	r := bttest.New(t, tree, bttest.Options{Components: []donburi.IComponentType{transform.Transform}})
	enemy(r.World, 20, 0)
	return r
}

func TestEveryNodeFromAFile(t *testing.T) {
	r := startTour(t, tour(t))
	colleague := testkit.Spawn(r.System, bt.MustCompile(keys, testkit.Rest()), transform.Transform)
	r.Update()
	assert.Equal(t, colleague.Entity(), target.Get(r.Agent))
	r.Advance(5 * time.Second)
	r.ExpectRunning("Idle")
	assertAt(t, r, 20, -5)
	assertNear(t, vec(-1, 0), transform.Right(r.Entry))
}
