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
	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/nodes"
)

// KeyType is a Go type with the name that files call it by. Without the game, Go is only a
// stand-in, and the name alone tells two of the game's types apart.
type KeyType struct {
	Name string
	Go   reflect.Type
	// Distinct is set if Go is a stand-in, and the type is still not to be mixed with others that have that Go type.
	Distinct bool
	// Enum is set for an enum, whether a file's or Go's, and Form for a game's type that a catalogue describes.
	// A list or a message has those of what it holds.
	Enum *enum.Type
	Form *Form
}

// Differs reports whether a value of one type cannot be given to a key of the other.
func (t KeyType) Differs(other KeyType) bool {
	return t.Go != other.Go || (t.Distinct || other.Distinct) && t.Name != other.Name
}

// Item returns T of the type list<T>.
func (t KeyType) Item() (KeyType, bool) {
	name, ok := ElementName(t.Name)
	if !ok || t.Go.Kind() != reflect.Slice {
		return t, false
	}
	t.Name, t.Go = name, t.Go.Elem()
	return t, true
}

// Payload returns T of the type message<T>.
func (t KeyType) Payload() (KeyType, bool) {
	if t.Go == nil || PayloadOf(t.Go) == nil {
		return t, false
	}
	if t.Form != nil {
		return t.Form.Item, true
	}
	payload := (&Registry{keyTypes: builtinKeyTypes}).KeyTypeOf(PayloadOf(t.Go))
	if name, ok := PayloadName(t.Name); ok {
		payload.Name = name
	}
	return payload, true
}

// Innermost returns what a list or a message holds, and any other type itself.
func (t KeyType) Innermost() KeyType {
	t, _ = t.Item()
	t, _ = t.Payload()
	return t
}

// IsNamed reports whether a word of an accepts list names the type, with or without its Go package.
func (t KeyType) IsNamed(word string) bool {
	bare, _, _ := strings.Cut(t.Name, "[")
	bare = bare[strings.LastIndex(bare, ".")+1:]
	return word == t.Name || strings.EqualFold(word, bare) && !strings.HasPrefix(t.Name, "*")
}

// Initial returns what to give Schema.Declare for a key of the type that starts at a value.
func (t KeyType) Initial(value any) any {
	if t.Enum != nil && t.Innermost().Go == enum.WordType {
		return enum.Initial{Type: t.Enum, Value: value}
	}
	return value
}

// Zero returns what a key of the type holds unless it is given something else.
func (t KeyType) Zero() any {
	if t.Go == enum.WordType && t.Enum != nil {
		return t.Enum.Zero
	}
	return reflect.Zero(t.Go).Interface()
}

// Opaque stands in for a type of which nothing is known. Any constant is one.
type Opaque string

// Write is one entry of a Stub's or an event's `set`.
type Write struct {
	Key   bt.AnyKey
	Value any // a constant of the key's type, or the key or expression to copy
}

// Apply makes the writes in order.
func Apply(b bt.Board, writes []Write) {
	for _, w := range writes {
		if from, ok := w.Value.(bt.AnyValue); ok {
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

func named[T any](name string) KeyType { return KeyType{Name: name, Go: reflect.TypeFor[T]()} }

var builtinKeyTypes = []KeyType{
	named[bool]("bool"), named[int]("int"), named[float64]("float"), named[string]("string"),
	named[time.Duration]("duration"), named[donburi.Entity]("entity"), named[*bt.Tree]("tree"), named[math.Vec2]("vec2"), named[Opaque]("any"),
	named[nodes.Timer]("cooldown"),
	named[nodes.Mailbox[nodes.Pulse]]("message"), named[nodes.Mailbox[bool]]("message<bool>"),
	named[nodes.Mailbox[int]]("message<int>"), named[nodes.Mailbox[float64]]("message<float>"),
	named[nodes.Mailbox[string]]("message<string>"), named[nodes.Mailbox[time.Duration]]("message<duration>"),
	named[nodes.Mailbox[donburi.Entity]]("message<entity>"), named[nodes.Mailbox[math.Vec2]]("message<vec2>"),
	named[nodes.Mailbox[Opaque]]("message<any>"),
	named[int8]("int8"), named[int16]("int16"), named[int32]("int32"), named[int64]("int64"), named[float32]("float32"),
	named[uint]("uint"), named[uint8]("uint8"), named[uint16]("uint16"), named[uint32]("uint32"), named[uint64]("uint64"),
}

// ListOf returns the type list<t>.
func ListOf(t KeyType) KeyType {
	t.Name, t.Go = "list<"+t.Name+">", reflect.SliceOf(t.Go)
	return t
}

// MessageOf returns a stand-in for the type message<t>.
func MessageOf(t KeyType) KeyType {
	message := KeyType{Name: "message<" + t.Name + ">", Go: reflect.TypeFor[nodes.Mailbox[enum.Word]](), Distinct: true, Enum: t.Enum}
	message.Form = &Form{Shape: Like, Item: t}
	if t.Go == enum.WordType {
		return message
	}
	i := slices.IndexFunc(builtinKeyTypes, func(builtin KeyType) bool { return PayloadOf(builtin.Go) == t.Go })
	if i >= 0 {
		message.Go, message.Distinct = builtinKeyTypes[i].Go, t.Distinct
		return message
	}
	message.Go, message.Enum = reflect.TypeFor[nodes.Mailbox[Opaque]](), nil
	message.Form.Item = KeyType{Name: t.Name, Go: AnyType, Distinct: true, Form: &Form{Shape: Like, Item: t}}
	return message
}

// ElementName returns T of the name list<T>.
func ElementName(name string) (string, bool) { return argumentOf("list", name) }

// PayloadName returns T of the name message<T>.
func PayloadName(name string) (string, bool) { return argumentOf("message", name) }

func argumentOf(generic, name string) (string, bool) {
	inner, ok := strings.CutPrefix(name, generic+"<")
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
