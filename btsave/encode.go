package btsave

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/fxamacker/cbor/v2"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/values"
)

const maxNesting = 100

var treeType = reflect.TypeFor[*bt.Tree]()

// encoder turns a value into CBOR's data model. Zero values become nil, a struct a map from
// field names, a map a sorted list of pairs, an entity its id, and a tree its name.
type encoder struct {
	world donburi.World
	idOf  func(donburi.Entity) (uint64, bool)
	given map[uint64]donburi.Entity
}

// entity gives nil for one that is null or dead.
func (e *encoder) entity(entity donburi.Entity) (*uint64, error) {
	if !e.world.Valid(entity) {
		return nil, nil
	}
	if e.idOf == nil {
		return new(uint64(entity)), nil
	}
	id, ok := e.idOf(entity)
	if !ok {
		return nil, fmt.Errorf("%v has no id in Options.ID", entity)
	}
	if other, taken := e.given[id]; taken && other != entity {
		return nil, fmt.Errorf("%v and %v both have id %d in Options.ID; give each its own", other, entity, id)
	}
	e.given[id] = entity
	return &id, nil
}

func (e *encoder) encode(v reflect.Value, depth int) (any, error) {
	switch {
	case depth > maxNesting:
		return nil, errors.New("it contains itself, or is nested too deeply")
	case v.CanFloat() && math.Float64bits(v.Float()) != 0:
		return v.Float(), nil
	case v.Kind() != reflect.Struct && v.Kind() != reflect.Array && v.IsZero():
		return nil, nil
	case v.Type() == values.Entity:
		id, err := e.entity(donburi.Entity(v.Uint()))
		if id == nil {
			return nil, err
		}
		return *id, nil
	case v.Type() == treeType:
		return v.Interface().(*bt.Tree).Name(), nil
	}
	if values.Marshals(v.Type()) {
		data, err := values.Marshal(v)
		return append([]byte{}, data...), err
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return true, nil
	case v.CanInt():
		return v.Int(), nil
	case v.CanUint():
		return v.Uint(), nil
	case v.CanComplex():
		return []any{real(v.Complex()), imag(v.Complex())}, nil
	case kind == reflect.String:
		return v.String(), nil
	case kind == reflect.Struct:
		return e.fields(v, depth)
	case kind == reflect.Array || kind == reflect.Slice:
		return e.elements(v, depth)
	case kind == reflect.Map:
		return e.pairs(v, depth)
	}
	return nil, fmt.Errorf("a %s cannot be saved; give the type MarshalBinary and UnmarshalBinary, or tag the field `bt:\"-\"`", v.Type())
}

func (e *encoder) fields(v reflect.Value, depth int) (any, error) {
	fields := map[string]any{}
	for i := range v.NumField() {
		f := v.Type().Field(i)
		if f.Name == "_" || values.Transient(f) {
			continue
		}
		encoded, err := e.encode(values.Field(v, i), depth+1)
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", f.Name, err)
		}
		if encoded != nil {
			fields[f.Name] = encoded
		}
	}
	if len(fields) == 0 {
		return nil, nil
	}
	return fields, nil
}

func (e *encoder) elements(v reflect.Value, depth int) (any, error) {
	list := make([]any, v.Len())
	for i := range list {
		var err error
		if list[i], err = e.encode(v.Index(i), depth+1); err != nil {
			return nil, fmt.Errorf("element %d: %w", i, err)
		}
	}
	for v.Kind() == reflect.Array && len(list) > 0 && list[len(list)-1] == nil {
		if list = list[:len(list)-1]; len(list) == 0 {
			return nil, nil
		}
	}
	return list, nil
}

func (e *encoder) pairs(v reflect.Value, depth int) (any, error) {
	encoded := make([]cbor.RawMessage, 0, v.Len())
	for key, element := range v.Seq2() {
		var pair [2]any
		for i, part := range []reflect.Value{key, element} {
			held := reflect.New(part.Type()).Elem()
			held.Set(part)
			var err error
			if pair[i], err = e.encode(held, depth+1); err != nil {
				return nil, err
			}
		}
		encoded = append(encoded, must(toCBOR.Marshal(pair)))
	}
	slices.SortFunc(encoded, func(a, b cbor.RawMessage) int { return bytes.Compare(a, b) })
	return encoded, nil
}
