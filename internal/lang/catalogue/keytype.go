package catalogue

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// KeyType is a Go type with the name that files call it by. Without the game, Go is only a
// stand-in, and the name alone tells two of the game's types apart.
type KeyType struct {
	Name string
	Go   reflect.Type
}

// Opaque stands in for a type of which nothing is known. Any constant is one.
type Opaque string

// Write is one entry of a Stub's or an event's `set`.
type Write struct {
	Key   bt.AnyKey
	Value any // a constant of the key's type, or the key to copy
}

// Apply makes the writes in order.
func Apply(b bt.Board, writes []Write) {
	for _, w := range writes {
		if from, ok := w.Value.(bt.AnyKey); ok {
			w.Key.Assign(b, from.Peek(b))
		} else {
			w.Key.Assign(b, w.Value)
		}
	}
}

// The Go types that files write in a way of their own.
var (
	AnyType       = reflect.TypeFor[Opaque]()
	ConditionType = reflect.TypeFor[bt.Decorator]()
	DurationType  = reflect.TypeFor[time.Duration]()
	EntityType    = reflect.TypeFor[donburi.Entity]()
	TreeType      = reflect.TypeFor[*bt.Tree]()
	VectorType    = reflect.TypeFor[math.Vec2]()
	WritesType    = reflect.TypeFor[[]Write]()
)

func named[T any](name string) KeyType { return KeyType{name, reflect.TypeFor[T]()} }

var builtinKeyTypes = []KeyType{
	named[bool]("bool"), named[int]("int"), named[float64]("float"), named[string]("string"),
	{"duration", DurationType}, {"entity", EntityType}, {"tree", TreeType}, {"vec2", VectorType}, {"any", AnyType},
	named[nodes.Timer]("cooldown"),
	named[nodes.Mailbox[nodes.Pulse]]("message"), named[nodes.Mailbox[bool]]("message<bool>"),
	named[nodes.Mailbox[int]]("message<int>"), named[nodes.Mailbox[float64]]("message<float>"),
	named[nodes.Mailbox[string]]("message<string>"), named[nodes.Mailbox[time.Duration]]("message<duration>"),
	named[nodes.Mailbox[donburi.Entity]]("message<entity>"), named[nodes.Mailbox[math.Vec2]]("message<vec2>"),
	named[nodes.Mailbox[Opaque]]("message<any>"),
	named[int8]("int8"), named[int16]("int16"), named[int32]("int32"), named[int64]("int64"), named[float32]("float32"),
	named[uint]("uint"), named[uint8]("uint8"), named[uint16]("uint16"), named[uint32]("uint32"), named[uint64]("uint64"),
}

// AddKeyType lets files declare keys of a game's type.
func (r *Registry) AddKeyType(t KeyType) error {
	if slices.ContainsFunc(r.keyTypes, func(old KeyType) bool { return old.Name == t.Name }) {
		return fmt.Errorf("the key type %q is registered twice, or is built in", t.Name)
	}
	r.keyTypes = append(r.keyTypes, t)
	return nil
}

// KeyTypes returns the key types by every name that has been given one. A game's types that were
// never registered go by their Go names.
func (r *Registry) KeyTypes() map[string]KeyType {
	types := map[string]KeyType{}
	for _, t := range r.usedTypes() {
		if t.Kind() == reflect.Slice && t.Name() == "" {
			t = t.Elem()
		}
		if known := r.KeyTypeOf(t); t != ConditionType {
			types[known.Name] = known
		}
	}
	for _, t := range r.keyTypes {
		types[t.Name] = t
		if first := r.KeyTypeOf(t.Go); !t.standsIn() {
			types[t.Name] = first // a second name of one Go type is the same type
		}
	}
	return types
}

// standsIn reports whether the type is a catalogue's name for one of the built-in types.
func (t KeyType) standsIn() bool {
	return slices.ContainsFunc(builtinKeyTypes, func(b KeyType) bool { return b.Go == t.Go && b.Name != t.Name })
}

// KeyTypeOf returns the name that files know a Go type by.
func (r *Registry) KeyTypeOf(t reflect.Type) KeyType {
	if i := slices.IndexFunc(r.keyTypes, func(k KeyType) bool { return k.Go == t }); i >= 0 {
		return r.keyTypes[i]
	}
	switch {
	case t == ConditionType:
		return KeyType{"condition", t}
	case t.Kind() == reflect.Slice && t.Name() == "":
		return ListOf(r.KeyTypeOf(t.Elem()))
	}
	return KeyType{t.String(), t}
}

// ListOf returns the type list<t>.
func ListOf(t KeyType) KeyType { return KeyType{"list<" + t.Name + ">", reflect.SliceOf(t.Go)} }

// ElementName returns T of the name list<T>.
func ElementName(name string) (string, bool) {
	inner, ok := strings.CutPrefix(name, "list<")
	inner, closed := strings.CutSuffix(inner, ">")
	return inner, ok && closed
}

// PayloadOf returns the type of the messages that a key type holds, or nil if it holds none.
func PayloadOf(t reflect.Type) reflect.Type {
	if box, ok := reflect.New(t).Interface().(interface{ PayloadType() reflect.Type }); ok {
		return box.PayloadType()
	}
	return nil
}

// ReadsText reports whether a type parses its own constants.
func ReadsText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// ChoicesOf lists the words of an enumeration, which is a type with a Choices method.
func ChoicesOf(t reflect.Type) []string {
	switch enum := reflect.New(t).Interface().(type) {
	case interface{ Choices() []string }:
		return enum.Choices()
	case *bt.Result:
		return words(bt.Succeeded, bt.Failed, bt.Aborted)
	}
	return nil
}

func words[T fmt.Stringer](values ...T) []string {
	var texts []string
	for _, v := range values {
		texts = append(texts, v.String())
	}
	return texts
}

// standInFor names the built-in type whose constants look most like those of a game's type.
func standInFor(t reflect.Type) string {
	zero := reflect.Zero(t)
	switch {
	case PayloadOf(t) != nil:
		return "message<any>"
	case ReadsText(t):
		return "any"
	case t.Kind() == reflect.Bool, t.Kind() == reflect.String:
		return t.Kind().String()
	case zero.CanInt(), zero.CanUint():
		return "int"
	case zero.CanFloat():
		return "float"
	}
	return "any"
}
