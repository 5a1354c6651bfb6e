package expr

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// builtin is one of the language's own functions.
type builtin struct {
	name string
	// parameters end with … if the last may be repeated.
	parameters, help string
	compile          func(c *call) *value
	// readsWorld is true if its result does not follow from its arguments.
	readsWorld bool
}

var builtins = []builtin{
	{"min", "a, b, …", "The least of some numbers or durations.", (*call).least, false},
	{"max", "a, b, …", "The greatest of some numbers or durations.", (*call).greatest, false},
	{"abs", "x", "A number or a duration without its sign.", (*call).abs, false},
	{"clamp", "x, low, high", "x, kept between low and high.", (*call).clamp, false},
	{"floor", "x", "The int at or below x.", rounding(math.Floor), false},
	{"ceil", "x", "The int at or above x.", rounding(math.Ceil), false},
	{"round", "x", "The nearest int. Halves go away from zero.", rounding(math.Round), false},
	{"sqrt", "x", "The square root, or 0 below zero.", (*call).sqrt, false},
	{"lerp", "a, b, t", "a when t is 0, and b when it is 1.", (*call).lerp, false},
	{"remap", "x, a, b, c, d", "Takes x from a…b to c…d, and stays within that.", (*call).remap, false},
	{"if", "condition, a, b", "a if the condition holds, and otherwise b.", (*call).choose, false},
	{"len", "list", "The number of items in a list, or of characters in a text.", (*call).len, false},
	{"vec", "x, y", "A vec2.", (*call).vec, false},
	{"length", "v", "The length of a vec2.", (*call).length, false},
	{"position", "entity", "Where an entity is.", (*call).position, true},
	{"distance", "a, b", "The distance between two points or entities.", (*call).distance, true},
	{"since", "Key", "The time since a Timestamp.", (*call).since, true},
	{"random", "low, high", "A number or a duration that is drawn when the node is entered.", (*call).random, true},
}

// call is a call that is being compiled.
type call struct {
	*compiler
	name      token
	arguments []*value
}

func (c *compiler) call(n *node) *value {
	k := &call{c, n.token, c.compileAll(n.parts)}
	if game := c.Registry.Function(n.token.text); game != nil {
		return k.game(game)
	}
	at := slices.IndexFunc(builtins, func(b builtin) bool { return b.name == n.token.text })
	if at < 0 {
		k.unknown()
	}
	b := builtins[at]
	k.checkCount(strings.Split(b.parameters, ", "))
	v := b.compile(k)
	if b.readsWorld || v.kind == wordKind {
		return v
	}
	return v.madeOf(b.name, k.arguments...)
}

func (k *call) unknown() {
	names := k.Registry.FunctionNames()
	for _, b := range builtins {
		names = append(names, b.name)
	}
	remedy := "register it with treefile.AddFunction1 or the like; without the game, pass --catalogue FILE or declare it under `functions`"
	if nearest, ok := document.Nearest(k.name.text, names); ok {
		remedy = "did you mean " + document.Quote(nearest) + "?"
	}
	fail(k.name.Span, remedy, "unknown function %s", document.Quote(k.name.text))
}

func (k *call) checkCount(parameters []string) {
	given, wanted := len(k.arguments), len(parameters)
	if given == wanted || slices.Contains(parameters, "…") && given >= wanted-1 {
		return
	}
	fail(k.name.Span, fmt.Sprintf("write %s(%s)", k.name.text, strings.Join(parameters, ", ")), "%s has the wrong number of arguments: %d", k.name.text, given)
}

// argument converts one argument.
func (k *call) argument(i int, want catalogue.KeyType) *value {
	k.arguments[i] = k.convert(k.arguments[i], want, fmt.Sprintf("argument %d of %s", i+1, k.name.text))
	return k.arguments[i]
}

// alike gives some arguments one type, which must be of one of the kinds, if any are given.
func (k *call) alike(arguments []*value, kinds ...kind) []*value {
	unified := k.unify(arguments...)
	if unified == nil {
		var types []string
		for _, v := range arguments {
			types = append(types, v.typ.Name)
		}
		fail(k.name.Span, "give them one type; a duration needs its unit, as in 2s", "%s cannot mix the types %s", k.name.text, strings.Join(types, " and "))
	}
	if len(kinds) > 0 && !slices.Contains(kinds, unified[0].kind) {
		fail(arguments[0].Span, "give it numbers or durations", "%s does not take %s, of type %s", k.name.text, k.quote(arguments[0].Span), unified[0].typ.Name)
	}
	copy(arguments, unified)
	return arguments
}

// amounts is alike for numbers and durations.
func (k *call) amounts(arguments []*value) []*value {
	return k.alike(arguments, intKind, floatKind, durationKind)
}

