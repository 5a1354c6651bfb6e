// Package testkit holds what the tests of several packages share. Only tests import it.
package testkit

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
)

// Step is the length of an update, the same as bttest's default.
const Step = 100 * time.Millisecond

// Rest is a task that sleeps for ever.
func Rest() bt.Node {
	return bt.Do("Rest", func(c *bt.Context) bt.Result {
		c.WakeAt(bt.Never)
		return bt.InProgress
	})
}

// Once runs a node one time, whatever its result, and then rests.
func Once(n bt.Node) bt.Node {
	return bt.Selector("").Of(bt.Sequence("").Of(n, Rest()), Rest())
}

// Unless runs a node as [Once] does, and aborts it and rests while stop is true.
func Unless(stop bt.Key[bool], n bt.Node) bt.Node {
	stopped := bt.If("Stopped", func(c *bt.Context) bool { return stop.Get(c) }, stop).Aborts(bt.Both)
	return bt.Selector("").Of(Rest().With(stopped), Once(n))
}

// Spawn adds an agent with the game's components to a system.
func Spawn(s *bt.System, tree *bt.Tree, own ...donburi.IComponentType) bt.Agent {
	all := append([]donburi.IComponentType{components.Agent, components.Blackboard, components.NodeMemory}, own...)
	return s.Attach(s.World().Entry(s.World().Create(all...)), tree)
}

// Allocations is the total over 200 calls of step, after as many to warm up. It takes the least
// of three tries, because Go's runtime fills its caches of type assertions at random moments.
func Allocations(step func()) float64 {
	try := func() float64 {
		return testing.AllocsPerRun(1, func() {
			for range 200 {
				step()
			}
		})
	}
	return min(try(), try(), try())
}

// Shows checks the description and the detailed runtime values of a node, and that it has an icon.
func Shows(t *testing.T, a bt.Agent, name, description string, values ...string) {
	t.Helper()
	p := find(a.Root(), name)
	require.NotNil(t, p, name)
	assert.Equal(t, description, p.Description())
	assert.Equal(t, values, a.Values(p, bt.Detailed))
	assert.NotEmpty(t, p.Icon())
}

func find(p *bt.Place, name string) *bt.Place {
	if p.Name() == name {
		return p
	}
	for _, list := range [][]*bt.Place{p.Decorators(), p.Services(), p.Children()} {
		for _, inner := range list {
			if found := find(inner, name); found != nil {
				return found
			}
		}
	}
	return nil
}

// Refuses checks that a tree does not compile, and says why.
func Refuses(t *testing.T, s *bt.Schema, root bt.Node, cause string) {
	t.Helper()
	_, err := bt.Compile(s, root)
	assert.ErrorContains(t, err, cause)
}
