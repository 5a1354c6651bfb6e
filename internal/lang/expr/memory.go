package expr

import (
	"math"
	"reflect"
	"time"
	"unsafe"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/base/values"
	"github.com/kinome/kinome/internal/lang/catalogue"
)

// This file goes between Go values, which lie in keys and components, and what closures return.

// fromKey reads a key. The commonest types are read directly.
func fromKey(key bt.AnyKey, t catalogue.KeyType) *value {
	var v *value
	if k, ok := bt.As[bool](key); ok {
		v = newValue(t, func(in input) bool { return k.Get(in.Context) })
	} else if k, ok := bt.As[int](key); ok {
		v = newValue(t, func(in input) int64 { return int64(k.Get(in.Context)) })
	} else if k, ok := bt.As[float64](key); ok {
		v = newValue(t, func(in input) float64 { return k.Get(in.Context) })
	} else if k, ok := bt.As[time.Duration](key); ok {
		v = newValue(t, func(in input) int64 { return int64(k.Get(in.Context)) })
	} else if k, ok := bt.As[donburi.Entity](key); ok {
		v = newValue(t, func(in input) int64 { return int64(k.Get(in.Context)) })
		v.isSet = func(in input) bool { return k.Get(in.Context) != donburi.Null }
	} else {
		held := values.Of(key.Type())
		v = load(t, place{base: func(in input) pointer { return held.Unbox(key.Peek(in.Context)) }})
		v.isSet = func(in input) bool { return key.IsSet(in.Context) }
	}
	v.key = key
	return v
}

// zeroOf points at what is read where there is nothing.
func zeroOf(t catalogue.KeyType) pointer { return values.Of(t.Go).Zero }

// place is where a Go value lies: at an offset from what base gives. Where that is nil, there is nothing, which reads as zero.
type place struct {
	base   func(input) pointer
	offset uintptr
}

func (p place) address(in input) pointer {
	if base := p.base(in); base != nil {
		return unsafe.Add(base, p.offset)
	}
	return nil
}

var placeOfIt = place{base: func(in input) pointer { return in.It }}

// load reads the Go value at a place.
func load(t catalogue.KeyType, at place) *value {
	if t.Go == catalogue.AnyType && t.Form != nil && t.Form.Shape == catalogue.Like && t.Form.Item.Go != nil {
		t, at = t.Form.Item, place{base: func(input) pointer { return nil }} // a stand-in that is only like that type
	}
	var v *value
	switch k := kindOf(t); {
	case k == floatKind && t.Go.Kind() == reflect.Float32:
		v = loadNumber[float32, float64](t, at)
	case k == floatKind:
		v = loadNumber[float64, float64](t, at)
	case k == intKind && t.Go.Kind() == reflect.Int:
		v = loadNumber[int, int64](t, at)
	case k == boolKind:
		v = loadBy(t, at, read[bool])
	case k == textKind:
		v = loadBy(t, at, read[string])
	case k == vectorKind:
		v = loadBy(t, at, read[vector])
	case k == entityKind:
		v = loadEntity(t, at)
	case k == otherKind:
		v = loadBy(t, at, func(p pointer) pointer { return p })
	default:
		v = loadBy(t, at, intReader(t))
	}
	v.place = at
	return v
}

func read[T any](p pointer) T { return *(*T)(p) }

func loadBy[T any](t catalogue.KeyType, at place, read func(pointer) T) *value {
	zero := zeroOf(t)
	return newValue(t, func(in input) T {
		if base := at.base(in); base != nil {
			return read(unsafe.Add(base, at.offset))
		}
		return read(zero)
	})
}

// loadEntity reads an entity that is gone as none, which is what a key holds then, and what a save makes of it.
func loadEntity(t catalogue.KeyType, at place) *value {
	return newValue(t, func(in input) int64 {
		if p := at.address(in); p != nil && in.Context.World().Valid(read[donburi.Entity](p)) {
			return read[int64](p)
		}
		return int64(donburi.Null)
	})
}

// loadNumber spares the commonest fields a call.
func loadNumber[Go int | float32 | float64, T int64 | float64](t catalogue.KeyType, at place) *value {
	return newValue(t, func(in input) T {
		if base := at.base(in); base != nil {
			return T(*(*Go)(unsafe.Add(base, at.offset)))
		}
		return 0
	})
}

func floatReader(t reflect.Type) func(pointer) float64 {
	if t.Kind() == reflect.Float32 {
		return func(p pointer) float64 { return float64(*(*float32)(p)) }
	}
	return read[float64]
}

// intReader is for all the kinds that are held in an int64.
func intReader(t catalogue.KeyType) func(pointer) int64 {
	switch kindOf(t) {
	case entityKind:
		return readInt[int64]
	case enumKind:
		return rankReader(t)
	}
	return integers[t.Go.Kind()].read
}

type integer interface {
	int | int8 | int16 | int32 | int64 | uint | uint8 | uint16 | uint32 | uint64
}

// integerAccess reads and writes one size of integer. Both stop at the limits of where the number goes.
type integerAccess struct {
	read  func(pointer) int64
	write func(pointer, int64)
}

