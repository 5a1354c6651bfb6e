package btsystem

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/base/formula"
	"github.com/kinome/kinome/internal/base/values"
)

// Computed makes a Value that is worked out whenever it is read, by a function that must change nothing.
// text describes it. An observer that reads it is looked at when one of the given keys changes or,
// if none is given, in every update.
func Computed[T any](text string, compute func(c *Context) T, observes ...AnyKey) Value[T] {
	if compute == nil {
		misuse("Computed(%q) was given a nil function", text)
	}
	return computedInGo[T](text, nil, observes, func(in formulaInput, into pointer) {
		*(*T)(into) = compute(in.Context)
	})
}

// ComputedFor is [Computed] with an extra variable, such as a message's payload or a candidate.
// It is for a property with an it tag, whose node reads it with [GetFor].
func ComputedFor[It, T any](text string, compute func(c *Context, it It) T, observes ...AnyKey) Value[T] {
	if compute == nil {
		misuse("ComputedFor(%q) was given a nil function", text)
	}
	return computedInGo[T](text, reflect.TypeFor[It](), observes, func(in formulaInput, into pointer) {
		*(*T)(into) = compute(in.Context, *(*It)(in.It))
	})
}

func computedInGo[T any](text string, it reflect.Type, observes []AnyKey, evaluate func(formulaInput, pointer)) Value[T] {
	def := computedDef(values.For[T](), formula.Formula[*Context, AnyKey]{
		Name: "(" + text + ")", It: it, Observes: slices.Clone(observes), Polled: len(observes) == 0, Evaluate: evaluate,
	})
	def.public = keyOf[T](def)
	return valueOf[T](def)
}

// FromFormula is [Computed] for the loader, which learns types at run time.
func (forTools) FromFormula(f formula.Formula[*Context, AnyKey]) AnyValue {
	return valueOf[untyped](computedDef(values.Of(f.Type), f))
}

// GetFor gives a Value, with it as the extra variable of one that takes it. it may also be a pointer in an any.
func GetFor[It, T any](c *Context, v Value[T], it It) (value T) {
	f := v.computation()
	if f == nil || f.it == nil {
		return v.Get(c)
	}
	variable := values.Hide(unsafe.Pointer(&it))
	switch reflect.TypeFor[It]() {
	case f.It:
	case reflect.TypeFor[any]():
		variable = f.it.Unbox(*(*any)(variable))
	default:
		variable = nil
	}
	if variable == nil {
		misuse("%s takes %s, and was given %s", v, f.It, reflect.TypeFor[It]())
	}
	f.evaluate(c, variable, values.Hide(unsafe.Pointer(&value)))
	return value
}

// Polled reports whether the Value is computed from more than the keys that it observes.
func (v Value[T]) Polled() bool { return v.computation() != nil && v.computation().Polled }

// Explain says how the value comes about, as in "Health / MaxHealth < 0.3 is false: 40 / 100 = 0.4".
func (v Value[T]) Explain(b Board) (text string) {
	switch f := v.computation(); {
	case f == nil:
		return v.String() + " is " + display.Value(v.Peek(b))
	case f.Explain == nil:
		return strings.TrimSuffix(strings.TrimPrefix(f.Name, "("), ")") + " is " + display.Value(v.Peek(b))
	default:
		onBoard(b, func(c *Context) { text = f.Explain(f.input(c, nil)) })
		return text
	}
}

func (v Value[T]) computation() *computation {
	if v.def == nil {
		return nil
	}
	return v.def.computed
}

type formulaInput = formula.Input[*Context]

// computation is what a computed Value does. The Value's key is a read-only one that stands
// for it, so that a node which takes a Value with no key for a constant stays right.
type computation struct {
	formula.Formula[*Context, AnyKey]
	result, it *values.Type
	cell       cell // what its key is found as, on any board
}

// computedID is the id of every computed Value's key. No scope has it.
const computedID = undeclared - 1

// nowhere is the location of a computed cell.
const nowhere location = -1

