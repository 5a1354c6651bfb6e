package btsystem

import (
	"fmt"
	"reflect"
	"slices"
)

func (k *Compiler) mapKeys(b *branch, def *nodeDef) {
	if len(def.mappings) > 0 && !def.isCall && def.flow != FlowDynamic {
		k.report("it maps keys, and calls no subtree", "use Map on a Call or a Dynamic")
		return
	}
	if def.fresh && !def.isCall && def.flow != FlowDynamic {
		k.report("it is fresh, and calls no subtree", "use Fresh on a Call or a Dynamic")
	}
	for _, m := range def.mappings {
		if checked, ok := k.mapping(b, m); ok {
			b.mappings = append(b.mappings, checked)
		}
	}
	if b.tree == nil {
		return
	}
	k.checkReadOnly(b)
	for _, inner := range k.foreign.of(b.tree.schema, k.schema).clashing {
		if own := k.schema.find(inner.name); !b.maps(inner) {
			k.report(fmt.Sprintf("key %q is %s in the subtree, and %s here", inner.name, inner.typ.Go, own.typ.Go), "rename one, or map the subtree's key")
		}
	}
}

func (b *branch) maps(inner *keyDef) bool {
	return slices.ContainsFunc(b.mappings, func(m mapping) bool { return m.inner.id == inner.id })
}

func (k *Compiler) mapping(b *branch, m mappingDef) (mapping, bool) {
	inner, value := definitionOf(m.inner), operand(m.to)
	if inner == nil || value == nil {
		k.report("a mapping has a zero Key, or no value", "map a declared key to a key or a constant")
		return mapping{}, false
	}
	to := constantOf(reflect.ValueOf(value))
	if key, ok := value.(AnyKey); ok {
		to = key.definition()
		if !k.checkKey(to) {
			return mapping{}, false
		}
	}
	switch {
	case b.tree != nil && (b.tree.schema.find(inner.name) == nil || b.tree.schema.find(inner.name).id != inner.id):
		k.report(fmt.Sprintf("it maps key %q, which tree %q does not have", inner.name, b.tree.name), "map one of that tree's keys")
	case b.maps(inner):
		k.report(fmt.Sprintf("it maps key %q twice", inner.name), "remove one mapping")
	case to.typ.Go != inner.typ.Go:
		k.report(fmt.Sprintf("it maps key %q, which is %s, to %v, which is %s", inner.name, inner.typ.Go, value, to.typ.Go), "make the types agree")
	case to.typ.Clone(to.typ.New(), to.initial) != nil:
		k.report(fmt.Sprintf("agents would share the constant for key %q", inner.name), "give its type a Clone method")
	default:
		return mapping{inner, to}, true
	}
	return mapping{}, false
}

// checkAgreement finds keys that a schema's parents declare with different types.
func (k *Compiler) checkAgreement(s *Schema) {
	seen := map[string]*keyDef{}
	for _, def := range s.all() {
		if other := seen[def.name]; other != nil {
			k.report(fmt.Sprintf("key %q is declared as %s and as %s", def.name, other.typ.Go, def.typ.Go), "rename one of them")
		}
		seen[def.name] = def
	}
}