var integers = map[reflect.Kind]integerAccess{
	reflect.Int:    {readInt[int], intWriter[int](math.MinInt, math.MaxInt)},
	reflect.Int8:   {readInt[int8], intWriter[int8](math.MinInt8, math.MaxInt8)},
	reflect.Int16:  {readInt[int16], intWriter[int16](math.MinInt16, math.MaxInt16)},
	reflect.Int32:  {readInt[int32], intWriter[int32](math.MinInt32, math.MaxInt32)},
	reflect.Int64:  {readInt[int64], intWriter[int64](math.MinInt64, math.MaxInt64)},
	reflect.Uint:   {readUint[uint], intWriter[uint](0, min(math.MaxUint, math.MaxInt64))},
	reflect.Uint8:  {readInt[uint8], intWriter[uint8](0, math.MaxUint8)},
	reflect.Uint16: {readInt[uint16], intWriter[uint16](0, math.MaxUint16)},
	reflect.Uint32: {readInt[uint32], intWriter[uint32](0, math.MaxUint32)},
	reflect.Uint64: {readUint[uint64], intWriter[uint64](0, math.MaxInt64)},
}

func readInt[T integer](p pointer) int64 { return int64(*(*T)(p)) }

func readUint[T integer](p pointer) int64 { return int64(min(uint64(*(*T)(p)), math.MaxInt64)) }

func intWriter[T integer](least, most int64) func(pointer, int64) {
	return func(p pointer, number int64) { *(*T)(p) = T(clamp(number, least, most)) }
}

// enumValues points at the Go value of each word.
func enumValues(t catalogue.KeyType) []pointer {
	all := make([]pointer, len(t.Enum.Words))
	for i, word := range t.Enum.Words {
		held := reflect.New(t.Go)
		held.Elem().Set(reflect.ValueOf(t.Enum.Value(word)))
		all[i] = held.UnsafePointer()
	}
	return all
}

// rankReader gives -1 for a Go value that has no word.
func rankReader(t catalogue.KeyType) func(pointer) int64 {
	if t.Go == enum.WordType {
		return func(p pointer) int64 { return int64(t.Enum.Rank(*(*enum.Word)(p))) }
	}
	held, all := values.Of(t.Go), enumValues(t)
	return func(p pointer) int64 {
		for rank, candidate := range all {
			if held.Equal(p, candidate) {
				return int64(rank)
			}
		}
		return -1
	}
}

// store writes a value as a Go value of its type.
func store(v *value) func(input, pointer) {
	held := values.Of(v.typ.Go)
	switch v.kind {
	case boolKind:
		return storeAs[bool](v)
	case durationKind, entityKind:
		return storeAs[int64](v)
	case textKind:
		return storeAs[string](v)
	case intKind:
		return storeBy(v, integers[v.typ.Go.Kind()].write)
	case vectorKind:
		return storeBy(v, func(p pointer, at vector) { *(*vector)(p) = vector{X: canonical(at.X), Y: canonical(at.Y)} })
	case floatKind:
		if v.typ.Go.Kind() == reflect.Float32 {
			return storeBy(v, func(p pointer, f float64) { *(*float32)(p) = float32(canonical(f)) })
		}
		return storeBy(v, func(p pointer, f float64) { *(*float64)(p) = canonical(f) })
	case enumKind:
		byRank := append([]pointer{held.Zero}, enumValues(v.typ)...) // from -1
		return storeBy(v, func(p pointer, rank int64) { held.Copy(p, byRank[rank+1]) })
	}
	return storeBy(v, held.Copy)
}

func storeAs[T any](v *value) func(input, pointer) {
	closure := closureOf[T](v)
	return func(in input, p pointer) { *(*T)(p) = closure(in) }
}

func storeBy[T any](v *value, write func(pointer, T)) func(input, pointer) {
	closure := closureOf[T](v)
	return func(in input, p pointer) { write(p, closure(in)) }
}

// loadResult is load for a Go value that a function writes, and that lies nowhere.
// It gives nil for a type that has no room on the stack.
func loadResult(t catalogue.KeyType, write func(input, pointer)) *value {
	switch k := kindOf(t); {
	case k == boolKind:
		return through[bool](t, write, read[bool])
	case k == floatKind:
		return through[float64](t, write, floatReader(t.Go))
	case k == vectorKind:
		return through[vector](t, write, read[vector])
	case k == textKind:
		return through[string](t, write, read[string])
	case k == enumKind && t.Go.Kind() == reflect.String:
		return through[string](t, write, intReader(t))
	case k != otherKind && values.Of(t.Go).Raw && t.Go.Size() <= unsafe.Sizeof(int64(0)):
		return through[int64](t, write, intReader(t))
	}
	return nil
}

func through[Room, T any](t catalogue.KeyType, write func(input, pointer), read func(pointer) T) *value {
	return newValue(t, func(in input) T {
		var room Room
		write(in, values.Hide(pointer(&room)))
		return read(values.Hide(pointer(&room)))
	})
}
