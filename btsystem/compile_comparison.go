package btsystem

import (
	"reflect"
	"slices"

	"github.com/kinome/kinome/internal/base/formula"
	"github.com/kinome/kinome/internal/base/values"
)

// Most conditions compare a key with a constant. The built-in ones say so, and the engine then reads the key itself.

// keyTest is one such comparison, at one place.
type keyTest struct {
	at      uint32       // the key's offset in the tick row
	kind    reflect.Kind // one of those in testedKind
	passing formula.Relation
	integer int64    // the constant, unless the key holds floats
	float   float64  // the constant, if it does
	next    *keyTest // of the same condition
}

// passes takes a pointer to a value of the key's type.
func (k *keyTest) passes(value pointer) bool {
	var relation formula.Relation
	switch k.kind {
	case reflect.Int64:
		relation = formula.Order(*(*int64)(value), k.integer)
	case reflect.Float64:
		relation = formula.Order(*(*float64)(value), k.float)
	case reflect.Bool:
		relation = formula.Order(int64(*(*uint8)(value)), k.integer)
	case reflect.Int32:
		relation = formula.Order(int64(*(*int32)(value)), k.integer)
	default:
		relation = formula.Order(float64(*(*float32)(value)), k.float)
	}
	return relation&k.passing != 0
}

func testedKind(t reflect.Type) (kind reflect.Kind, ok bool) {
	switch kind = t.Kind(); {
	case t == values.Entity, kind == reflect.Int && t.Size() == 8:
		return reflect.Int64, true
	case kind == reflect.Int:
		return reflect.Int32, true
	}
	return kind, slices.Contains([]reflect.Kind{reflect.Int64, reflect.Float64, reflect.Bool, reflect.Int32, reflect.Float32}, kind)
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
	var first *keyTest
	for _, comparison := range slices.Backward(p.comparisons()) {
		c := p.keys.find(comparison.Key.definition().id)
		kind, isTested := testedKind(comparison.Key.Type())
		if c == nil || c.location < inTickRow || !isTested {
			return
		}
		test := &keyTest{at: uint32(c.location - inTickRow), kind: kind, passing: comparison.Passing, next: first}
		switch constant := reflect.ValueOf(comparison.Constant); {
		case constant.CanFloat():
			test.float = constant.Float()
		case constant.CanInt():
			test.integer = constant.Int()
		case constant.CanUint():
			test.integer = int64(constant.Uint())
		case constant.Bool():
			test.integer = 1
		}
		first = test
	}
	p.keyTests = first
}

// noteThresholds says on a cell which of its changes matter to a place that observes it.
func (c *cell) noteThresholds(p *Place) {
	n := p.node
	// To these, a look is more than a question.
	mindsLooks := n.reconsider != nil || n.restarters != nil ||
		slices.ContainsFunc(n.checks, func(other *Place) bool { return other.refused != nil || other.pollInterval > 0 })
	c.anyChangeMatters = c.anyChangeMatters || p.keyTests == nil || mindsLooks
	for linked := p.keyTests; linked != nil; linked = linked.next {
		test := *linked
		test.next = nil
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
	if c.anyChangeMatters {
		return true
	}
	for i := range c.thresholds {
		if test := &c.thresholds[i]; test.passes(before) != test.passes(after) {
			return true
		}
	}
	return false
}
