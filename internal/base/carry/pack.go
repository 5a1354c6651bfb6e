package carry

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/values"
)

// MaxNesting is how deep a packed value may be.
const MaxNesting = 100

// Packer packs values, and notes the forms of their types.
type Packer[Tree any] struct {
	// ID gives nil for an entity that is to be packed as none.
	ID    func(donburi.Entity) (*uint64, error)
	Name  func(*Tree) string
	Forms Forms

	described map[reflect.Type]FormID
}

// FormOf describes a type. It gives 0 for nil.
func (p *Packer[Tree]) FormOf(t *values.Type) FormID {
	if t == nil {
		return 0
	}
	return p.describe(t.Go)
}

func (p *Packer[Tree]) describe(t reflect.Type) FormID {
	if id, ok := p.described[t]; ok {
		return id
	}
	if p.described == nil {
		p.described = map[reflect.Type]FormID{}
	}
	form := &Form{Kind: kindOf[Tree](t), IsEnum: isEnum(t), Fields: map[string]FormID{}, Words: map[string]string{}}
	p.described[t] = p.Forms.add(form)
	switch form.Kind {
	case list:
		form.Element = p.describe(t.Elem())
		if t.Kind() == reflect.Array {
			form.Length = t.Len()
		}
	case mapping:
		form.Key, form.Element = p.describe(t.Key()), p.describe(t.Elem())
	case structure:
		for f := range t.Fields() {
			if values.Kept(f) {
				form.Fields[f.Name] = p.describe(f.Type)
			}
		}
	}
	return p.described[t]
}

// Pack packs the value that at points to. It gives nil if t is nil.
func (p *Packer[Tree]) Pack(t *values.Type, at unsafe.Pointer) (any, error) {
	if t == nil {
		return nil, nil
	}
	return p.pack(t.At(at), p.describe(t.Go), 0)
}

func (p *Packer[Tree]) pack(v reflect.Value, id FormID, depth int) (any, error) {
	form := p.Forms.at(id)
	if form.IsEnum {
		form.noteWord(v)
	}
	switch {
	case depth > MaxNesting:
		return nil, errors.New("it contains itself, or is nested too deeply")
	case v.CanFloat() && math.Float64bits(v.Float()) != 0:
		return v.Float(), nil
	case v.Kind() != reflect.Struct && v.Kind() != reflect.Array && v.IsZero():
		return nil, nil
	}
	switch form.Kind {
	case entity:
		id, err := p.ID(donburi.Entity(v.Uint()))
		if id == nil {
			return nil, err
		}
		return *id, nil
	case tree:
		return p.Name(v.Interface().(*Tree)), nil
	case marshalled:
		data, err := values.Marshal(v)
		return append([]byte{}, data...), err
	case boolean, number, duration, text:
		return scalarOf(v), nil
	case complexNumber:
		return []any{real(v.Complex()), imag(v.Complex())}, nil
	case structure:
		return p.fields(v, form, depth)
	case list:
		return p.elements(v, form, depth)
	case mapping:
		return p.pairs(v, form, depth)
	}
	return nil, fmt.Errorf("a %s cannot be saved; give the type MarshalBinary and UnmarshalBinary, or tag the field `bt:\"-\"`", v.Type())
}

func scalarOf(v reflect.Value) any {
	switch {
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return v.Uint()
	case v.Kind() == reflect.String:
		return v.String()
	}
	return v.Bool()
}

func (f *Form) noteWord(v reflect.Value) {
	value := fmt.Sprint(scalarOf(v))
	if _, noted := f.Words[value]; noted {
		return
	}
	if word, ok := wordOf(v); ok {
		f.Words[value] = word
	}
}

func (p *Packer[Tree]) fields(v reflect.Value, form *Form, depth int) (any, error) {
	fields := map[string]any{}
	for i := range v.NumField() {
		f := v.Type().Field(i)
		if !values.Kept(f) {
			continue
		}
		packed, err := p.pack(values.Field(v, i), form.Fields[f.Name], depth+1)
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", f.Name, err)
		}
		if packed != nil {
			fields[f.Name] = packed
		}
	}
	if len(fields) == 0 {
		return nil, nil
	}
	return fields, nil
}

// elements leaves out the zeros at the end of an array.
func (p *Packer[Tree]) elements(v reflect.Value, form *Form, depth int) (any, error) {
	elements, used := make([]any, v.Len()), 0
	for i := range elements {
		packed, err := p.pack(v.Index(i), form.Element, depth+1)
		if err != nil {
			return nil, fmt.Errorf("element %d: %w", i, err)
		}
		if packed != nil {
			elements[i], used = packed, i+1
		}
	}
	switch {
	case v.Kind() == reflect.Slice:
		return elements, nil
	case used == 0:
		return nil, nil
	}
	return elements[:used], nil
}

// pairs gives a map as a list of keys with their elements, in an order that depends on those alone.
func (p *Packer[Tree]) pairs(v reflect.Value, form *Form, depth int) (any, error) {
	byText := map[string]any{}
	for key, element := range v.Seq2() {
		packedKey, keyErr := p.pack(addressable(key), form.Key, depth+1)
		packedElement, err := p.pack(addressable(element), form.Element, depth+1)
		if keyErr != nil || err != nil {
			return nil, errors.Join(keyErr, err)
		}
		pair := []any{packedKey, packedElement}
		byText[fmt.Sprintf("%#v", pair)] = pair
	}
	pairs := make([]any, 0, len(byText))
	for _, text := range slices.Sorted(maps.Keys(byText)) {
		pairs = append(pairs, byText[text])
	}
	return pairs, nil
}

func addressable(v reflect.Value) reflect.Value {
	held := reflect.New(v.Type()).Elem()
	held.Set(v)
	return held
}
