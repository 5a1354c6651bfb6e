package btsystem

import (
	"cmp"
	"slices"
)

// Condition is a decorator's condition, for use inside another node.
type Condition struct{ inner *behaviour }

// Condition compiles a decorator that has only a condition. The node being
// compiled then observes its keys, or is polled if it is.
func (k *Compiler) Condition(d Decorator) Condition {
	owner := k.current
	if d.part.origin.File != "" {
		defer func(outer Origin) { k.origin = outer }(k.origin)
		k.origin = d.part.origin
	}
	before := k.reported
	d.part = d.part.enabled()
	d.part.kind = KindDecorator
	b := k.behaviour(d.part)
	switch {
	case k.reported > before:
	case b.check == nil || b.memory != nil || slices.ContainsFunc(b.methods, needsAPlace):
		k.report(b.displayName()+" is more than a condition, so it cannot be nested", "attach it to a node")
	case b.aborts != None || b.valueChange:
		k.report("the nested condition "+b.displayName()+" has an abort mode", "put that on the outermost condition")
	case b.pollInterval != 0:
		k.report("the nested condition "+b.displayName()+" has an interval", "put that on the outermost condition")
	}
	k.observe(owner, b.observes)
	owner.inputs, owner.named = append(owner.inputs, b.inputs...), append(owner.named, b.named...)
	owner.polled = owner.polled || b.polled
	return Condition{b}
}

// needsAPlace is true for a hook that only an attached decorator gets.
func needsAPlace(hook string) bool {
	return !slices.Contains([]string{"Check", "Observes", "AbortModes", "Compile", "Name", "Icon", "Describe", "Values", "Timer"}, hook)
}

// Check reports whether the condition passes.
func (n Condition) Check(c *Context) bool {
	if n.inner.polled && c.hookClass == pureTimedHook {
		c.WakeAt(c.now)
	}
	return n.inner.check(c) != n.inner.negated
}

// String describes the condition.
func (n Condition) String() string {
	if n.inner == nil {
		return ""
	}
	text := cmp.Or(n.inner.ownDescription(), n.inner.displayName())
	if n.inner.negated {
		return "not (" + text + ")"
	}
	return text
}