func (k *call) least() *value {
	return k.reduce(func(a, b int64) int64 { return min(a, b) }, func(a, b float64) float64 { return min(a, b) })
}

func (k *call) greatest() *value {
	return k.reduce(func(a, b int64) int64 { return max(a, b) }, func(a, b float64) float64 { return max(a, b) })
}

func (k *call) reduce(ofInts func(a, b int64) int64, ofFloats func(a, b float64) float64) *value {
	all := k.amounts(k.arguments)
	v := all[0]
	for _, next := range all[1:] {
		if v.kind == floatKind {
			v = apply2(v.typ, v, next, ofFloats)
		} else {
			v = apply2(v.typ, v, next, ofInts)
		}
	}
	return v
}

func (k *call) abs() *value {
	x := k.amounts(k.arguments)[0]
	if x.kind == floatKind {
		return apply1(x.typ, x, math.Abs)
	}
	return apply1(x.typ, x, absInt)
}

func (k *call) clamp() *value {
	all := k.amounts(k.arguments)
	if all[0].kind == floatKind {
		return apply3(floatType, all[0], all[1], all[2], clamp[float64])
	}
	return apply3(all[0].typ, all[0], all[1], all[2], clamp[int64])
}

func rounding(round func(float64) float64) func(*call) *value {
	return func(k *call) *value {
		if x := k.arguments[0]; x.kind == intKind {
			return newValue(intType, closureOf[int64](x)) // a float would lose the last digits of a big one
		}
		return apply1(intType, k.argument(0, floatType), func(x float64) int64 { return toInt(round(x)) })
	}
}

func (k *call) sqrt() *value { return apply1(floatType, k.argument(0, floatType), squareRoot) }

func (k *call) lerp() *value { return k.between(k.arguments[:2], k.argument(2, floatType), lerp) }

// between goes a fraction t of the way from one number, duration or vec2 to another.
func (k *call) between(ends []*value, t *value, mix func(a, b, t float64) float64) *value {
	ends = k.alike(ends, intKind, floatKind, durationKind, vectorKind)
	switch ends[0].kind {
	case vectorKind:
		return apply3(vectorType, ends[0], ends[1], t, func(a, b vector, t float64) vector {
			return vector{X: mix(a.X, b.X, t), Y: mix(a.Y, b.Y, t)}
		})
	case durationKind:
		return apply3(durationType, ends[0], ends[1], t, func(a, b int64, t float64) int64 { return toDuration(mix(float64(a), float64(b), t)) })
	}
	return apply3(floatType, k.float(ends[0]), k.float(ends[1]), t, mix)
}

func (k *call) remap() *value {
	var from [3]*value
	for i, v := range k.amounts(k.arguments[:3]) {
		from[i] = v
		if v.kind != floatKind {
			from[i] = newValue(floatType, toFloat(v))
		}
	}
	return k.between(k.arguments[3:], apply3(floatType, from[0], from[1], from[2], fraction), lerpWithin)
}

// choose is the function if.
func (k *call) choose() *value {
	holds, branches := truth(k.arguments[0]), k.arguments[1:]
	if branches[0].kind == wordKind && branches[1].kind == wordKind {
		return &value{kind: wordKind, settle: func(want catalogue.KeyType) *value {
			a, b := branches[0].settle(want), branches[1].settle(want)
			return either[int64](holds, a, b)
		}}
	}
	branches = k.alike(branches)
	switch a, b := branches[0], branches[1]; a.closure.(type) {
	case func(input) bool:
		return either[bool](holds, a, b)
	case func(input) int64:
		return either[int64](holds, a, b)
	case func(input) float64:
		return either[float64](holds, a, b)
	case func(input) string:
		return either[string](holds, a, b)
	case func(input) vector:
		return either[vector](holds, a, b)
	default:
		return either[pointer](holds, a, b)
	}
}

func either[T any](holds func(input) bool, a, b *value) *value {
	first, second := closureOf[T](a), closureOf[T](b)
	return newValue(a.typ, func(in input) T {
		if holds(in) {
			return first(in)
		}
		return second(in)
	})
}

func (k *call) len() *value {
	v := settled(k.arguments[0])
	if v.kind == textKind {
		return apply1(intType, v, func(text string) int64 { return int64(utf8.RuneCountInString(text)) })
	}
	items := k.list(v, "len")
	return newValue(intType, func(in input) int64 {
		_, count := items.view(in)
		return int64(count)
	})
}

func (k *call) vec() *value {
	return apply2(vectorType, k.argument(0, floatType), k.argument(1, floatType), func(x, y float64) vector { return vector{X: x, Y: y} })
}

func (k *call) length() *value { return apply1(floatType, k.argument(0, vectorType), length) }
