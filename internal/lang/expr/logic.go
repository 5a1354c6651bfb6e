package expr

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/values"
)

func (c *compiler) prefix(operator token, operand *value) *value {
	if operator.is("-") {
		return c.negative(operator, settled(operand)).madeOf("-", operand)
	}
	if key, ok := bt.As[bool](operand.key); ok {
		return newValue(boolType, func(in input) bool { return !key.Get(in.Context) }).madeOf("not", operand)
	}
	holds := truth(operand)
	return newValue(boolType, func(in input) bool { return !holds(in) }).madeOf("not", operand)
}

func (c *compiler) infix(n *node) *value {
	operator, left := n.token, c.compile(n.parts[0])
	if operator.is("in") && n.parts[1].form == listForm {
		return c.among(operator, left, c.compileAll(n.parts[1].parts))
	}
	right := c.compile(n.parts[1])
	switch {
	case operator.is("and", "or"):
		return connect(operator.text, truth(left), truth(right)).madeOf(operator.text, left, right)
	case operator.is("in"):
		return c.within(operator, left, settled(right))
	case operator.is(comparisons...):
		return c.compare(operator, left, right)
	}
	return c.arithmetic(operator, settled(left), settled(right)).madeOf(operator.text, left, right)
}

func connect(operator string, left, right func(input) bool) *value {
	if operator == "and" {
		return newValue(boolType, func(in input) bool { return left(in) && right(in) })
	}
	return newValue(boolType, func(in input) bool { return left(in) || right(in) })
}

// sameType gives two values one type, or fails.
func (c *compiler) sameType(operator token, left, right *value) (*value, *value) {
	both := c.unify(left, right)
	if both == nil {
		remedy := "compare values of one type"
		if left.kind == durationKind && right.isNumber() || left.isNumber() && right.kind == durationKind {
			remedy = "give the number a unit, as in 2s"
		} else if left.kind == enumKind || right.kind == enumKind {
			remedy = "compare an enum with one of its words"
		}
		fail(operator.Span, remedy, "cannot compare %s, of type %s, with %s, of type %s", c.quote(left.Span), left.typ.Name, c.quote(right.Span), right.typ.Name)
	}
	return roundedLike(both[0], right), roundedLike(both[1], left)
}

// roundedLike rounds a constant as a float32 beside it was rounded, so that 0.1 equals a key that was given 0.1.
func roundedLike(v, other *value) *value {
	if v.constant && other.kind == floatKind && other.typ.Go.Kind() == reflect.Float32 {
		return v.as(newConstant(floatType, float64(float32(constantOf[float64](v)))))
	}
	return v
}

func (c *compiler) compare(operator token, left, right *value) *value {
	left, right = c.sameType(operator, left, right)
	isOrdered := slices.Contains([]kind{intKind, floatKind, durationKind, enumKind, textKind}, left.kind)
	if !isOrdered && !operator.is("==", "!=", "in") {
		fail(operator.Span, "use == or !=", "values of type %s have no order", left.typ.Name)
	}
	var v *value
	switch left.kind {
	case floatKind:
		v = order[float64](operator.text, left, right)
	case textKind:
		v = order[string](operator.text, left, right)
	case boolKind:
		v = equality(operator.text, left, right, same[bool])
	case vectorKind:
		v = equality(operator.text, left, right, same[vector])
	case otherKind:
		v = equality(operator.text, left, right, c.equalAt(operator, left))
	default:
		v = order[int64](operator.text, left, right)
	}
	return v.madeOf(operator.text, left, right)
}

func (c *compiler) equalAt(operator token, v *value) func(a, b pointer) bool {
	_, isList := c.itemType(v.typ)
	if _, isMessage := v.typ.Payload(); isList || isMessage {
		fail(operator.Span, "use len, in or not", "values of type %s cannot be compared", v.typ.Name)
	}
	return values.Of(v.typ.Go).Equal
}

