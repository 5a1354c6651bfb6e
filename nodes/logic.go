package nodes

import (
	"errors"
	"fmt"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// And is a condition that passes when all of its conditions do. It observes all
// their keys. The conditions of And, [Or], [Not], [Check] and [While] must be
// ones without memory, such as [IsSet], [Compare] and [bt.If].
func And(conditions ...bt.Decorator) bt.Decorator {
	return bt.NewDecorator(and{Conditions: slices.Clone(conditions)})
}

// Or is a condition that passes when one of its conditions does. It observes all their keys.
func Or(conditions ...bt.Decorator) bt.Decorator {
	return bt.NewDecorator(or{Conditions: slices.Clone(conditions)})
}

// Not is a condition that passes when another fails. It observes that one's keys.
// It is the type Not of files; Go code can also write [bt.Decorator.Not].
func Not(condition bt.Decorator) bt.Decorator { return bt.NewDecorator(not{Condition: condition}) }

// Check is a task that succeeds at once if a condition passes, and otherwise fails.
func Check(condition bt.Decorator) bt.Node { return bt.NewTask(check{Condition: condition}) }

// While is a decorator that repeats its node, whatever the result, as long as
// a condition holds, and passes the last result on. It refuses the node if the
// condition fails at the start. With [bt.Self] it also cuts a round short.
func While(condition bt.Decorator) bt.Decorator {
	return bt.NewDecorator(while{Condition: condition})
}

// nested is embedded by the nodes that are made of conditions.
type nested struct {
	eventDriven
	conditions []bt.Condition
}

func (n *nested) compile(k *bt.Compiler, conditions ...bt.Decorator) error {
	if len(conditions) == 0 {
		return errors.New("it has no conditions; give it at least one")
	}
	n.conditions = make([]bt.Condition, len(conditions))
	for i, d := range conditions {
		n.conditions[i] = k.Condition(d)
	}
	return nil
}

// some reports whether any of the conditions gives that answer.
func (n *nested) some(c *bt.Context, answer bool) bool {
	for _, condition := range n.conditions {
		if condition.Check(c) == answer {
			return true
		}
	}
	return false
}

func (n *nested) describe(word string) string {
	return "(" + joinAll(n.conditions, ") "+word+" (") + ")"
}

func (*nested) Icon() string       { return "logic" }
func (n *nested) Describe() string { return joinAll(n.conditions, "") }

func (n *nested) Values(c *bt.Context, _ bt.Verbosity) []string {
	lines := make([]string, len(n.conditions))
	for i, condition := range n.conditions {
		lines[i] = fmt.Sprintf("%v: %t", condition, condition.Check(c))
	}
	return lines
}

type and struct {
	nested
	Conditions []bt.Decorator `help:"The conditions, all of which must pass."`
}

func (*and) Name() string                   { return "And" }
func (d *and) Describe() string             { return d.describe("and") }
func (d *and) Compile(k *bt.Compiler) error { return d.compile(k, d.Conditions...) }
func (d *and) Check(c *bt.Context) bool     { return !d.some(c, false) }

type or struct {
	nested
	Conditions []bt.Decorator `help:"The conditions, one of which must pass."`
}

func (*or) Name() string                   { return "Or" }
func (d *or) Describe() string             { return d.describe("or") }
func (d *or) Compile(k *bt.Compiler) error { return d.compile(k, d.Conditions...) }
func (d *or) Check(c *bt.Context) bool     { return d.some(c, true) }

type not struct {
	nested
	Condition bt.Decorator `help:"The condition that must fail."`
}

func (*not) Name() string                   { return "Not" }
func (d *not) Compile(k *bt.Compiler) error { return d.compile(k, d.Condition) }
func (d *not) Check(c *bt.Context) bool     { return d.some(c, false) }

type check struct {
	nested
	Condition bt.Decorator `help:"The condition that decides the result."`
}

func (*check) Name() string                      { return "Check" }
func (t *check) Compile(k *bt.Compiler) error    { return t.compile(k, t.Condition) }
func (t *check) Execute(c *bt.Context) bt.Result { return succeedIf(t.some(c, true)) }

type while struct {
	nested
	Condition bt.Decorator `help:"The condition that must pass before each round."`
}

func (*while) Name() string                   { return "While" }
func (*while) Icon() string                   { return "loop" }
func (d *while) Compile(k *bt.Compiler) error { return d.compile(k, d.Condition) }
func (d *while) Check(c *bt.Context) bool     { return d.some(c, true) }

func (d *while) Repeat(c *bt.Context, _ bt.Result) bool { return d.Check(c) != c.Place().Negated() }
