package model

import (
	"cmp"
	"math"
	"slices"
)

// CondOp says what a condition tests.
type CondOp uint8

// The tests.
const (
	True     CondOp = iota // always holds
	IsSet                  // Value is neither false, 0 nor empty
	AllOf                  // all of Of hold
	AnyOf                  // one of Of holds
	Chance                 // holds with the probability Value
	Declared               // a game's condition: Use
)

// Cond is a test with no side effects. It is never changed once made.
type Cond struct {
	Op            CondOp
	Negated       bool
	Name, Comment string
	Value         Value
	Of            []*Cond
	Use           Use
}

// Truth is a constant condition.
func Truth(holds bool) *Cond { return &Cond{Negated: !holds} }

// Is reports whether c is that constant.
func (c *Cond) Is(holds bool) bool { return c.Op == True && c.Negated != holds }

// Holds tests a value for being neither false, 0 nor empty.
func Holds(v Value) *Cond {
	switch {
	case !v.IsConstant():
		return &Cond{Op: IsSet, Value: v}
	case v.Type == StringType:
		return Truth(v.Text != "")
	}
	return Truth(!v.IsZero())
}

// IsRelation reports whether Comparison takes the operator.
func IsRelation(operator string) bool {
	return slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, operator)
}

// Comparison compares two values.
func Comparison(left Value, relation string, right Value) *Cond {
	if !left.IsConstant() || !right.IsConstant() {
		return Holds(Apply(relation, left, right))
	}
	order := cmp.Compare(left.Text, right.Text)
	a, leftIsNumber := left.Float()
	b, rightIsNumber := right.Float()
	if leftIsNumber && rightIsNumber && (left.Type != StringType || right.Type != StringType) {
		order = cmp.Compare(a, b)
		if math.Abs(a-b) <= Epsilon {
			order = 0
		}
	}
	holding := [][]string{{"<", "<=", "!="}, {"==", "<=", ">="}, {">", ">=", "!="}}
	return Truth(slices.Contains(holding[order+1], relation))
}

// Not negates a condition.
func Not(c *Cond) *Cond {
	negated := *c
	negated.Negated = !c.Negated
	return &negated
}

// And holds if all do.
func And(conds ...*Cond) *Cond { return join(AllOf, true, conds) }

// Or holds if any does.
func Or(conds ...*Cond) *Cond { return join(AnyOf, false, conds) }

func join(op CondOp, neutral bool, conds []*Cond) *Cond {
	var parts []*Cond
	for _, c := range conds {
		switch {
		case c.Is(!neutral):
			return c
		case !c.Is(neutral):
			parts = append(parts, c.Parts(op)...)
		}
	}
	switch len(parts) {
	case 0:
		return Truth(neutral)
	case 1:
		return parts[0]
	}
	return &Cond{Op: op, Of: parts}
}

// Parts gives what c joins with op, or else c alone. A long list stays whole, since each part may become a decorator.
func (c *Cond) Parts(op CondOp) []*Cond {
	const most = 16
	if c.Op == op && len(c.Of) <= most && !c.Negated && c.Name == "" && c.Comment == "" {
		return c.Of
	}
	return []*Cond{c}
}

// Titled gives a copy of c a name and a comment, and keeps those that it has.
func (c *Cond) Titled(name, comment string) *Cond {
	if name == "" && comment == "" {
		return c
	}
	titled := *c
	if c.Name != "" || c.Comment != "" {
		titled = Cond{Op: AllOf, Of: []*Cond{c}}
	}
	titled.Name, titled.Comment = name, comment
	return &titled
}

// Walk visits c and all that it joins.
func (c *Cond) Walk(visit func(*Cond)) {
	visit(c)
	for _, part := range c.Of {
		part.Walk(visit)
	}
}
