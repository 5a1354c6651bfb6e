package btecs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/internal/testkit"
)

func TestSetFieldWritesOrFails(t *testing.T) {
	type legs struct{ Speed float64 }
	component := donburi.NewComponentType[legs]()
	run := btecs.SetField(component, func(l *legs) *float64 { return &l.Speed }, bt.Const(3.0))
	tree := bt.MustCompile(nil, testkit.Once(run))

	with := bttest.New(t, tree, bttest.Options{Components: []donburi.IComponentType{component}})
	with.Update()
	assert.Equal(t, legs{3}, component.GetValue(with.System.World().Entry(with.Agent.Entity())))

	without := bttest.New(t, tree)
	without.Update()
	without.ExpectResult("SetField", bt.Failed)
}
