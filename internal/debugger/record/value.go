package record

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"time"
	"unsafe"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/base/values"
	"github.com/kinome/kinome/internal/base/witness"
)

// Form says how a key's values are recorded.
type Form uint8

// The forms. All but the first keep the exact value.
const (
	FormText Form = iota // as people read it
	FormBool
	FormInt
	FormUint
	FormFloat32
	FormFloat
	FormDuration
	FormEntity
	FormVector
	FormString
	FormWord // of an enum that a file declares
)

const (
	noEntity = "none"
	// longestString is how many bytes of a text are kept.
	longestString = 1000
)

var (
	entityType   = reflect.TypeFor[donburi.Entity]()
	durationType = reflect.TypeFor[time.Duration]()
	vectorType   = reflect.TypeFor[dmath.Vec2]()

	formsByType = map[reflect.Type]Form{entityType: FormEntity, durationType: FormDuration, vectorType: FormVector, enum.WordType: FormWord}
	formsByKind = map[reflect.Kind]Form{
		reflect.Bool: FormBool, reflect.Float32: FormFloat32, reflect.Float64: FormFloat, reflect.String: FormString,
		reflect.Int: FormInt, reflect.Int8: FormInt, reflect.Int16: FormInt, reflect.Int32: FormInt, reflect.Int64: FormInt,
		reflect.Uint: FormUint, reflect.Uint8: FormUint, reflect.Uint16: FormUint, reflect.Uint32: FormUint, reflect.Uint64: FormUint,
	}
)

func formOf(t reflect.Type) Form {
	if t.PkgPath() != "" {
		return formsByType[t]
	}
	return formsByKind[t.Kind()]
}

// keyCodec is what it takes to record a key's values.
type keyCodec struct {
	form        Form
	isWide      bool // it takes eight bytes
	hidden      bool
	hasEntities bool // it is one, or a list of them
	typ         *values.Type
}

func newCodec(key witness.Key) keyCodec {
	t := key.Type.Go
	return keyCodec{form: formOf(t), isWide: t.Size() == 8, hidden: key.Hidden, hasEntities: t == entityType || t == reflect.SliceOf(entityType), typ: key.Type}
}

// entities gives those that a value shows, if the key has any.
func (k *keyCodec) entities(p unsafe.Pointer) []donburi.Entity {
	if k.form == FormEntity {
		return unsafe.Slice((*donburi.Entity)(p), 1)
	}
	if list := *(*[]donburi.Entity)(p); len(list) <= display.MaxItems {
		return list
	}
	return nil
}

func (k *keyCodec) append(b []byte, p unsafe.Pointer) []byte {
	switch k.form {
	case FormBool:
		return append(b, *(*byte)(p))
	case FormInt, FormDuration:
		if k.isWide {
			return binary.AppendVarint(b, *(*int64)(p))
		}
		return binary.AppendVarint(b, k.typ.At(p).Int())
	case FormUint:
		return binary.AppendUvarint(b, k.typ.At(p).Uint())
	case FormFloat32:
		return binary.LittleEndian.AppendUint64(b, math.Float64bits(float64(*(*float32)(p))))
	case FormFloat, FormEntity:
		return binary.LittleEndian.AppendUint64(b, *(*uint64)(p))
	case FormVector:
		halves := (*[2]uint64)(p)
		return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(b, halves[0]), halves[1])
	case FormString, FormWord:
		return appendText(b, *(*string)(p))
	}
	return appendText(b, display.Value(k.typ.Box(p)))
}

func appendText(b []byte, text string) []byte {
	text = text[:min(len(text), longestString)]
	return append(binary.AppendUvarint(b, uint64(len(text))), text...)
}

// Value is a key's value.
type Value struct {
	// Text is for people, and safe for a terminal.
	Text string
	// Exact is the constant as a file has it. An entity is its name and number, as in "fox#7", and a vec2 is "x y".
	Exact string
}

func readValue(in *reader, form Form, names map[donburi.Entity]string) Value {
	switch form {
	case FormBool:
		return exactly(strconv.FormatBool(in.byte() != 0))
	case FormInt:
		return exactly(strconv.FormatInt(in.signed(), 10))
	case FormUint:
		return exactly(strconv.FormatUint(in.unsigned(), 10))
	case FormFloat32:
		x := float32(in.float())
		return Value{display.Value(&x), exactFloat(float64(x), 32)}
	case FormFloat:
		x := in.float()
		return Value{display.Value(&x), exactFloat(x, 64)}
	case FormDuration:
		d := in.duration()
		return Value{display.Value(&d), exactDuration(d)}
	case FormVector:
		v := dmath.Vec2{X: in.float(), Y: in.float()}
		return Value{display.Value(&v), exactFloat(v.X, 64) + " " + exactFloat(v.Y, 64)}
	case FormEntity:
		e := donburi.Entity(in.word())
		if e == donburi.Null {
			return exactly(noEntity)
		}
		return Value{displayName(names[e], e), fmt.Sprintf("%s#%d", names[e], uint64(e))}
	case FormString:
		text := in.text()
		return Value{display.Value(&text), text}
	}
	text := in.text()
	return Value{display.Escaped(text), text}
}

func exactly(text string) Value { return Value{text, text} }

func exactFloat(x float64, bits int) string {
	switch {
	case math.IsNaN(x):
		return ".nan"
	case math.IsInf(x, 1):
		return ".inf"
	case math.IsInf(x, -1):
		return "-.inf"
	}
	return strconv.FormatFloat(x, 'g', -1, bits)
}

func exactDuration(d time.Duration) string {
	if d == bt.Never {
		return "never"
	}
	return d.String()
}