func computedDef(result *values.Type, described formula.Formula[*Context, AnyKey]) *keyDef {
	f := &computation{Formula: described, result: result}
	if f.It != nil {
		f.it = values.Of(f.It)
	}
	for _, key := range f.Observes {
		if def := definitionOf(key); def != nil && def.computed != nil {
			f.Polled = f.Polled || def.computed.Polled
		}
	}
	def := &keyDef{id: computedID, typ: result, initial: result.Zero, name: f.Name, computed: f}
	def.public = keyOf[untyped](def)
	f.cell = cell{location: nowhere, key: def}
	return def
}

func (f *computation) input(c *Context, it pointer) formulaInput {
	in := formulaInput{Context: c, It: it}
	if it == nil && f.it != nil {
		in.It = f.it.Zero
	}
	if f.Random {
		in.Roll = c.rollFor(f)
	}
	return in
}

// evaluate runs the function as a pure hook. In a hook that says when to look again, it asks to be polled if it must be.
func (f *computation) evaluate(c *Context, it, into pointer) {
	class := c.hookClass
	c.hookClass = max(class, pureHook)
	if in := f.input(c, it); f.Test != nil {
		*(*bool)(into) = f.Test(in)
	} else {
		f.Evaluate(in, into)
	}
	c.hookClass = class
	if f.Polled && class == pureTimedHook {
		c.wake = 0
	}
}

// evaluateOn is evaluate for any board. It writes nothing for one that is gone.
func (f *computation) evaluateOn(b Board, into pointer) {
	onBoard(b, func(c *Context) { f.evaluate(c, nil, into) })
}

// onBoard asks a pure question of any board that is not gone.
func onBoard(b Board, question func(*Context)) {
	if c := contextOf(b); c != nil {
		question(c)
		return
	}
	h, _ := b.(Agent)
	if squad, ok := b.(Squad); ok {
		h = squad.board
	}
	if a := h.live(); a != nil {
		t := a.pool.system.push()
		defer a.pool.system.pop()
		t.agent, t.seat, t.now, t.delta = a, a.seat, a.now(), 0
		t.beginHook(a.pool.outside, pureTimedHook)
		question(&t.Context)
	}
}

// contextOf gives nil for another kind of board. Contexts are on the heap anyway,
// and hiding this one keeps every Agent that is passed as a Board from being moved there.
func contextOf(b Board) *Context {
	c, _ := b.(*Context)
	return (*Context)(values.Hide(unsafe.Pointer(c)))
}

// compute works a computed cell out. The result holds until the cell is read again in the same pool.
func (a *agent) compute(b Board, c *cell) pointer {
	f := c.key.computed
	result := a.pool.results[f]
	if result == nil {
		if a.pool.results == nil {
			a.pool.results = map[*computation]pointer{}
		}
		result = f.result.New()
		a.pool.results[f] = result
	}
	if c.caller == nil {
		f.evaluateOn(b, result)
		return result
	}
	context := contextOf(b) // only a hook sees a subtree's scope
	place := context.place
	context.place = c.caller
	f.evaluate(context, nil, result)
	context.place = place
	return result
}

func refuseWrite(def *keyDef, c *cell) {
	if c.caller == nil {
		misuse("$%s is worked out whenever it is read, so it cannot be written; use a key", def.name)
	}
	misuse("key %q is read-only here, since %s maps it to $%s; map it to a key", def.name, c.owner.Path(), c.key.name)
}

// roll is where a place keeps the number behind a random Value. It is a cell, so that it is saved as keys are.
type roll struct {
	of   *computation
	cell *cell
	next *roll // of the same place
}

func (r *roll) find(f *computation) *roll {
	for r != nil && r.of != f {
		r = r.next
	}
	return r
}

func (c *Context) rollFor(f *computation) uint64 {
	if r := c.place.rolls.find(f); r != nil {
		return *(*uint64)(c.agent.at(r.cell.location))
	}
	return 0
}

// drawRolls draws afresh for every random Value of a node that is being entered.
func (a *agent) drawRolls(n *node) {
	for _, c := range n.rollCells {
		*(*uint64)(a.at(c.location)) = a.details().random.Uint64()
	}
}
