package btsystem

import (
	"reflect"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/yohamta/donburi"
)

// worldState is what the systems of one world share. The world's own callback keeps it alive.
type worldState struct {
	systems []*System // that are not closed, oldest first
	// removing holds the entities whose removal has begun. donburi calls them valid until it is over.
	removing []donburi.Entity
}

// worlds finds a world's state by the world's address, and keeps neither alive.
var worlds = struct {
	sync.RWMutex
	states map[uintptr]weak.Pointer[worldState]
}{states: map[uintptr]weak.Pointer[worldState]{}}

// donburi calls OnRemove callbacks in the order of registration, and ours has to come before a game's.
func init() { donburi.RegisterInitializer(func(w donburi.World) { stateOf(w) }) }

func stateOf(w donburi.World) *worldState {
	address := reflect.ValueOf(w).Pointer()
	worlds.RLock()
	state := worlds.states[address].Value()
	worlds.RUnlock()
	if state != nil {
		return state
	}
	state = &worldState{}
	w.OnRemove(state.beginRemoval)
	worlds.Lock()
	defer worlds.Unlock()
	worlds.states[address] = weak.Make(state)
	runtime.AddCleanup(state, forgetWorld, address)
	return state
}

func forgetWorld(address uintptr) {
	worlds.Lock()
	defer worlds.Unlock()
	if worlds.states[address].Value() == nil { // or else a new world has the address
		delete(worlds.states, address)
	}
}

// SystemOf finds the system of a world: the newest that is not closed. It gives nil if there is none.
func SystemOf(w donburi.World) *System {
	if systems := stateOf(w).systems; len(systems) > 0 {
		return systems[len(systems)-1]
	}
	return nil
}

func (state *worldState) beginRemoval(w donburi.World, e donburi.Entity) {
	if state.isRemoving(e) && len(state.systems) > 0 {
		// Returning would let donburi destroy whichever entity takes this one's row.
		misuse("%v is already being removed; use System.Remove, which is safe there", e)
	}
	isGone := func(e donburi.Entity) bool { return !w.Valid(e) }
	state.removing = append(slices.DeleteFunc(state.removing, isGone), e)
}

func (state *worldState) isRemoving(e donburi.Entity) bool { return slices.Contains(state.removing, e) }

// endRemoval lets an entity be removed again if a callback has panicked, after which donburi keeps it.
func (state *worldState) endRemoval(e donburi.Entity) {
	state.removing = slices.DeleteFunc(state.removing, func(other donburi.Entity) bool { return other == e })
}
