package expr

import (
	"math"
	"slices"
	"strings"
)

func (c *compiler) negative(operator token, v *value) *value {
	switch v.kind {
	case intKind, durationKind:
		return apply1(plain(v), v, func(a int64) int64 { return subtractInts(0, a) })
	case floatKind:
		return apply1(floatType, v, func(a float64) float64 { return -a })
	case vectorKind:
		return apply1(vectorType, v, func(a vector) vector { return vector{X: -a.X, Y: -a.Y} })
	}
	fail(operator.Span, "for the opposite of a condition, write not", "%s has type %s, which has no negative", c.quote(v.Span), v.typ.Name)
	return nil
}

func (c *compiler) arithmetic(operator token, left, right *value) *value {
	sign := operator.text
	scales := func(v *value) bool { return v.kind == durationKind || v.kind == vectorKind }
	if sign == "*" && left.isNumber() && scales(right) {
		left, right = right, left
	}
	var v *value
	switch {
	case sign == "+" && (left.kind == textKind || right.kind == textKind):
		v = c.join(left, right)
	case operator.is("*", "/") && scales(left) && right.isNumber():
		v = c.scaled(sign, left, right)
	case sign == "/" && left.isNumber() && right.isNumber():
		v = floatArithmetic(sign, c.float(left), c.float(right))
	case operator.is("+", "-") || left.isNumber() == right.isNumber():
		if both := c.unify(left, right); both != nil {
			v = arithmeticOfOneKind(sign, both[0], both[1])
		}
	}
	if v == nil {
		fail(operator.Span, arithmeticRemedy(sign, left, right), "%s does not take %s, of type %s, and %s, of type %s",
			sign, c.quote(left.Span), left.typ.Name, c.quote(right.Span), right.typ.Name)
	}
	return v
}

func (c *compiler) float(v *value) *value { return c.tryConvert(v, floatType) }

func arithmeticRemedy(sign string, left, right *value) string {
	either := func(k kind) bool { return left.kind == k || right.kind == k }
	switch {
	case sign == "%":
		return "it takes two ints; floor, ceil and round give one"
	case either(durationKind) && (sign == "+" || sign == "-"):
		return "give the number a unit, as in 2s or Count * 1s"
	case either(durationKind):
		return "divide a duration by 1s to get seconds"
	case either(boolKind):
		return "if(Flag, 1, 0) makes a number of a bool"
	case either(entityKind):
		return "position(entity) gives a vec2"
	case either(vectorKind):
		return "a vec2 adds to a vec2, and scales by a number; .x and .y are floats"
	}
	return "use numbers"
}

// arithmeticOfOneKind gives nil if the kind lacks the operator.
func arithmeticOfOneKind(sign string, left, right *value) *value {
	switch {
	case left.kind == intKind:
		return intArithmetic(sign, left, right, math.MinInt64)
	case left.kind == floatKind && sign != "%":
		return floatArithmetic(sign, left, right)
	case left.kind == durationKind && (sign == "+" || sign == "-"):
		return intArithmetic(sign, left, right, -never)
	case left.kind == durationKind && sign == "/":
		return apply2(floatType, left, right, func(a, b int64) float64 { return divide(float64(a), float64(b)) })
	case left.kind == vectorKind && sign == "+":
		return apply2(vectorType, left, right, vector.Add)
	case left.kind == vectorKind && sign == "-":
		return apply2(vectorType, left, right, vector.Sub)
	}
	return nil
}

// intArithmetic is for ints and durations, which differ in how low they go. Its result has the type of left.
func intArithmetic(sign string, left, right *value, least int64) *value {
	t, a, b := plain(left), closureOf[int64](left), closureOf[int64](right)
	switch sign {
	case "+":
		return newValue(t, func(in input) int64 { return max(addInts(a(in), b(in)), least) })
	case "-":
		return newValue(t, func(in input) int64 { return max(subtractInts(a(in), b(in)), least) })
	case "*":
		return newValue(t, func(in input) int64 { return max(multiplyInts(a(in), b(in)), least) })
	}
	return apply2(t, left, right, modulo)
}

func floatArithmetic(sign string, left, right *value) *value {
	a, b := closureOf[float64](left), closureOf[float64](right)
	switch sign {
	case "+":
		return newValue(floatType, func(in input) float64 { return a(in) + b(in) })
	case "-":
		return newValue(floatType, func(in input) float64 { return a(in) - b(in) })
	case "*":
		return newValue(floatType, func(in input) float64 { return float64(a(in) * b(in)) })
	}
	return newValue(floatType, func(in input) float64 { return divide(a(in), b(in)) })
}

// scaled multiplies or divides a duration or a vec2 by a number.
func (c *compiler) scaled(sign string, v, by *value) *value {
	switch multiplies := sign == "*"; {
	case v.kind == vectorKind && multiplies:
		return apply2(vectorType, v, c.float(by), scale)
	case v.kind == vectorKind:
		return apply2(vectorType, v, c.float(by), func(a vector, b float64) vector { return vector{X: divide(a.X, b), Y: divide(a.Y, b)} })
	case by.kind == intKind && multiplies:
		return intArithmetic(sign, v, by, -never)
	case by.kind == intKind:
		return apply2(durationType, v, by, divideInts)
	case multiplies:
		return apply2(durationType, v, by, func(a int64, b float64) int64 { return toDuration(float64(float64(a) * b)) })
	}
	return apply2(durationType, v, by, func(a int64, b float64) int64 { return toDuration(divide(float64(a), b)) })
}

// join builds a text. It gives nil if either side cannot be written out.
func (c *compiler) join(left, right *value) *value {
	if slices.Contains([]kind{left.kind, right.kind}, otherKind) {
		return nil
	}
	a, b := writer(left), writer(right)
	return newValue(textType, func(in input) string {
		text := a(in) + b(in)
		if len(text) > maxText {
			return strings.ToValidUTF8(text[:maxText], "")
		}
		return text
	})
}
