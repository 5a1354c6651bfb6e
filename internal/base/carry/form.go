// Package carry has the rules by which a value outlives an edit of its type, in a save and in a reload alike.
//
// A value is packed into plain data that names no Go type: nil for zero, and otherwise bools, numbers,
// strings, bytes, lists, and maps by field name. A [Form] says what that data stood for. Unpacking
// keeps all that fits the present type, and says what did not.
package carry

import (
	"reflect"
	"strings"
	"time"

	"github.com/kinome/kinome/internal/base/values"
)

// Kind is what a type means. Its numbers are in saves, so none may change.
type Kind uint8

const (
	unknown Kind = iota // a save need not describe its types
	boolean
	number
	complexNumber
	text
	duration
	entity
	tree
	list
	mapping
	structure
	marshalled
)

// String gives the kind with its article.
func (k Kind) String() string {
	names := []string{"a value", "a bool", "a number", "a complex number", "text", "a duration", "an entity", "a tree", "a list", "a map", "a struct", "bytes"}
	return names[int(k)%len(names)]
}

// Form describes a type as it was when its values were packed.
type Form struct {
	Kind    Kind              `cbor:"1,keyasint,omitempty"`
	Element FormID            `cbor:"2,keyasint,omitempty"` // of a list or a map
	Key     FormID            `cbor:"3,keyasint,omitempty"` // of a map
	Length  int               `cbor:"4,keyasint,omitempty"` // of an array
	Fields  map[string]FormID `cbor:"5,keyasint,omitempty"`
	IsEnum  bool              `cbor:"6,keyasint,omitempty"`
	// Words has the word for each value of an enum that was packed, by that value as text.
	Words map[string]string `cbor:"7,keyasint,omitempty"`
}

// FormID is a position in [Forms], counted from 1. Any other number stands for a type of which nothing is known.
type FormID int

// Forms lists forms that refer to each other.
type Forms []*Form

var unknownForm Form

func (f Forms) at(id FormID) *Form {
	if id < 1 || int(id) > len(f) || f[id-1] == nil {
		return &unknownForm
	}
	return f[id-1]
}

func (f *Forms) add(form *Form) FormID {
	*f = append(*f, form)
	return FormID(len(*f))
}

var durationType = reflect.TypeFor[time.Duration]()

func kindOf[Tree any](t reflect.Type) Kind {
	switch kind := t.Kind(); {
	case t == values.Entity:
		return entity
	case t == durationType:
		return duration
	case t == reflect.TypeFor[*Tree]():
		return tree
	case kind == reflect.Bool:
		return boolean
	case kind >= reflect.Int && kind <= reflect.Float64:
		return number
	case kind == reflect.Complex64 || kind == reflect.Complex128:
		return complexNumber
	case kind == reflect.String:
		return text
	case values.Marshals(t):
		return marshalled
	case kind == reflect.Array || kind == reflect.Slice:
		return list
	case kind == reflect.Map:
		return mapping
	case kind == reflect.Struct:
		return structure
	}
	return unknown
}

// namedTypes are those that a name alone tells.
func namedTypes[Tree any]() []reflect.Type {
	types := []reflect.Type{values.Entity, durationType, reflect.TypeFor[*Tree]()}
	for _, zero := range []any{false, "", 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0} {
		types = append(types, reflect.TypeOf(zero))
	}
	return types
}

// FormNamed gives what can be told of a type from its name, for a save that has no forms.
func (u *Unpacker[Tree]) FormNamed(name string) FormID {
	if element, isList := strings.CutPrefix(name, "[]"); isList && !strings.HasPrefix(element, "[][]") {
		return u.Forms.add(&Form{Kind: list, Element: u.FormNamed(element)})
	}
	for _, t := range namedTypes[Tree]() {
		if name == t.String() || name == values.Of(t).Name() {
			return u.Forms.add(&Form{Kind: kindOf[Tree](t)})
		}
	}
	return 0
}

// Resembles reports whether a type of which only the name is known may be the present one under another name.
// An id, a time and a count are all numbers in a save, so those cannot be told apart by their values.
func Resembles(name string, present *values.Type) bool {
	for _, t := range []reflect.Type{values.Entity, durationType} {
		mentions := func(name string) bool { return strings.Contains(name, t.String()) }
		if mentions(name) != mentions(present.Name()) {
			return false
		}
	}
	return true
}
