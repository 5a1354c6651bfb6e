// Package constraint has the rules behind a property's accepts, min and max. The compiler and the
// loader both apply them, so that a game and the command line agree.
package constraint

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/base/values"
)

var durationType = reflect.TypeFor[time.Duration]()

// Accepts reports whether a type is in one of the families of an accepts tag. An empty tag takes all.
func Accepts(families []string, t reflect.Type) bool {
	return len(families) == 0 || slices.ContainsFunc(families, func(family string) bool { return isOfFamily(t, family) })
}

// IsKind reports whether a family goes by what a type is made of. Any other is a type's name.
func IsKind(family string) bool {
	return slices.Contains([]string{"number", "integer", "float", "bool", "string"}, family)
}

func isOfFamily(t reflect.Type, family string) bool {
	isInteger := t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr && t != durationType && t != values.Entity
	isFloat := t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64
	switch family {
	case "number":
		return isInteger || isFloat
	case "integer":
		return isInteger
	case "float":
		return isFloat
	case "bool", "string":
		return t.Kind().String() == family && t != enum.WordType
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	return strings.EqualFold(name, family) || t.String() == family
}

// Range is what a property allows of a constant that is a number or a duration.
type Range struct {
	// Min and Max are numbers or durations as text, or empty.
	Min, Max string
	// Typed is set if the property has one type. It then takes no NaN, and without Min no negative time.
	Typed bool
}

// Breach is the way in which a constant misses its Range.
type Breach struct {
	// Reason is empty, or what to add to the value for the cause to be plain: ", a negative time".
	Reason string
	// Wanted is what would do: "at least 0".
	Wanted string
}

// Check returns nil if v is in range, or is no number.
func (r Range) Check(v reflect.Value) *Breach {
	number, ok := numberOf(v)
	if !ok {
		return nil
	}
	least, hasLeast := Bound(r.Min)
	most, hasMost := Bound(r.Max)
	switch {
	case r.Min != "" && !hasLeast, r.Max != "" && !hasMost:
		return &Breach{fmt.Sprintf(", and its min and max tags are %q and %q", r.Min, r.Max), "tags that are each a number or a duration"}
	case math.IsNaN(number) && (r.Typed || hasLeast || hasMost):
		return &Breach{Wanted: "a number"}
	case r.Typed && !hasLeast && v.Type() == durationType && number < 0:
		return &Breach{", a negative time", "a time of zero or more"}
	case hasLeast && number < least:
		return &Breach{Wanted: "at least " + r.Min}
	case hasMost && number > most:
		return &Breach{Wanted: "at most " + r.Max}
	}
	return nil
}

func numberOf(v reflect.Value) (float64, bool) {
	switch {
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanUint():
		return float64(v.Uint()), true
	case v.Kind() == reflect.Float32: // as it was written: 0.1 as a float32 is more than 0.1
		number, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'g', -1, 32), 64)
		return number, true
	case v.CanFloat():
		return v.Float(), true
	}
	return 0, false
}

// Bound reads a min or a max. A duration gives nanoseconds.
func Bound(text string) (float64, bool) {
	if text == "" {
		return 0, false
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return number, true
	}
	d, err := time.ParseDuration(text)
	return float64(d), err == nil
}
