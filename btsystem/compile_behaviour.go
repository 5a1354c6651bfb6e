package btsystem

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/kinome/kinome/internal/base/values"
)

// behaviour is a checked node, decorator or service. All places where it stands share it.
type behaviour struct {
	hooks
	part
	requests
	typeName string
	memory   *values.Type
	methods  []string

	observes []AnyKey  // what Observes gave
	inputs   []*keyDef // the keys of Value properties
	named    []*keyDef // all keys that it is known to use
	// declares is true if it says which keys it reads, and polled if it has to be polled anyway.
	declares, polled bool

	// Tools ask for these at every place, and a behaviour may stand at thousands.
	description lazy[string]
	traits      lazy[Traits]
}

// lazy is a value that is worked out when it is first wanted.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// maxObserved is the number of bits in which a KeyChanged hook's news waits.
const maxObserved = 64

func (b *behaviour) displayName() string { return cmp.Or(b.name, b.typeName) }

// typeNameOf works for a part that would not compile, too.
func typeNameOf(p part) string {
	if p.origin.Type != "" {
		return p.origin.Type
	}
	if f, ok := p.impl.(function); ok {
		return cmp.Or(f.name, "Func")
	}
	impl := copyOf(p.impl)
	if impl == nil {
		return "nil"
	}
	if named, ok := impl.(interface{ Name() string }); ok {
		return named.Name()
	}
	name, _, _ := strings.Cut(reflect.TypeOf(impl).Elem().Name(), "[")
	return name
}

// copyOf gives a pointer to a copy of a node's struct, so that nothing changes it after compiling.
func copyOf(impl any) any {
	v := reflect.Indirect(reflect.ValueOf(impl))
	if !v.IsValid() {
		return nil
	}
	copied := reflect.New(v.Type())
	copied.Elem().Set(v)
	return copied.Interface()
}

// behaviour checks a part. It always gives a behaviour, so that compiling can go on.
func (k *Compiler) behaviour(p part) *behaviour {
	b := &behaviour{part: p, typeName: typeNameOf(p)}
	outer := k.current
	k.current = b
	defer func() { k.current = outer }()

	before := k.reported
	if f, ok := p.impl.(function); ok {
		k.bindFunction(b, f)
	} else {
		k.bindMethods(b)
	}
	if k.reported == before {
		k.checkHooks(b)
	}
	if k.reported == before {
		k.checkWrites(b)
	}
	if b.kind == KindDecorator {
		k.checkAborts(b)
	}
	if b.interval < 0 || b.pollInterval < 0 || b.deviation < 0 {
		k.report("its interval or deviation is a negative time", "give it a time of zero or more")
	}
	b.polled = b.polled || b.check != nil && !b.declares
	return b
}

func (k *Compiler) bindFunction(b *behaviour, f function) {
	b.hooks = f.hooks
	switch {
	case b.execute != nil:
		b.methods = []string{"Execute", "Tick"}
	case b.check != nil:
		b.methods = []string{"Check"}
	case b.run != nil:
		b.methods = []string{"Run"}
	case b.next != nil:
		b.methods = []string{"Next"}
	default:
		k.report("its function is nil", "give it one")
	}
	if len(f.observes) > 0 {
		b.methods = append(b.methods, "Observes")
		for _, key := range f.observes {
			if definitionOf(key) == nil {
				k.checkKey(nil)
			}
		}
		k.observe(b, f.observes)
	}
}

func (k *Compiler) bindMethods(b *behaviour) {
	b.impl = copyOf(b.impl)
	if b.impl == nil {
		k.report("it is nil", "give it a struct with hooks")
		return
	}
	receiver := reflect.ValueOf(b.impl)
	class := classOf(receiver.Type(), b.kind)
	before := k.reported
	for _, f := range class.problems {
		k.report(f.cause, f.remedy)
	}
	b.memory = class.memory
	for _, m := range class.methods {
		b.methods = append(b.methods, m.rule.name)
		if m.rule.bind != nil {
			m.rule.bind(&b.hooks, method{m, receiver.UnsafePointer()})
			b.bindDirect(method{m, receiver.UnsafePointer()})
		}
	}
	// The node's own hooks may count on its properties being sound.
	k.checkProperties(b)
	if k.reported > before {
		return
	}
	if impl, ok := b.impl.(interface{ Compile(*Compiler) error }); ok {
		if err := impl.Compile(k); err != nil {
			cause, remedy, _ := strings.Cut(err.Error(), "; ")
			k.report(cause, remedy)
			return
		}
	}
	if impl, ok := b.impl.(interface{ Observes() []AnyKey }); ok {
		k.observe(b, impl.Observes())
	}
}

