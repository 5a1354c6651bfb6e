package archetype_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/archetype"
)

func TestAddAndRemoveLeaveCreateWorking(t *testing.T) {
	a, b, c := donburi.NewComponentType[int](), donburi.NewComponentType[int](), donburi.NewComponentType[int]()
	world := donburi.NewWorld()
	entry := world.Entry(world.Create(a, b))
	set := func(e donburi.Entity, value int) { c.SetValue(world.Entry(e), value) }
	archetype.Add(entry, c)
	set(entry.Entity(), 1)
	set(world.Create(a, b, c), 2)
	archetype.Remove(entry, a)
	set(world.Create(b, c), 3)
	assert.Equal(t, 1, c.GetValue(entry))
}
