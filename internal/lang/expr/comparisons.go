package expr

import (
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/formula"
)

type comparison = formula.Comparison[bt.AnyKey]

// comparisonsOf gives the comparisons of keys with constants that a condition joins with and. It gives nil for any other.
func comparisonsOf(v *value) []comparison {
	passing, compares := formula.Passing[v.operator]
	switch {
	case v.key != nil:
		return withZero(v, "!=")
	case v.operator == "not":
		return withZero(v.parts[0], "==")
	case v.operator == "and":
		if left, right := comparisonsOf(v.parts[0]), comparisonsOf(v.parts[1]); left != nil && right != nil {
			return append(left, right...)
		}
	case compares && v.parts[0].key != nil && v.parts[1].constant:
		switch key := v.parts[0]; key.kind {
		case intKind, durationKind, entityKind:
			return []comparison{{Key: key.key, Passing: passing, Constant: constantOf[int64](v.parts[1])}}
		case floatKind:
			return []comparison{{Key: key.key, Passing: passing, Constant: constantOf[float64](v.parts[1])}}
		}
	}
	return nil
}

// withZero is for the keys that count as true just if they are not zero.
func withZero(v *value, operator string) []comparison {
	if v.key == nil || v.typ.Go != boolType.Go && v.typ.Go != entityType.Go {
		return nil
	}
	return []comparison{{Key: v.key, Passing: formula.Passing[operator], Constant: 0}}
}
