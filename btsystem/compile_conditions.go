package btsystem

import "math"

// conditions are some of a node's, in order.
type conditions struct {
	tests []keyTest // what the first ones come to
	rest  []*Place  // from the first that has to be asked
	all   []*Place
}

func newConditions(all []*Place) conditions {
	c := conditions{all: all}
	for i, p := range all {
		tests := p.tests()
		if p.negated {
			tests = opposite(tests)
		}
		if tests == nil {
			c.rest = all[i:]
			break
		}
		c.tests = append(c.tests, tests...)
	}
	return c
}

// opposite gives the test that passes where one fails, or nil if there is none.
func opposite(tests []keyTest) []keyTest {
	if len(tests) != 1 || tests[0].span == math.MaxUint64 {
		return nil
	}
	k := tests[0]
	k.low, k.span = k.low+int64(k.span)+1, ^k.span-1
	return []keyTest{k}
}
