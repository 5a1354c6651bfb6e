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

func TestEachLayoutCostsOneMoreArchetypeHoweverManyThereAre(t *testing.T) {
	const tagCount = 10
	number, a, b := donburi.NewComponentType[int](), donburi.NewComponentType[int](), donburi.NewTag()
	world, tags := donburi.NewWorld(), make([]donburi.IComponentType, tagCount)
	for i := range tags {
		tags[i] = donburi.NewTag()
	}
	var entities []donburi.Entity
	for mask := range 1 << tagCount {
		entry := world.Entry(world.Create(number))
		number.SetValue(entry, mask)
		var own []donburi.IComponentType
		for i, tag := range tags {
			if mask>>i&1 == 1 {
				own = append(own, tag)
			}
		}
		archetype.Add(entry, own...)
		entities = append(entities, entry.Entity())
	}
	for mask, e := range entities {
		archetype.Add(world.Entry(e), a, b)
		a.SetValue(world.Entry(e), -mask)
	}
	assert.Len(t, world.Archetypes(), 2<<tagCount)
	for mask, e := range entities {
		assert.Equal(t, []int{mask, -mask}, []int{number.GetValue(world.Entry(e)), a.GetValue(world.Entry(e))})
	}
}

func TestEachEntityHasALocationOfItsOwn(t *testing.T) {
	world := donburi.NewWorld()
	entities := world.CreateMany(2, donburi.NewTag())
	assert.NotEqual(t, archetype.LocationOf(world.Entry(entities[0])), archetype.LocationOf(world.Entry(entities[1])))
}
