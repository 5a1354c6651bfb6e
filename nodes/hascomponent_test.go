package nodes_test

import (
	"testing"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/archetype"
	"github.com/kinome/kinome/nodes"
)

var burningTag = donburi.NewTag("RigBurning")

func TestHasComponent(t *testing.T) {
	r := newRig(t, orIdle(stay("A").With(nodes.HasComponent(burningTag).Aborts(bt.Both)))).run(2)
	archetype.Add(r.world.Entry(r.agent.Entity()), burningTag)
	r.run(1)
	archetype.Remove(r.world.Entry(r.agent.Entity()), burningTag)
	r.run(1).expect("3 A", "4 A aborted")
}

func TestHasComponentOfAnotherEntity(t *testing.T) {
	r := newRig(t, orIdle(stay("A").With(nodes.HasComponent(burningTag, Spot).Aborts(bt.Both)))).run(1)
	Spot.Set(r.agent, r.world.Create(bodyTag))
	r.run(1)
	Spot.Set(r.agent, r.world.Create(burningTag))
	r.run(1)
	r.world.Remove(Spot.Get(r.agent))
	r.run(1).expect("3 A", "4 A aborted")
}
