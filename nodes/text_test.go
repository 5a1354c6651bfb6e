package nodes_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestRuntimeValuesAreShort(t *testing.T) {
	r := newRig(t, bt.Sequence("").Of(
		nodes.ClearKey(Spot).Named("Spot"), nodes.ClearKey(X).Named("X"), nodes.ClearKey(Rest).Named("Rest")))
	show := func(name string) string { return r.agent.Values(r.tree.Find(name), bt.Basic)[0] }
	assert.Equal(t, "Spot: none", show("Spot"))
	Spot.Set(r.agent, r.agent.Entity())
	X.Set(r.agent, 1.0/3)
	Rest.Set(r.agent, 1500*time.Millisecond+15)
	assert.Equal(t, fmt.Sprint("Spot: entity #", r.agent.Entity().Id()), show("Spot"))
	assert.Equal(t, "X: 0.333333", show("X"))
	assert.Equal(t, "Rest: 1.5s", show("Rest"))
}
