package expr

import (
	"math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
)

// This file has the functions whose results do not follow from their arguments.

// locator finds a point or an entity, and reports whether it has a position.
func (k *call) locator(i int) func(input) (vector, bool) {
	if k.arguments[i].kind == vectorKind {
		point := closureOf[vector](k.arguments[i])
		return func(in input) (vector, bool) { return point(in), true }
	}
	k.polled = true
	find, space := entryOf(k.argument(i, entityType)), k.Registry.Space()
	return func(in input) (vector, bool) {
		if entry := find(in); entry != nil {
			return space.Position(entry)
		}
		return vector{}, false
	}
}

func (k *call) position() *value {
	locate := k.locator(0)
	return newValue(vectorType, func(in input) vector {
		if at, ok := locate(in); ok {
			return at
		}
		return vector{}
	})
}

// distance is infinite to what has no position, so that nothing absent is ever near.
func (k *call) distance() *value {
	from, to := k.locator(0), k.locator(1)
	return newValue(floatType, func(in input) float64 {
		a, foundA := from(in)
		b, foundB := to(in)
		if !foundA || !foundB {
			return math.Inf(1)
		}
		return length(b.Sub(a))
	})
}

func (k *call) since() *value {
	k.polled = true
	stamp := closureOf[int64](k.argument(0, durationType))
	return newValue(durationType, func(in input) int64 { return subtractInts(int64(in.Context.Now()), stamp(in)) })
}

func (k *call) random() *value {
	if k.NoRandom {
		fail(k.name.Span, "write it to a key with SetKey first, or use Chance", "random cannot stand in a condition or a score, which must give the same answer when asked again")
	}
	k.randoms++
	ends, number := k.amounts(k.arguments), k.randoms
	if ends[0].kind == floatKind {
		return drawn(ends, number, floatBetween)
	}
	return drawn(ends, number, intBetween)
}

func drawn[T any](ends []*value, number int, between func(random uint64, a, b T) T) *value {
	low, high := closureOf[T](ends[0]), closureOf[T](ends[1])
	return newValue(ends[0].typ, func(in input) T { return between(draw(in.Roll, number), low(in), high(in)) })
}

// game calls one of the game's functions. Without the game its result is zero.
func (k *call) game(f *catalogue.Function) *value {
	parameters, result := k.Registry.Signature(f)
	k.checkCount(catalogue.TypeNames(parameters))
	k.polled = true
	arguments := make([]catalogue.Argument, len(parameters))
	for i, t := range parameters {
		arguments[i] = store(k.argument(i, t))
	}
	return loadResult(result, func(in input, into pointer) {
		if f.Call != nil {
			f.Call(in, arguments, into)
		}
	})
}

// CanBeResult reports whether a game's function may give a type.
func CanBeResult(t catalogue.KeyType) bool { return loadResult(t, nil) != nil }

// The remedies for a function's result that is of another type, and for an unknown component.
const (
	ResultRemedy    = "have it give a bool, a number, a text, a duration, an entity, a vec2 or an enum"
	ComponentRemedy = "register it with Registry.AddComponent; without the game, pass --catalogue FILE or declare it under `components`"
)

// Field is a compiled expression that names a place in a component.
type Field struct {
	Expression
	// Locate gives the field's address, and reports whether the entity has the component.
	// Without the game, every entity has it, and the address is nil.
	Locate func(c *bt.Context) (address pointer, found bool)
}

// CompileField is [Compile] for what is to be written.
func CompileField(text string, env Env) (f Field, mistake *Error) {
	c := &compiler{Env: env, text: text}
	mistake = catch(func() {
		v := settled(c.compile(parse(text)))
		if v.owner == nil {
			fail(v.Span, "write one such as self.Body.Speed; SetKey writes keys", "%s is no part of a component", c.quote(v.Span))
		}
		f.Expression = c.finish(v)
		f.Locate = func(context *bt.Context) (pointer, bool) {
			in := input{Context: context}
			if v.owner.component.StandsIn {
				return nil, v.owner.entry(in) != nil
			}
			address := v.place.address(in)
			return address, address != nil
		}
	})
	return f, mistake
}
