package nodes_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestEveryEndingCancelsBackgroundWork(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"panic": func(r *rig) { r.explode(r.agent) },
		"close": func(r *rig) { r.system.Close() },
		"loaded over by another tree": func(r *rig) {
			r.tree = bt.MustCompile(schema, nodes.Idle())
			r.keep(r.spawn(""))(r.agent)
		},
	} {
		started := make(chan context.Context, 1)
		r := newRig(t, nodes.Background("Plan", Count, func(*bt.Context) nodes.Work[int] {
			return func(ctx context.Context) (int, error) { started <- ctx; <-ctx.Done(); return 0, nil }
		}).With(bomb))
		end(r.run(1))
		assert.Error(t, (<-started).Err(), name)
	}
}
