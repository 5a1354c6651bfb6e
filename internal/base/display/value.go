package display

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
)

// MaxItems is the length of the longest list whose items are shown.
const MaxItems = 8

// Value writes the value that a pointer leads to, as a key's Peek gives it.
// It follows no further pointer, so it is quick for any value and safe from cycles.
func Value(pointer any) string { return Short(value(reflect.ValueOf(pointer).Elem(), true)) }

// Entity gives "entity #9" or "none".
func Entity(e donburi.Entity) string {
	if e == donburi.Null {
		return "none"
	}
	return fmt.Sprintf("entity #%d", e.Id())
}

// Seconds writes a duration exactly, with at least one decimal: 1.0s, 0.25s.
func Seconds(d time.Duration) string {
	text := strconv.FormatFloat(float64(d)/float64(time.Second), 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text + "s"
}

func duration(d time.Duration) string {
	const never = 1<<63 - 1
	switch {
	case d == never:
		return "never"
	case d.Abs() > time.Millisecond:
		d = d.Round(time.Millisecond)
	}
	return Seconds(d)
}

// value shows the items of no list within a list, since a list can hold itself.
func value(v reflect.Value, showsItems bool) string {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[donburi.Entity]():
		return Entity(donburi.Entity(v.Uint()))
	case v.Type() == reflect.TypeFor[time.Duration]():
		return duration(time.Duration(v.Int()))
	case kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Func || kind == reflect.Chan:
		if v.IsNil() {
			return "none"
		}
	}
	if text, ok := ownText(v); ok {
		return text
	}
	switch v.Kind() {
	case reflect.String:
		if v.Type().PkgPath() != "" { // an enum's word
			return v.String()
		}
		return fmt.Sprintf("%.*q", MaxRunes, v.String())
	case reflect.Float32, reflect.Float64:
		return strconv.FormatFloat(v.Float(), 'g', 6, v.Type().Bits())
	case reflect.Slice, reflect.Array:
		return list(v, showsItems)
	case reflect.Map:
		return fmt.Sprintf("%d × %s", v.Len(), v.Type().Elem())
	case reflect.Pointer, reflect.Func, reflect.Chan:
		return v.Type().String()
	case reflect.Interface:
		return value(v.Elem(), showsItems)
	case reflect.Struct:
		var fields []string
		for _, field := range v.Fields() {
			fields = append(fields, value(field, showsItems))
		}
		return "(" + strings.Join(fields, ", ") + ")"
	}
	return fmt.Sprint(v)
}

// ownText asks a String method. That of a vector has too many digits.
func ownText(v reflect.Value) (text string, ok bool) {
	if !v.CanInterface() || v.Type() == reflect.TypeFor[dmath.Vec2]() {
		return "", false
	}
	if v.CanAddr() && v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
		v = v.Addr()
	}
	if stringer, ok := reflect.TypeAssert[fmt.Stringer](v); ok {
		return fmt.Sprint(stringer), true // which survives a panic in String
	}
	return "", false
}

func list(v reflect.Value, showsItems bool) string {
	if v.Len() > MaxItems || !showsItems {
		return fmt.Sprintf("%d × %s", v.Len(), v.Type().Elem())
	}
	items := make([]string, v.Len())
	for i := range items {
		items[i] = value(v.Index(i), false)
	}
	return "[" + strings.Join(items, ", ") + "]"
}
