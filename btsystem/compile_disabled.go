package btsystem

import (
	"reflect"
	"slices"
)

// Disabled makes it as though the node were not in the tree. Its score or weight goes with it.
// Where it cannot go, it is always refused: as the root, as the last child left, or as a child
// with a fixed role.
//
// A composite that keeps something for each child, or gives its children roles, has the hook
//
//	DropChild(child int) bool
//
// It is called before Compile, from the last disabled child to the first, and reports whether the child can go.
func (n Node) Disabled() Node { return n.edit(func(d *nodeDef) { d.impl = disabledPart{} }) }

// Disabled makes it as though the decorator were not there. A nested condition that cannot go,
// being the only one, never passes.
func (d Decorator) Disabled() Decorator {
	d.part.impl = disabledPart{}
	return d
}

// Disabled makes it as though the service were not there.
func (s Service) Disabled() Service {
	s.part.impl = disabledPart{}
	return s
}

// disabledPart takes the place of a part's struct. It is also the condition that refuses what has to stay.
type disabledPart struct{}

func (disabledPart) Name() string        { return "Disabled" }
func (disabledPart) Describe() string    { return "it is disabled" }
func (disabledPart) Check(*Context) bool { return false }
func (disabledPart) Observes() []AnyKey  { return nil }
func (disabledPart) Traits() Traits      { return Traits{Depends: DependsOnKeys, Complete: true} }

// disabledTask is a disabled node that has to stay. It never runs.
type disabledTask struct{}

func (disabledTask) Name() string            { return "Disabled" }
func (disabledTask) Execute(*Context) Result { return Failed }
func (disabledTask) Traits() Traits          { return Traits{Ends: EndsByItself, Complete: true} }

// DropChild keeps the main child and the background in their roles.
func (simpleParallel) DropChild(int) bool { return false }

func (p part) isDisabled() bool {
	_, is := p.impl.(disabledPart)
	return is
}

// enabled gives the node without its disabled attachments and children.
func (d *nodeDef) enabled() *nodeDef {
	if d.isDisabled() {
		return NewTask(disabledTask{}).Named(d.name).At(d.origin).With(NewDecorator(disabledPart{})).def
	}
	def := *d
	def.part, def.attachments = d.part.enabled(), nil
	for _, a := range d.attachments {
		switch {
		case a == nil:
			def.attachments = append(def.attachments, a) // compiling reports it
		case !a.attachment().isDisabled():
			def.attachments = append(def.attachments, a.attachment().enabled())
		}
	}
	for i, child := range slices.Backward(d.children) {
		if child.def != nil && child.def.isDisabled() && len(def.children) > 1 && def.dropChild(i) {
			def.children = slices.Concat(def.children[:i], def.children[i+1:])
		}
	}
	return &def
}

func (p part) attachment() part { return p }

func (d *nodeDef) dropChild(i int) bool {
	impl, cares := copyOf(d.impl).(interface{ DropChild(int) bool })
	if !cares {
		return true
	}
	if !impl.DropChild(i) {
		return false
	}
	d.impl = impl
	return true
}

// enabled takes the disabled conditions out of the part's lists of them, but for the last one left.
// If the part is itself such a one, it becomes a condition that never passes.
func (p part) enabled() part {
	if p.isDisabled() {
		return part{kind: KindDecorator, impl: disabledPart{}, origin: p.origin}
	}
	for _, property := range propertiesOf(reflect.TypeOf(p.impl)) {
		if property.Type != reflect.TypeFor[[]Decorator]() || property.TakesKey || copyOf(p.impl) == nil {
			continue
		}
		all := property.Get(p.impl).([]Decorator)
		kept := slices.DeleteFunc(slices.Clone(all), func(d Decorator) bool { return d.part.isDisabled() })
		if len(kept) == len(all) {
			continue
		}
		if len(kept) == 0 {
			kept = all[:1]
		}
		p.impl = copyOf(p.impl)
		_ = property.Set(p.impl, kept) // it has the property's type
	}
	return p
}