func equality[T any](operator string, left, right *value, equal func(a, b T) bool) *value {
	wanted := operator != "!="
	return apply2(boolType, left, right, func(a, b T) bool { return equal(a, b) == wanted })
}

// order has a closure for each operator, and for a constant on the right, since most conditions are just this.
func order[T cmp.Ordered](operator string, left, right *value) *value {
	a, b := closureOf[T](left), closureOf[T](right)
	if right.constant {
		return newValue(boolType, orderWithConstant(operator, a, b(input{})))
	}
	switch operator {
	case "<":
		return newValue(boolType, func(in input) bool { return a(in) < b(in) })
	case "<=":
		return newValue(boolType, func(in input) bool { return a(in) <= b(in) })
	case ">":
		return newValue(boolType, func(in input) bool { return a(in) > b(in) })
	case ">=":
		return newValue(boolType, func(in input) bool { return a(in) >= b(in) })
	case "!=":
		return newValue(boolType, func(in input) bool { return a(in) != b(in) })
	}
	return newValue(boolType, func(in input) bool { return a(in) == b(in) })
}

func orderWithConstant[T cmp.Ordered](operator string, a func(input) T, b T) func(input) bool {
	switch operator {
	case "<":
		return func(in input) bool { return a(in) < b }
	case "<=":
		return func(in input) bool { return a(in) <= b }
	case ">":
		return func(in input) bool { return a(in) > b }
	case ">=":
		return func(in input) bool { return a(in) >= b }
	case "!=":
		return func(in input) bool { return a(in) != b }
	}
	return func(in input) bool { return a(in) == b }
}

// among is in, before a list that is written out.
func (c *compiler) among(operator token, wanted *value, items []*value) *value {
	parts := []*value{wanted}
	var matches []func(input) bool
	for _, item := range items {
		match := c.compare(operator, wanted, item)
		matches, parts = append(matches, closureOf[bool](match)), append(parts, match.parts[1])
		if wanted.kind == wordKind {
			parts[0] = match.parts[0]
		}
	}
	settled(parts[0])
	return newValue(boolType, func(in input) bool {
		return slices.ContainsFunc(matches, func(match func(input) bool) bool { return match(in) })
	}).madeOf("in", parts...)
}

// within is in, before a list or a text.
func (c *compiler) within(operator token, wanted, whole *value) *value {
	if whole.kind == textKind {
		wanted = c.convert(wanted, textType, "in, before a text,")
		return apply2(boolType, whole, wanted, strings.Contains).madeOf("in", wanted, whole)
	}
	items := c.list(whole, "in")
	// The item that is being looked at takes the place of it, so the wanted value is worked out first.
	item := load(items.item, placeOfIt)
	item.Span = whole.Span
	wanted, item = c.sameType(operator, wanted, item)
	var v *value
	switch item.kind {
	case boolKind:
		v = search(items, wanted, item, same[bool])
	case floatKind:
		v = search(items, wanted, item, same[float64])
	case textKind:
		v = search(items, wanted, item, same[string])
	case vectorKind:
		v = search(items, wanted, item, same[vector])
	case entityKind:
		v = search(items, wanted, item, func(a, b int64) bool { return a == b && donburi.Entity(a) != donburi.Null })
	case otherKind:
		v = search(items, wanted, item, c.equalAt(operator, item))
	default:
		v = search(items, wanted, item, same[int64])
	}
	return v.madeOf("in", wanted, whole)
}

func same[T comparable](a, b T) bool { return a == b }

func search[T any](items list, wanted, item *value, equal func(a, b T) bool) *value {
	find, read := closureOf[T](wanted), closureOf[T](item)
	return newValue(boolType, func(in input) bool {
		sought := find(in)
		first, count := items.view(in)
		for i := range count {
			in.It = items.at(first, i)
			if equal(sought, read(in)) {
				return true
			}
		}
		return false
	})
}
