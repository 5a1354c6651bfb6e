package btsystem_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// An agent that is woken for every update has only full turns. There are more services than a routine
// holds, and enough agents for their turns to be prefetched.
func TestRoutineTurnsDoWhatFullOnesDo(t *testing.T) {
	const step = 10 * time.Millisecond
	play := func(wakes bool) (calls []string) {
		keys := bt.NewSchema()
		count := bt.NewKey[int](keys, "Count")
		world, tag := donburi.NewWorld(), donburi.NewTag()
		entities := world.CreateMany(2200, tag)
		note := func(c *bt.Context) {
			if c.Entity() == entities[len(entities)-1] {
				calls = append(calls, fmt.Sprint(c.Place(), c.Now(), c.Delta()))
			}
		}
		task := func(name string) bt.Node {
			return bt.Do(name, func(c *bt.Context) bt.Result {
				note(c)
				return bt.InProgress
			})
		}
		root := bt.Selector("Root").With(bt.Every(3*step, "Count", func(c *bt.Context) { count.Set(c, (count.Get(c)+1)%12) }))
		for i := range 70 {
			root = root.With(bt.Every(time.Duration(17+i%4*i)*step, fmt.Sprint("Service", i), note))
		}
		tree := bt.MustCompile(keys, root.Of(
			task("Flee").With(nodes.Compare(count, ">", 8).Aborts(bt.Both), bt.Every(0, "Pant", note)),
			bt.Sequence("Patrol").Of(nodes.Wait(10*step), task("Walk").With(bt.Every(2*step, "Look", note))),
		))
		system := bt.New(world)
		var last bt.Agent
		for _, e := range entities {
			last = system.Attach(world.Entry(e), tree)
		}
		for range 80 {
			if wakes {
				last.Recheck()
			}
			system.Update(step)
		}
		return calls
	}
	want := play(true)
	assert.Greater(t, len(want), 200)
	assert.Equal(t, want, play(false))
}
