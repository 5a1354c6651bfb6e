package btsystem

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Definition is a type of node, as a registry of tree files takes it.
type Definition struct {
	// Name is what files call the type.
	Name string
	Help string
	Kind Kind
	// Prototype is the node's struct. The values of its fields are the defaults in files.
	Prototype any
}

// Property is an exported field of a node's struct. These tags describe it:
//
//	bt:"name"           its name, if not the field's in kebab case
//	bt:",optional"      a key that may be left out
//	bt:",forever"       an int for which files may write forever, meaning math.MaxInt32
//	bt:"-"              no property
//	key:"written"       what the node does with the key, a list of: read (the default), written, observed
//	it:"message"        a Value that is read with GetFor. The variable has the type of the payloads, the items
//	                    or else the value of the key in that property; or the type of that name, such as entity.
//	                    With "-" there is none. Files write such an expression with no $( ) round it
//	help:"text"         what it is for
//	min:"0" max:"1"     the range of a constant
//	accepts:"number"    for an AnyKey or an AnyValue, a list of: number, integer, float,
//	                    bool, string, duration, entity, or the name of a Go type
type Property struct {
	Name, Help string
	// Type is the type of the value, or of each value in a List. It is nil for [AnyKey] and [AnyValue].
	Type                    reflect.Type
	TakesKey, TakesConstant bool
	// List is true for a slice of keys or Values. Any other slice is one constant.
	List     bool
	Optional bool
	Accepts  []string
	Min, Max string
	Forever  bool
	It       string
	// Read, Written and Observed say what the node does with a key here. They are for tools, as [Traits] are.
	// Observed is true by itself for a [Value] in a node that has the hook Observes.
	Read, Written, Observed bool

	index []int
}

// bindable is a *Key or a *Value.
type bindable interface{ bind(*keyDef) }

var (
	anyKeyType   = reflect.TypeFor[AnyKey]()
	anyValueType = reflect.TypeFor[AnyValue]()
	observerType = reflect.TypeFor[interface{ Observes() []AnyKey }]()
	properties   sync.Map
)

// Properties lists the properties of a node's struct, or of a pointer to one.
func Properties(impl any) []Property { return slices.Clone(propertiesOf(reflect.TypeOf(impl))) }

func propertiesOf(t reflect.Type) []Property {
	if t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == nil || t.Kind() != reflect.Struct {
		return nil
	}
	if found, ok := properties.Load(t); ok {
		return found.([]Property)
	}
	var list []Property
	for _, f := range reflect.VisibleFields(t) {
		if f.IsExported() && !f.Anonymous && f.Type.Kind() != reflect.Func && f.Tag.Get("bt") != "-" && !behindPointer(t, f.Index) {
			p := newProperty(f)
			p.Observed = p.Observed || p.TakesKey && p.TakesConstant && reflect.PointerTo(t).Implements(observerType)
			list = append(list, p)
		}
	}
	properties.Store(t, list)
	return list
}

// behindPointer is true for the fields of an embedded pointer, which copies of the struct would share.
func behindPointer(t reflect.Type, index []int) bool {
	for _, i := range index[:len(index)-1] {
		t = t.Field(i).Type
		if t.Kind() == reflect.Pointer {
			return true
		}
	}
	return false
}

func newProperty(f reflect.StructField) Property {
	name, option, _ := strings.Cut(f.Tag.Get("bt"), ",")
	if name == "" {
		name = kebab(f.Name)
	}
	p := Property{
		Name: name, Help: f.Tag.Get("help"), Optional: option == "optional", Forever: option == "forever",
		It: f.Tag.Get("it"), Min: f.Tag.Get("min"), Max: f.Tag.Get("max"), index: f.Index,
		Accepts: strings.FieldsFunc(f.Tag.Get("accepts"), func(r rune) bool { return r == ',' || r == ' ' }),
	}
	t := f.Type
	p.List = t.Kind() == reflect.Slice && readsKeys(t.Elem())
	if p.List {
		t = t.Elem()
	}
	p.TakesKey, p.TakesConstant = readsKeys(t), !readsKeys(t) || !t.Implements(anyKeyType)
	if p.TakesKey {
		use := f.Tag.Get("key")
		p.Written, p.Observed = strings.Contains(use, "written"), strings.Contains(use, "observed")
		p.Read = !p.Written || p.Observed || strings.Contains(use, "read")
	}
	switch {
	case !p.TakesKey:
		p.Type = t
	case t.Kind() != reflect.Interface:
		p.Type = reflect.Zero(t).Interface().(interface{ Type() reflect.Type }).Type()
	}
	return p
}

func readsKeys(t reflect.Type) bool {
	return t.Kind() != reflect.Pointer && (t.Implements(anyKeyType) || t.Implements(anyValueType))
}

func kebab(name string) string {
	var out strings.Builder
	letters := []rune(name)
	for i, r := range letters {
		startsWord := i > 0 && (!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if unicode.IsUpper(r) && startsWord {
			out.WriteByte('-')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// Get gives the property's value in a node's struct: an [AnyKey], a constant,
// nil for a key that is left out, or an []any of those for a List.
func (p Property) Get(impl any) any {
	field := reflect.Indirect(reflect.ValueOf(impl)).FieldByIndex(p.index)
	if !p.List {
		return operand(field.Interface())
	}
	list := make([]any, field.Len())
	for i := range list {
		list[i] = operand(field.Index(i).Interface())
	}
	return list
}

func operand(v any) any {
	switch v := v.(type) {
	case AnyKey:
		if v.definition() == nil {
			return nil
		}
	case AnyValue:
		if def := v.source(); def != nil && !def.isConstant() {
			return v.Key()
		}
		return reflect.ValueOf(v.Peek(nil)).Elem().Interface()
	}
	return v
}

// Set stores a value, of a form that Get gives, in the struct that impl points to.
func (p Property) Set(impl, value any) error {
	field := reflect.ValueOf(impl).Elem().FieldByIndex(p.index)
	if !p.List {
		return p.store(field, value)
	}
	items, ok := value.([]any)
	if !ok {
		return fmt.Errorf("%s takes a list", p.Name)
	}
	list := reflect.MakeSlice(field.Type(), len(items), len(items))
	for i, item := range items {
		if err := p.store(list.Index(i), item); err != nil {
			return err
		}
	}
	field.Set(list)
	return nil
}

func (p Property) store(field reflect.Value, value any) error {
	value = operand(value)
	if value == nil {
		field.SetZero()
		return nil
	}
	var def *keyDef
	switch key, isKey := value.(AnyKey); {
	case isKey && !p.TakesKey:
		return fmt.Errorf("%s takes a constant, not a key", p.Name)
	case isKey:
		def = key.definition()
	case !p.TakesConstant:
		return fmt.Errorf("%s takes a key, not a constant", p.Name)
	default:
		def = constantOf(reflect.ValueOf(value))
	}
	switch {
	case !p.TakesKey && def.typ.Go.AssignableTo(p.Type):
		field.Set(reflect.ValueOf(value))
	case p.Type != nil && def.typ.Go != p.Type:
		return fmt.Errorf("%s takes %s, and %v is %s", p.Name, p.Type, value, def.typ.Go)
	case p.Type != nil:
		field.Addr().Interface().(bindable).bind(def)
	case p.TakesConstant:
		field.Set(reflect.ValueOf(valueOf[untyped](def)))
	default:
		field.Set(reflect.ValueOf(def.public))
	}
	return nil
}
