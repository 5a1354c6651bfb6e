package values

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// maxNesting stops a walk through a value that contains itself.
const maxNesting = 200

// Copy is an assignment.
func (t *Type) Copy(dst, src unsafe.Pointer) {
	switch {
	case !t.Raw:
		t.At(dst).Set(t.At(src))
	case t.size == 8:
		*(*[8]byte)(dst) = *(*[8]byte)(src)
	case t.size == 1:
		*(*byte)(dst) = *(*byte)(src)
	case t.size == 16:
		*(*[16]byte)(dst) = *(*[16]byte)(src)
	default:
		copy(unsafe.Slice((*byte)(dst), t.size), unsafe.Slice((*byte)(src), t.size))
	}
}

// Clone copies src so that the copy shares nothing that can change. Slices and maps are
// copied; any other reference must be nil, in a transient field, or have a Clone method or marshal itself.
func (t *Type) Clone(dst, src unsafe.Pointer) error {
	t.Copy(dst, src)
	if t.Plain {
		return nil
	}
	return detach(t.At(dst), 0)
}

// detach replaces the references in v with copies.
func detach(v reflect.Value, depth int) error {
	t := v.Type()
	if depth > maxNesting {
		return errors.New("it contains itself")
	}
	if Of(t).Plain || v.IsZero() {
		return nil
	}
	for _, holder := range []reflect.Value{v, v.Addr()} {
		if m := holder.MethodByName("Clone"); m.IsValid() && m.Type().NumIn() == 0 && m.Type().NumOut() == 1 && m.Type().Out(0) == t {
			v.Set(m.Call(nil)[0])
			return nil
		}
	}
	if Marshals(t) {
		data, err := Marshal(v)
		if v.SetZero(); err != nil {
			return err
		}
		return Unmarshal(v, data)
	}
	switch t.Kind() {
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(t, 0, v.Len()), v))
	case reflect.Map, reflect.Interface, reflect.Array, reflect.Struct:
	default:
		return fmt.Errorf("a %s cannot be copied; give the type a Clone method, or tag the field `bt:\"-\"`", t)
	}
	return eachPart(v, func(part reflect.Value) error { return detach(part, depth+1) })
}

// Revive readies a value that comes back from a snapshot: it zeroes transient
// fields and, unless remap is nil, maps entities.
func (t *Type) Revive(p unsafe.Pointer, remap func(donburi.Entity) donburi.Entity) {
	switch {
	case t.Go == Entity && remap != nil:
		if e := (*donburi.Entity)(p); *e != donburi.Null {
			*e = remap(*e)
		}
	case t.NeedsReviving(remap != nil):
		revive(t.At(p), remap, 0)
	}
}

// NeedsReviving reports whether Revive has anything to do.
func (t *Type) NeedsReviving(remapping bool) bool { return t.transient || t.entities && remapping }

func revive(v reflect.Value, remap func(donburi.Entity) donburi.Entity, depth int) {
	t := Of(v.Type())
	switch {
	case !t.NeedsReviving(remap != nil) || depth > maxNesting:
	case t.Go == Entity:
		t.Revive(unsafe.Pointer(v.UnsafeAddr()), remap)
	case v.Kind() == reflect.Pointer:
		if !v.IsNil() {
			revive(v.Elem(), remap, depth+1)
		}
	default:
		_ = eachPart(v, func(part reflect.Value) error { revive(part, remap, depth+1); return nil })
	}
}

// eachPart lets edit change the parts of an addressable value. It zeroes transient
// fields, and builds a map anew.
func eachPart(v reflect.Value, edit func(reflect.Value) error) error {
	edited := func(part reflect.Value) (reflect.Value, error) {
		held := reflect.New(part.Type()).Elem()
		held.Set(part)
		return held, edit(held)
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if f := v.Type().Field(i); Transient(f) {
				Field(v, i).SetZero()
			} else if err := edit(Field(v, i)); err != nil {
				return fmt.Errorf("field %s: %w", f.Name, err)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if err := edit(v.Index(i)); err != nil {
				return err
			}
		}
	case reflect.Interface:
		if v.IsNil() {
			return nil
		}
		held, err := edited(v.Elem())
		v.Set(held)
		return err
	case reflect.Map:
		if v.IsNil() {
			return nil
		}
		fresh := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, element := range v.Seq2() {
			key, keyErr := edited(key)
			element, err := edited(element)
			if err = errors.Join(keyErr, err); err != nil {
				return err
			}
			fresh.SetMapIndex(key, element)
		}
		v.Set(fresh)
	}
	return nil
}
