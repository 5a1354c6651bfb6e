package expr

import (
	"maps"
	"slices"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/values"
	"github.com/kinome/kinome/internal/lang/catalogue"
)

// settled reports a word that stands where nothing tells its enum.
func settled(v *value) *value {
	if v.kind == wordKind {
		return v.settle(catalogue.KeyType{})
	}
	return v
}

// convert gives a value the wanted type, or fails. what names the place where it is wanted.
func (c *compiler) convert(v *value, want catalogue.KeyType, what string) *value {
	converted := c.tryConvert(v, want)
	if converted == nil {
		fail(v.Span, conversionRemedy(v.kind, want), "%s needs type %s, but %s has type %s", what, want.Name, c.quote(v.Span), v.typ.Name)
	}
	return converted
}

func conversionRemedy(have kind, want catalogue.KeyType) string {
	switch wanted, isNumber := kindOf(want), have == intKind || have == floatKind; {
	case wanted == intKind && have == floatKind:
		return "make it an int with floor, ceil or round"
	case wanted == durationKind && isNumber:
		return "give it a unit, as in 2s or Count * 1s"
	case have == durationKind && (wanted == intKind || wanted == floatKind):
		return "divide it by 1s to get seconds"
	case wanted == boolKind:
		return "compare it with something"
	case wanted == vectorKind && have == entityKind:
		return "write position(…) round it"
	case wanted == textKind && have != otherKind:
		return "add it to a text, as in '' + Count"
	}
	return "use a value of that type"
}

// tryConvert gives nil if the value cannot become one of the wanted type unasked.
func (c *compiler) tryConvert(v *value, want catalogue.KeyType) *value {
	wanted := kindOf(want)
	if wanted == enumKind && v.key != nil && slices.Contains(want.Enum.Words, v.word) {
		c.ambiguous(v.Span, v.word)
	}
	switch {
	case v.kind == wordKind:
		return v.as(v.settle(want))
	case v.kind == wanted && (wanted != enumKind && wanted != otherKind || !want.Differs(v.typ)):
		same := *v
		same.typ = want
		return &same
	case v.kind == intKind && wanted == floatKind:
		return v.as(newValue(want, toFloat(v)))
	case v.constant:
		if converted := c.constantAs(v, want); converted != nil {
			return v.as(converted)
		}
	}
	return nil
}

func toFloat(v *value) func(input) float64 {
	if key, ok := bt.As[int](v.key); ok {
		return func(in input) float64 { return float64(key.Get(in.Context)) }
	}
	whole := closureOf[int64](v)
	return func(in input) float64 { return float64(whole(in)) }
}

// constantAs serves the literals that belong to several types: 0, none, and an enum's word in quotes.
func (c *compiler) constantAs(v *value, want catalogue.KeyType) *value {
	switch wanted := kindOf(want); {
	case wanted == durationKind && v.isNumber() && !truth(v)(input{}):
		return newConstant[int64](want, 0)
	case want.Go == catalogue.TreeType && v.kind == entityKind:
		return newConstant(want, zeroOf(want))
	case wanted == enumKind:
		word := excerpt(c.text, v.Span) // such as none, which is reserved
		if v.kind == textKind {
			word = constantOf[string](v)
		}
		if rank := slices.Index(want.Enum.Words, word); rank >= 0 {
			return newConstant(want, int64(rank))
		}
	}
	return nil
}

// unify converts values to the type of one of them, or gives nil. A number's own size does not count.
func (c *compiler) unify(all ...*value) []*value {
	tried := false
	for _, candidate := range all {
		if candidate.kind == wordKind {
			continue
		}
		tried = true
		if hasOtherEnum(all, candidate) {
			continue
		}
		unified := make([]*value, len(all))
		for i, v := range all {
			unified[i] = c.tryConvert(v, plain(candidate))
		}
		if !slices.Contains(unified, nil) {
			return unified
		}
	}
	if !tried {
		return c.asOneEnum(all)
	}
	return nil
}

// asOneEnum settles words that stand alone, as in calm < angry. It fails unless just one enum among the keys has them all.
func (c *compiler) asOneEnum(words []*value) []*value {
	fitting := map[string][]*value{}
	for _, t := range c.Keys {
		if t = t.Innermost(); t.Enum == nil || fitting[t.Name] != nil {
			continue
		}
		_ = catch(func() { // a word that it lacks leaves the enum out
			var converted []*value
			for _, word := range words {
				converted = append(converted, word.as(word.settle(t)))
			}
			fitting[t.Name] = converted
		})
	}
	if len(fitting) != 1 {
		settled(words[0])
	}
	return slices.Collect(maps.Values(fitting))[0]
}

// hasOtherEnum is true if the candidate is no enum and another value is, which then is the one to give words their type.
func hasOtherEnum(all []*value, candidate *value) bool {
	return candidate.kind != enumKind && slices.ContainsFunc(all, func(v *value) bool { return v.kind == enumKind })
}

// plain gives the type that results of a value's kind have.
func plain(v *value) catalogue.KeyType {
	switch v.kind {
	case boolKind:
		return boolType
	case intKind:
		return intType
	case floatKind:
		return floatType
	case textKind:
		return textType
	}
	return v.typ
}

// truth takes any value as IsSet does.
func truth(v *value) func(input) bool {
	v = settled(v)
	if v.isSet != nil {
		return v.isSet
	}
	switch v.kind {
	case boolKind:
		return closureOf[bool](v)
	case floatKind:
		return differsFrom(v, 0.0)
	case textKind:
		return differsFrom(v, "")
	case vectorKind:
		return differsFrom(v, vector{})
	case enumKind:
		return differsFrom(v, int64(v.typ.Enum.Rank("")))
	case entityKind:
		if !v.constant {
			entity := closureOf[int64](v)
			return func(in input) bool { return in.Context.World().Valid(donburi.Entity(entity(in))) }
		}
	case otherKind:
		held, address := values.Of(v.typ.Go), closureOf[pointer](v)
		return func(in input) bool { return held.IsSet(address(in)) }
	}
	return differsFrom(v, int64(0))
}

func differsFrom[T comparable](v *value, zero T) func(input) bool {
	closure := closureOf[T](v)
	return func(in input) bool { return closure(in) != zero }
}
