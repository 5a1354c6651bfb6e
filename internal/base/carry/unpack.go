package carry

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/base/values"
)

// Unpacker is the reverse of [Packer]. It trusts neither the data nor the forms.
type Unpacker[Tree any] struct {
	Entity func(id uint64) (donburi.Entity, error)
	// Tree gives nil for a name that the game does not have.
	Tree  func(name string) *Tree
	Forms Forms
	// Allowance is the bytes that slices and maps may still take: a nil in a file can stand for a large struct.
	Allowance int64

	// These are of the value that is being unpacked.
	words  *enum.Type // of a file's enum
	path   []string
	losses []string
}

// misfit is why a value cannot be carried. Any other error stops the unpacking.
type misfit string

func (m misfit) Error() string { return string(m) }

func misfitf(format string, args ...any) error { return misfit(fmt.Sprintf(format, args...)) }

// Unpack makes a value of type t, and gives a reason for each part that it has dropped or reset.
// The value is nil if nothing of it can be carried.
func (u *Unpacker[Tree]) Unpack(packed any, form FormID, t *values.Type) (value unsafe.Pointer, losses []string, err error) {
	u.words, u.path, u.losses = t.Enum, u.path[:0], nil
	value = t.New()
	err = u.unpack(t.At(value), form, packed)
	if reason, is := errors.AsType[misfit](err); is {
		return nil, []string{string(reason) + resetEnding}, nil
	}
	return t.OrZero(value), u.losses, err
}

func (u *Unpacker[Tree]) lose(format string, args ...any) {
	u.losses = append(u.losses, strings.Join(u.path, "")+fmt.Sprintf(format, args...))
}

// unpack fills in a zero value.
func (u *Unpacker[Tree]) unpack(v reflect.Value, id FormID, packed any) error {
	form, t := u.Forms.at(id), v.Type()
	if !u.fits(form, t, 0) {
		return misfitf("it was %s, and is now %s", u.describe(form), t)
	}
	if isEnum(t) || form.IsEnum || t == enum.WordType {
		return u.word(v, form, packed)
	}
	switch packed := packed.(type) {
	case nil:
		return u.zero(v, form)
	case []byte:
		if !values.Unmarshals(t) {
			return doesNotFit(v, packed)
		}
		if err := values.Unmarshal(v, packed); err != nil {
			return misfitf("%s refuses it: %v", t, err)
		}
		return nil
	case map[string]any:
		return u.fields(v, form, packed)
	case []any:
		return u.list(v, form, packed)
	}
	return u.scalar(v, packed)
}

