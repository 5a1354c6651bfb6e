// Package archetype adds and removes components, going round three faults of donburi v1.15:
//   - AddComponent adds one at a time, and each step leaves an archetype behind;
//   - an archetype that is first reached by a move miscounts its rows, and a later Create panics;
//   - a component's storage panics when it is first used past the 512th archetype.
package archetype

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Add gives an entity those of the components that it lacks, in one move.
func Add(entry *donburi.Entry, components ...donburi.IComponentType) {
	Change(entry, components, nil)
}

// Remove takes from an entity those of the components that it has. It must keep at least one.
func Remove(entry *donburi.Entry, components ...donburi.IComponentType) {
	Change(entry, nil, components)
}

// Change is [Add] and [Remove] in one move.
func Change(entry *donburi.Entry, add, remove []donburi.IComponentType) {
	lacks := func(c donburi.IComponentType) bool { return !entry.HasComponent(c) }
	if !slices.ContainsFunc(add, lacks) && !slices.ContainsFunc(remove, entry.HasComponent) {
		return
	}
	var layout []donburi.IComponentType
	for _, c := range slices.Concat(entry.Archetype().ComponentTypes(), add) {
		if !slices.Contains(remove, c) && !slices.Contains(layout, c) {
			layout = append(layout, c)
		}
	}
	world, entity := entry.World, entry.Entity()
	from, to := slices.Index(world.Archetypes(), entry.Archetype()), indexOf(world, layout)
	isFirstArrival := world.Archetypes()[to].Count() == 0
	if isFirstArrival {
		makeRoom(world, to)
	}
	transfer(world.TransferArchetype, from, to, rowOf(entry))
	world.Entry(entity) // brings the entry up to date
	if isFirstArrival {
		storage := world.StorageAccessor().Components
		rewind(storage.PushComponents, storage.Move, to)
	}
}

// indexOf finds the archetype that has just these components, or makes it.
func indexOf(world donburi.World, layout []donburi.IComponentType) int {
	for i, archetype := range world.Archetypes() {
		if archetype.LayoutMatches(layout) {
			return i
		}
	}
	world.CreateMany(0, layout...)
	return len(world.Archetypes()) - 1
}

// rowOf gives an entity's position in its archetype. donburi keeps that private, and a search would make attaching a crowd quadratic.
func rowOf(entry *donburi.Entry) int {
	return int(reflect.ValueOf(entry).Elem().FieldByName("loc").Elem().FieldByName("Component").Int())
}

// makeRoom lengthens every component's storage until it reaches an archetype, so that ours do not use up
// the game's. donburi starts with room for 256, and doubles that once when a value is pushed just past the end.
func makeRoom(world donburi.World, archetype int) {
	for end := 256; end <= archetype; end *= 2 {
		there := world.Archetypes()[end]
		for _, c := range donburi.AllComponentTypes() {
			storage, rows := world.StorageAccessor().Components.Storage(c), 0
			if there.Layout().HasComponent(c) {
				rows = there.Count()
			}
			pushAndPop(storage.PushComponent, storage.SwapRemove, c, end, rows)
		}
	}
}

// In the functions below, A and R stand for the types of donburi's archetype and row numbers, which it keeps internal.

func transfer[A, R ~int](move func(from, to A, row R) R, from, to, row int) {
	move(A(from), A(to), R(row))
}

func pushAndPop[A, R ~int](push func(donburi.IComponentType, A), pop func(A, R) unsafe.Pointer, c donburi.IComponentType, archetype, rows int) {
	push(c, A(archetype))
	pop(A(archetype), R(rows))
}

// rewind sets an archetype's last row to 0. Pushing no components reads the
// counter, one higher; moving to an archetype that does not exist lowers it.
func rewind[A, R ~int](push func([]donburi.IComponentType, A) R, move func(from, to A), archetype int) {
	for last := push(nil, A(archetype)); last > 0; last-- {
		move(A(archetype), -1)
	}
}
