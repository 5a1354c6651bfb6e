package btsave

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/carry"
	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/values"
)

// recovery carries one record's memory and keys over to the game's present types, and notes what it cannot.
type recovery struct {
	load *loading
	*matching
	entity donburi.Entity
}

func (r recovery) state(saved *record) (state image.State, err error) {
	state.Places, state.Keys = make([]image.PlaceState, len(saved.Places)), make([]unsafe.Pointer, len(saved.Keys))
	for i := range saved.Places {
		p := &saved.Places[i]
		memory, reasons, err := r.memory(i, p)
		if err != nil {
			return state, fmt.Errorf("the memory of node %q: %w", path(r.shape, i), err)
		}
		for _, reason := range reasons {
			r.lose(Loss{Node: path(r.shape, i), Reason: reason})
		}
		state.Places[i] = image.PlaceState{
			Steps: p.Steps, Entered: p.Entered, Listening: p.Listening, Dirty: p.Dirty, Timed: p.Timed,
			Flags: p.Flags, Follow: p.Follow, Detail: p.Detail, Last: p.Last, Passed: p.Passed, CalledHooks: p.Marks,
			Link: p.Link, Wake: p.Wake, Recheck: p.Recheck, Unheard: p.Unheard, Memory: memory, RanAt: p.RanAt,
		}
	}
	for i, packed := range saved.Keys {
		value, reasons, err := r.key(i, packed)
		if err != nil {
			return state, fmt.Errorf("key %q: %w", r.keyName(i), err)
		}
		for _, reason := range reasons {
			r.lose(Loss{Key: r.keyName(i), Reason: reason})
		}
		state.Keys[i] = value
		if len(reasons) > 0 {
			state.Changed = append(state.Changed, i)
		}
	}
	return state, nil
}

func (r recovery) lose(loss Loss) {
	loss.Entity, loss.Tree = r.entity, r.shape.Tree
	r.load.losses = append(r.load.losses, loss)
}

func (r recovery) keyName(at int) string {
	k := r.shape.Keys[at]
	if k.Owner < 0 {
		return k.Name
	}
	return path(r.shape, k.Owner) + "." + k.Name
}

func (r recovery) memory(at int, saved *placeState) (memory unsafe.Pointer, reasons []string, err error) {
	const gone = "the tree has no node of its type and name there now"
	switch now := r.Places[at]; {
	case !now.Kept && saved.Entered:
		return nil, []string{gone + ", so its run is dropped"}, nil
	case !now.Kept && (saved.Memory != nil || saved.Flags&image.SwitchedOff != 0):
		return nil, []string{gone + ", so what it remembered is dropped"}, nil
	case now.Memory == nil && saved.Memory != nil:
		return nil, []string{"it has no memory now, so what it remembered is dropped"}, nil
	case now.Memory == nil:
		return nil, nil, nil
	default:
		return r.load.unpacker.Unpack(saved.Memory, r.saved.Places[at].Memory, now.Memory)
	}
}

// key gives nil for a key that is to have its default.
func (r recovery) key(at int, packed any) (value unsafe.Pointer, reasons []string, err error) {
	before, now := r.saved.Keys[at], r.Keys[at]
	switch {
	case now.Type == nil && before.Hidden:
		return nil, nil, nil
	case now.Type == nil:
		return nil, []string{"there is no such key now, so its value is dropped"}, nil
	case before.Form == 0 && !carry.Resembles(before.Type, now.Type):
		return nil, []string{fmt.Sprintf("it was %s, and is now %s, so it is reset", before.Type, now.Type.Go)}, nil
	}
	value, reasons, err = r.load.unpacker.Unpack(packed, r.keyForms[at], now.Type)
	switch {
	case value == nil || err != nil:
	case now.Remapped && image.ConstantText(now.Type, value) == before.Constant:
		return nil, nil, nil // it held nothing but the old constant
	case now.Remapped:
		return nil, []string{"its call maps it to another constant now, so it is reset"}, nil
	case packed != nil && now.Type.Go == values.Entity:
		held := (*donburi.Entity)(value)
		*held = cmp.Or(*held, image.Dropped) // so that its observers hear
	}
	return value, reasons, err
}