// fits reports whether some values of a form, at least, are values of a type.
func (u *Unpacker[Tree]) fits(form *Form, t reflect.Type, depth int) bool {
	switch now := kindOf[Tree](t); {
	case form.Kind == unknown || depth > MaxNesting:
		return true
	case form.Kind == marshalled:
		return values.Unmarshals(t)
	case form.Kind == structure:
		return t.Kind() == reflect.Struct && sharesAField(t, form.Fields)
	case form.Kind == list:
		return (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && u.fits(u.Forms.at(form.Element), t.Elem(), depth+1)
	case form.Kind == mapping:
		return t.Kind() == reflect.Map && u.fits(u.Forms.at(form.Key), t.Key(), depth+1) && u.fits(u.Forms.at(form.Element), t.Elem(), depth+1)
	default:
		return form.Kind == now || form.IsEnum && now == text || form.Kind == text && isEnum(t)
	}
}

func sharesAField[T any](t reflect.Type, fields map[string]T) bool {
	for f := range t.Fields() {
		if _, shared := fields[f.Name]; shared {
			return true
		}
	}
	return len(fields) == 0
}

func (u *Unpacker[Tree]) describe(form *Form) string {
	if form.Kind == list {
		return "a list with " + u.Forms.at(form.Element).Kind.String() + " in each place"
	}
	return form.Kind.String()
}

// zero looks for enums in a value that was zero, since another number may have their first word now.
func (u *Unpacker[Tree]) zero(v reflect.Value, form *Form) error {
	switch {
	case form.Kind == structure && !isContainer(v.Type()):
		return u.fields(v, form, nil)
	case form.Kind == list && form.Length > 0:
		return u.list(v, form, nil)
	}
	return nil
}

// isContainer is true for a generic struct that knows when it is empty, such as a mailbox.
// Its other fields describe its contents, so it is carried whole or not at all.
func isContainer(t reflect.Type) bool {
	return strings.Contains(t.Name(), "[") && reflect.PointerTo(t).Implements(reflect.TypeFor[interface{ IsSet() bool }]())
}

// part unpacks a field or an element, and reports whether it was carried. If not, it is zero.
func (u *Unpacker[Tree]) part(label string, v reflect.Value, form FormID, packed any, remedy string) (carried bool, err error) {
	u.path = append(u.path, label+": ")
	defer func() { u.path = u.path[:len(u.path)-1] }()
	err = u.unpack(v, form, packed)
	if reason, is := errors.AsType[misfit](err); is {
		v.SetZero()
		wasNothing := packed == nil && !u.Forms.at(form).IsEnum
		if !wasNothing {
			u.lose("%s, so it is %s", reason, remedy)
		}
		return wasNothing, nil
	}
	if err != nil {
		return false, fmt.Errorf("%s: %w", label, err)
	}
	return true, nil
}

// fields goes by name, so that a struct may gain and lose fields.
func (u *Unpacker[Tree]) fields(v reflect.Value, form *Form, packed map[string]any) error {
	t := v.Type()
	if t.Kind() != reflect.Struct || form.Kind == unknown && !sharesAField(t, packed) {
		return doesNotFit(v, packed)
	}
	left, lossesBefore := maps.Clone(packed), len(u.losses)
	for i := range v.NumField() {
		f := t.Field(i)
		if !values.Kept(f) {
			continue
		}
		delete(left, f.Name)
		if _, err := u.part("field "+f.Name, values.Field(v, i), form.Fields[f.Name], packed[f.Name], "reset"); err != nil {
			return err
		}
	}
	if isContainer(t) && slices.ContainsFunc(u.losses[lossesBefore:], isReset) {
		first := strings.TrimPrefix(u.losses[lossesBefore], strings.Join(u.path, ""))
		u.losses = u.losses[:lossesBefore]
		return misfit(strings.TrimSuffix(first, resetEnding))
	}
	for _, name := range slices.Sorted(maps.Keys(left)) {
		u.lose("field %s is gone", name)
	}
	return nil
}

const resetEnding = ", so it is reset"

func isReset(loss string) bool { return strings.HasSuffix(loss, resetEnding) }

func (u *Unpacker[Tree]) list(v reflect.Value, form *Form, packed []any) error {
	switch {
	case v.CanComplex():
		return setComplex(v, packed)
	case v.Kind() == reflect.Map:
		return u.pairs(v, form, packed)
	case v.Kind() == reflect.Slice:
		return u.slice(v, form, packed)
	case v.Kind() != reflect.Array:
		return doesNotFit(v, packed)
	}
	for i := range min(v.Len(), max(len(packed), form.Length)) {
		if _, err := u.part(fmt.Sprint("element ", i), v.Index(i), form.Element, elementAt(packed, i), "reset"); err != nil {
			return err
		}
	}
	if len(packed) > v.Len() {
		u.lose("it had %d elements, and has room for the first %d", len(packed), v.Len())
	}
	return nil
}

func elementAt(packed []any, i int) any {
	if i < len(packed) {
		return packed[i]
	}
	return nil
}

func (u *Unpacker[Tree]) slice(v reflect.Value, form *Form, packed []any) error {
	length, kept := max(len(packed), form.Length), 0
	const perUnwritten = 256 // an array's zeros take no room in a file, and each may be a loss
	if err := cmp.Or(u.spend(length, v.Type().Elem().Size()), u.spend(length-len(packed), perUnwritten)); err != nil {
		return err
	}
	v.Set(reflect.MakeSlice(v.Type(), length, length))
	for i := range length {
		carried, err := u.part(fmt.Sprint("element ", i), v.Index(kept), form.Element, elementAt(packed, i), "left out")
		if err != nil {
			return err
		}
		if carried {
			kept++
		}
	}
	v.SetLen(kept)
	return nil
}

func (u *Unpacker[Tree]) pairs(v reflect.Value, form *Form, packed []any) error {
	t := v.Type()
	if err := u.spend(len(packed), t.Key().Size()+t.Elem().Size()); err != nil {
		return err
	}
	v.Set(reflect.MakeMap(t))
	for _, item := range packed {
		pair, _ := item.([]any)
		if len(pair) != 2 {
			return doesNotFit(v, packed)
		}
		key, element := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		hasKey, keyErr := u.part("a key", key, form.Key, pair[0], "left out")
		hasElement, err := u.part(fmt.Sprintf("element %.40s", fmt.Sprint(pair[0])), element, form.Element, pair[1], "left out")
		if keyErr != nil || err != nil {
			return cmp.Or(keyErr, err)
		}
		switch {
		case !hasKey || !hasElement:
		case v.MapIndex(key).IsValid() && !key.IsZero(): // entities that are gone all load as none
			u.lose("element %.40s has the same key as another now, so it is left out", fmt.Sprint(pair[0]))
		default:
			v.SetMapIndex(key, element)
		}
	}
	return nil
}

func (u *Unpacker[Tree]) spend(count int, size uintptr) error {
	size = max(size, 1)
	if int64(count) > u.Allowance/int64(size) {
		return errors.New("it would take over a thousand times more memory than the save has bytes")
	}
	u.Allowance -= int64(count) * int64(size)
	return nil
}
