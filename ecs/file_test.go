package btecs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi/features/events"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
)

func TestBridgesFromAFile(t *testing.T) {
	r := bttest.New(t, testkit.Load(t, keys, `
  Main:
    type: Sequence
    children:
      - {type: Walk, input: 7, services: [{type: CountSteps, key: Number, interval: 100ms}]}
      - {type: Strike, input: $Number}
      - {type: Idle}
`,
		btecs.RunComponentDefinition("Walk", "Walks.", Walk, func(_ *bt.Context, n int) WalkData { return WalkData{n} }),
		btecs.MirrorDefinition("CountSteps", "Counts.", Walk, steps),
		btecs.PublishDefinition("Strike", "Strikes.", DamageEvent, func(c *bt.Context, n int) Damage { return Damage{c.Entity(), n} }),
	))
	btecs.Forward(r.System, DamageEvent, hurt, routeDamage)
	r.Update()
	btecs.Finish(r.System, r.Agent.Entity(), Walk, bt.Succeeded)
	r.Update()
	events.ProcessAllEvents(r.World)
	assert.Equal(t, nodes.Mailbox[int]{}.With(7), hurt.Get(r.Agent))
}
