package btecs_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/internal/testkit"
)

func steps(w *WalkData) int { return w.Steps }

func TestMirrorCopiesUntilItsNodeIsAborted(t *testing.T) {
	r := start(t, testkit.Rest().With(btecs.Mirror(number, Walk, steps).Interval(0)), Walk)
	Walk.Get(r.Entry).Steps = 5
	r.Update()
	testkit.Shows(t, r.Agent, "Mirror", "Mirror: Number from WalkData, every update", "Number: 5")
	stop.Set(r.Agent, true)
	r.Update()
	Walk.Get(r.Entry).Steps = 6
	r.Advance(time.Second)
	assert.Equal(t, 5, number.Get(r.Agent))
}

func TestMirrorOfAnotherEntity(t *testing.T) {
	r := start(t, testkit.Rest().With(btecs.Mirror(number, Walk, steps, btecs.MirrorOptions{Of: other}).Interval(0)))
	walker := r.World.Create(Walk)
	for _, c := range []struct {
		of   donburi.Entity
		want int
	}{{walker, 1}, {r.Entry.Entity(), 0}, {walker, 1}} {
		other.Set(r.Agent, c.of)
		r.Update()
		assert.Equal(t, c.want, number.Get(r.Agent))
	}
	r.World.Remove(walker)
	r.Update()
	assert.Zero(t, number.Get(r.Agent))
}

func TestMirrorDoesNotAllocate(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	a := testkit.Spawn(s, bt.MustCompile(keys, testkit.Rest().With(btecs.Mirror(number, Walk, steps).Interval(0))), Walk)
	data := Walk.Get(s.World().Entry(a.Entity()))
	assert.Zero(t, testkit.Allocations(func() {
		data.Steps++
		s.Update(testkit.Step)
	}))
	assert.Equal(t, data.Steps, number.Get(a))
}
