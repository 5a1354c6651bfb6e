package btecs_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/internal/base/archetype"
	"github.com/kinome/kinome/internal/testkit"
)

func TestRunComponentGoesOnAfterARestore(t *testing.T) {
	testkit.EachRestore(t, func(t *testing.T, keep testkit.Keep) {
		r := start(t, walk("Walk"))
		keep(r.System, r.Agent.Tree())()
		r.Advance(time.Second)
		r.ExpectRunning("Walk")
		assert.True(t, btecs.Finish(r.System, r.Agent.Entity(), Walk, bt.Succeeded))
		keep(r.System, r.Agent.Tree())()
		r.Update()
		r.ExpectResult("Walk", bt.Succeeded)
		assert.False(t, r.Entry.HasComponent(Walk))
	})
}

func TestRunComponentFailsIfItsComponentIsNotRestored(t *testing.T) {
	testkit.EachRestore(t, func(t *testing.T, keep testkit.Keep) {
		r := start(t, walk("Walk"))
		restore := keep(r.System, r.Agent.Tree())
		archetype.Remove(r.Entry, Walk)
		restore()
		r.Advance(250 * time.Millisecond)
		r.ExpectResult("Walk", bt.Failed)
	})
}

func TestRunComponentGoesOnThroughAReload(t *testing.T) {
	r := start(t, walk("Walk"))
	r.System.Reload(r.Agent.Tree(), bt.MustCompile(keys, testkit.Unless(stop, walk("Walk"))))
	assert.True(t, btecs.Finish(r.System, r.Agent.Entity(), Walk, bt.Succeeded))
	r.Update()
	r.ExpectResult("Walk", bt.Succeeded)
	assert.False(t, r.Entry.HasComponent(Walk))
}
