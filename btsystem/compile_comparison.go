package btsystem

import (
	"math"
	"reflect"
	"slices"

	"github.com/kinome/kinome/internal/base/formula"
	"github.com/kinome/kinome/internal/base/values"
)

// Most conditions compare a key with a constant. The built-in ones say so, and the engine then reads the key itself.

// keyTest is one such comparison, at one place. Every operator and type comes to the same question:
// whether a signed integer that is made of the value's bits lies in a range, which may wrap round.
type keyTest struct {
	at    uint32 // the key's offset in the tick row
	size  uint8  // the key's, in bytes
	flip  int64  // see inOrder
	low   int64
	span  uint64
	place *Place // the condition
}

// number takes a pointer to a value of the key's type.
func (k *keyTest) number(value pointer) int64 {
	switch k.size {
	case 8:
		return inOrder(*(*int64)(value), k.flip)
	case 4:
		return inOrder(int64(*(*int32)(value)), k.flip)
	}
	return int64(*(*int8)(value))
}

func (k *keyTest) passes(number int64) bool { return uint64(number-k.low) <= k.span }

// inOrder flips bits of a negative number. With all but a float's sign, that sorts floats as integers, and leaves NaNs beyond the infinities.
func inOrder(bits, flip int64) int64 { return bits ^ bits>>63&flip }

// interval includes both ends.
type interval struct{ low, high int64 }

// scale is a type's values as integers in order, with those that equal a constant.
type scale struct {
	all, same interval
	flip      int64
}

// scaleOf reports false for a type or a constant that the engine leaves to the condition.
func scaleOf(t reflect.Type, constant reflect.Value) (scale, bool) {
	var integer int64
	var float float64
	switch {
	case constant.CanFloat():
		float = constant.Float()
	case constant.CanInt():
		integer = constant.Int()
	case constant.CanUint():
		integer = int64(constant.Uint())
	case constant.Kind() == reflect.Bool && constant.Bool():
		integer = 1
	}
	switch kind := t.Kind(); {
	case kind == reflect.Float64:
		return floatScale(float, math.MaxInt64, func(f float64) int64 { return int64(math.Float64bits(f)) }), !math.IsNaN(float)
	case kind == reflect.Float32:
		return floatScale(float, math.MaxInt32, func(f float64) int64 { return int64(int32(math.Float32bits(float32(f)))) }), float64(float32(float)) == float
	case t == values.Entity, slices.Contains([]reflect.Kind{reflect.Bool, reflect.Int, reflect.Int8, reflect.Int32, reflect.Int64}, kind):
		return scale{all: interval{math.MinInt64, math.MaxInt64}, same: interval{integer, integer}}, true
	}
	return scale{}, false
}

func floatScale(constant float64, flip int64, bitsOf func(float64) int64) scale {
	at := func(f float64) int64 { return inOrder(bitsOf(f), flip) }
	s := scale{interval{at(math.Inf(-1)), at(math.Inf(1))}, interval{at(constant), at(constant)}, flip}
	if constant == 0 {
		s.same = interval{-1, 0} // there are two zeros
	}
	return s
}

// passing gives the values that stand to the constant in some ways, or false if those are no one range.
func (s scale) passing(ways formula.Relation) (interval, bool) {
	switch ways {
	case formula.Below:
		return interval{s.all.low, s.same.low - 1}, s.same.low > s.all.low
	case formula.Below | formula.Same:
		return interval{s.all.low, s.same.high}, true
	case formula.Same:
		return s.same, true
	case formula.Above | formula.Same:
		return interval{s.same.low, s.all.high}, true
	case formula.Above:
		return interval{s.same.high + 1, s.all.high}, s.same.high < s.all.high
	}
	return interval{}, false
}

// newKeyTest reports false for a comparison that the engine cannot work out.
func newKeyTest(c *cell, comparison formula.Comparison[AnyKey]) (keyTest, bool) {
	ways, isOutside := comparison.Passing, comparison.Passing&formula.Unordered != 0
	if isOutside {
		ways = (formula.Below | formula.Same | formula.Above) &^ ways
	}
	t := comparison.Key.Type()
	s, isOnScale := scaleOf(t, reflect.ValueOf(comparison.Constant))
	in, isRange := s.passing(ways)
	if isOutside {
		in, isRange = interval{in.high + 1, in.low - 1}, isRange && in.high+1 != in.low
	}
	if c == nil || c.location < inTickRow || !isOnScale || !isRange {
		return keyTest{}, false
	}
	return keyTest{at: uint32(c.location - inTickRow), size: uint8(t.Size()), flip: s.flip, low: in.low, span: uint64(in.high - in.low)}, true
}

// comparisons gives what a condition comes to, or nil if it must be asked.
func (p *Place) comparisons() []formula.Comparison[AnyKey] {
	compared, ok := p.impl.(formula.Compared[AnyKey])
	if !ok {
		return nil
	}
	all := compared.Comparisons()
	if len(all) == 1 && all[0].Passing == formula.Passing["!="] && all[0].Constant == 0 {
		if expression := all[0].Key.definition().computed; expression != nil { // is asked whether it is true
			return expression.Comparisons
		}
	}
	return all
}

// linkKeyTests gives a condition its tests, if all of them are of keys that the engine can read.
func (p *Place) linkKeyTests() {
	var tests []keyTest
	for _, comparison := range p.comparisons() {
		test, ok := newKeyTest(p.keys.find(comparison.Key.definition().id), comparison)
		if !ok {
			return
		}
		test.place = p
		tests = append(tests, test)
	}
	if tests != nil {
		p.keyTests = &tests
	}
}

func (p *Place) tests() []keyTest {
	if p.keyTests == nil {
		return nil
	}
	return *p.keyTests
}

// noteThresholds says on a cell which of its changes matter to a place that observes it.
func (c *cell) noteThresholds(p *Place) {
	n := p.node
	// To these, a look is more than a question.
	mindsLooks := n.reconsider != nil || n.restarters != nil ||
		slices.ContainsFunc(n.checks.all, func(other *Place) bool { return other.refused != nil || other.pollInterval > 0 })
	c.anyChangeMatters = c.anyChangeMatters || p.keyTests == nil || mindsLooks
	for _, test := range p.tests() {
		test.place = nil
		if location(test.at) != c.location-inTickRow || slices.Contains(c.thresholds, test) || c.anyChangeMatters {
			continue
		}
		c.thresholds = append(c.thresholds, test)
		c.anyChangeMatters = len(c.thresholds) > maxThresholds
	}
}

// maxThresholds keeps the cost of a write from growing with the tree.
const maxThresholds = 8

// matters reports whether a change from one value to another may alter what any observer says.
func (c *cell) matters(before, after pointer) bool {
	if c.anyChangeMatters || len(c.thresholds) == 0 {
		return c.anyChangeMatters
	}
	from, to := c.thresholds[0].number(before), c.thresholds[0].number(after)
	for i := range c.thresholds {
		if test := &c.thresholds[i]; test.passes(from) != test.passes(to) {
			return true
		}
	}
	return false
}