func (k *Compiler) observe(b *behaviour, keys []AnyKey) {
	b.declares = true
	for _, key := range keys {
		def := definitionOf(key)
		if def == nil || slices.ContainsFunc(b.observes, func(seen AnyKey) bool { return seen.definition().is(def) }) {
			continue
		}
		if k.checkKey(def) {
			b.observes, b.named = append(b.observes, key), append(b.named, def)
		}
	}
}

func (k *Compiler) checkHooks(b *behaviour) {
	lacks := func(hook string) {
		k.report(fmt.Sprintf("a %s needs %s", b.kind, hook), "add the method to "+reflect.TypeOf(b.impl).Elem().String())
	}
	isStatic := func(name string) bool { return slices.Contains([]string{"Name", "Icon", "Describe", "Observes"}, name) }
	switch {
	case b.kind == KindTask && b.execute == nil:
		lacks("an Execute hook")
	case b.kind == KindService && b.run == nil:
		lacks("a Run hook")
	case b.kind == KindDecorator && !slices.ContainsFunc(b.methods, func(name string) bool { return !isStatic(name) }):
		lacks("a hook, such as Check, Enter or Exit")
	case b.next != nil && b.join != nil, b.join != nil && b.reconsider != nil:
		k.report("it has Join, and also Next or Reconsider", "a composite runs its children side by side or one at a time")
	case b.keyChanged != nil && (!b.declares || len(b.observes) > maxObserved):
		k.report(fmt.Sprintf("it has a KeyChanged hook, and observes %d keys", len(b.observes)), fmt.Sprintf("have Observes give 1 to %d", maxObserved))
	}
}

func (k *Compiler) checkAborts(b *behaviour) {
	allowed := []AbortMode{None, Self, LowerPriority, Both}
	if impl, ok := b.impl.(interface{ AbortModes() []AbortMode }); ok && len(impl.AbortModes()) > 0 {
		allowed = impl.AbortModes()
	}
	if !b.abortsGiven {
		b.aborts = allowed[0]
	}
	switch {
	case len(b.methods) == 0:
	case b.check == nil && (b.aborts != None || b.negated || b.valueChange):
		k.report("it has no condition, so it cannot abort, be negated or react to changes", "put those on a condition")
	case b.check == nil && b.pollInterval != 0:
		k.report("it has no condition, so an interval means nothing", "remove the interval")
	case !slices.Contains(allowed, b.aborts):
		names := make([]string, len(allowed))
		for i, mode := range allowed {
			names[i] = mode.String()
		}
		k.report("it does not allow the abort mode "+b.aborts.String(), "use "+strings.Join(names, " or "))
	case b.valueChange && b.aborts != None && len(b.observes) == 0 && slices.Contains(b.methods, "Check") && k.reported == 0:
		k.report("it reacts to value changes, and observes no key", "name the keys that it observes")
	}
}

// ownDescription is the node's own part of its description.
func (b *behaviour) ownDescription() string {
	if impl, ok := b.impl.(interface{ Describe() string }); ok {
		return impl.Describe()
	}
	return b.propertiesText()
}

func (b *behaviour) propertiesText() string {
	var parts []string
	for _, p := range propertiesOf(reflect.TypeOf(b.impl)) {
		if text := propertyText(p.Get(b.impl)); text != "" {
			parts = append(parts, p.Name+" "+text)
		}
	}
	return strings.Join(parts, ", ")
}

// propertyText is empty for a value that holds references, since descriptions must be the same in every run.
func propertyText(value any) string {
	if key, ok := value.(AnyKey); ok {
		return "$" + key.Name()
	}
	if value == nil || !values.Of(reflect.TypeOf(value)).Plain {
		return ""
	}
	return fmt.Sprint(value)
}
