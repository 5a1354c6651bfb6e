package formula

import "cmp"

// Relation is a set of ways in which one value may stand to another.
type Relation uint8

// The relations, in the order that Order counts on.
const (
	Unordered Relation = 1 << iota
	Below
	Above
	Same
)

// Passing gives the relations in which an operator is true.
var Passing = map[string]Relation{
	"<":  Below,
	"<=": Below | Same,
	"==": Same,
	"!=": Below | Above | Unordered,
	">=": Above | Same,
	">":  Above,
}

// Order says how one value stands to another. It compiles to code with no jump to mispredict.
func Order[T cmp.Ordered](left, right T) Relation {
	var atMost, atLeast uint8
	if left <= right {
		atMost = 1
	}
	if left >= right {
		atLeast = 1
	}
	return 1 << (atMost + 2*atLeast)
}

// Comparison is a key set against a constant. The engine can work one out without calling a hook. K is its type of keys.
type Comparison[K any] struct {
	Key     K
	Passing Relation
	// Constant is a bool or a number.
	Constant any
}

// Compared is a condition that passes just if all its comparisons do. It gives none if it is more than that.
type Compared[K any] interface{ Comparisons() []Comparison[K] }
