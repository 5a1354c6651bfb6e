package btsave

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/values"
)

// decoder is the reverse of encoder.
type decoder struct {
	world    donburi.World
	entityOf func(uint64) (donburi.Entity, bool)
	trees    map[string]*bt.Tree
	// allowance is the bytes that slices and maps may still take: a nil in the file can stand for a large struct.
	allowance int64
}

func (d *decoder) entity(id *uint64) (donburi.Entity, error) {
	switch {
	case id == nil:
		return donburi.Null, nil
	case d.entityOf == nil:
		return donburi.Null, errors.New("it has entities; give Options.Entity to map them, or set Options.SameEntities")
	}
	entity, ok := d.entityOf(*id)
	if !ok {
		return donburi.Null, fmt.Errorf("id %d has no entity in Options.Entity", *id)
	}
	if isForeign(d.world, entity) {
		return donburi.Null, fmt.Errorf("%v is not in the world; make the entities first, and map them with Options.Entity", entity)
	}
	return entity, nil
}

// isForeign is true for an id that the world has never given out, which donburi tells only by panicking.
func isForeign(w donburi.World, e donburi.Entity) (foreign bool) {
	defer func() { foreign = recover() != nil }()
	w.Valid(e)
	return false
}

// value gives nil if the value has no place any more.
func (d *decoder) value(t *values.Type, saved any) (unsafe.Pointer, error) {
	switch {
	case t == nil:
		return nil, nil
	case saved == nil:
		return t.Zero, nil
	}
	p := t.New()
	return p, d.decode(t.At(p), saved)
}

func misfit(v reflect.Value, saved any) error {
	return fmt.Errorf("the saved value %.40s does not fit %s", fmt.Sprint(saved), v.Type())
}

// decode fills in a zero value.
func (d *decoder) decode(v reflect.Value, saved any) error {
	if saved == nil {
		return nil
	}
	if values.Marshals(v.Type()) {
		if data, ok := saved.([]byte); ok {
			return values.Unmarshal(v, data)
		}
		return misfit(v, saved)
	}
	switch saved := saved.(type) {
	case uint64:
		return d.unsigned(v, saved)
	case string:
		return d.text(v, saved)
	case []any:
		return d.list(v, saved)
	case map[any]any:
		return d.fields(v, saved)
	case bool:
		if v.Kind() == reflect.Bool {
			v.SetBool(saved)
			return nil
		}
	case int64:
		if v.CanInt() && !v.OverflowInt(saved) {
			v.SetInt(saved)
			return nil
		}
	case float64:
		if v.CanFloat() {
			v.SetFloat(saved)
			return nil
		}
	}
	return misfit(v, saved)
}

func (d *decoder) unsigned(v reflect.Value, saved uint64) error {
	switch {
	case v.Type() == values.Entity:
		entity, err := d.entity(&saved)
		v.SetUint(uint64(entity))
		return err
	case v.CanUint() && !v.OverflowUint(saved):
		v.SetUint(saved)
	case v.CanInt() && saved <= math.MaxInt64 && !v.OverflowInt(int64(saved)):
		v.SetInt(int64(saved))
	default:
		return misfit(v, saved)
	}
	return nil
}

func (d *decoder) text(v reflect.Value, saved string) error {
	switch {
	case v.Kind() == reflect.String:
		v.SetString(saved)
	case v.Type() != treeType:
		return misfit(v, saved)
	case d.trees[saved] == nil:
		return fmt.Errorf("it holds tree %q; add that to Options.Trees", saved)
	default:
		v.Set(reflect.ValueOf(d.trees[saved]))
	}
	return nil
}

// fields goes by name, so that a struct may gain and lose fields between versions of a game.
func (d *decoder) fields(v reflect.Value, saved map[any]any) error {
	if v.Kind() != reflect.Struct {
		return misfit(v, saved)
	}
	for i := range v.NumField() {
		if f := v.Type().Field(i); !values.Transient(f) {
			if err := d.decode(values.Field(v, i), saved[f.Name]); err != nil {
				return fmt.Errorf("field %s: %w", f.Name, err)
			}
		}
	}
	return nil
}

func (d *decoder) list(v reflect.Value, saved []any) error {
	switch t := v.Type(); {
	case v.CanComplex() && len(saved) == 2:
		re, isReal := saved[0].(float64)
		im, isImaginary := saved[1].(float64)
		if !isReal || !isImaginary {
			return misfit(v, saved)
		}
		v.SetComplex(complex(re, im))
		return nil
	case t.Kind() == reflect.Map:
		return d.pairs(v, saved)
	case t.Kind() == reflect.Slice:
		if err := d.spend(len(saved), t.Elem().Size()); err != nil {
			return err
		}
		v.Set(reflect.MakeSlice(t, len(saved), len(saved)))
	case t.Kind() != reflect.Array || len(saved) > v.Len():
		return misfit(v, saved)
	}
	for i, element := range saved {
		if err := d.decode(v.Index(i), element); err != nil {
			return fmt.Errorf("element %d: %w", i, err)
		}
	}
	return nil
}

func (d *decoder) pairs(v reflect.Value, saved []any) error {
	t := v.Type()
	if err := d.spend(len(saved), t.Key().Size()+t.Elem().Size()); err != nil {
		return err
	}
	v.Set(reflect.MakeMap(t))
	for _, item := range saved {
		pair, _ := item.([]any)
		if len(pair) != 2 {
			return misfit(v, saved)
		}
		key, element := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		if err := errors.Join(d.decode(key, pair[0]), d.decode(element, pair[1])); err != nil {
			return err
		}
		v.SetMapIndex(key, element)
	}
	return nil
}

func (d *decoder) spend(count int, size uintptr) error {
	if d.allowance -= int64(count) * int64(size); d.allowance < 0 {
		return errors.New("it would take over a thousand times more memory than the save has bytes")
	}
	return nil
}
