package nodes

import (
	"errors"

	bt "github.com/kinome/kinome/btsystem"
)

// If is a condition that passes while a Value, usually a [bt.Computed] one, is true.
// It is the type If of files, where the Value is an expression.
func If(expr bt.Value[bool]) bt.Decorator { return bt.NewDecorator(ifTrue{Expr: expr}) }

type ifTrue struct {
	Expr bt.Value[bool] `it:"-" help:"The expression, such as Health / MaxHealth < 0.3 and not Cornered."`
}

func (*ifTrue) Name() string               { return "If" }
func (*ifTrue) Icon() string               { return "logic" }
func (d *ifTrue) Observes() []bt.AnyKey    { return []bt.AnyKey{d.Expr.Key()} }
func (d *ifTrue) Check(c *bt.Context) bool { return d.Expr.Get(c) }

func (*ifTrue) Traits() bt.Traits { return testsKeys }

func (d *ifTrue) Comparisons() []keyComparison {
	if d.Expr.Key() == nil {
		return nil
	}
	return notZero(d.Expr.Key())
}

func (d *ifTrue) Compile(*bt.Compiler) error {
	if d.Expr == (bt.Value[bool]{}) {
		return errors.New("it has no expr; give it an expression, such as Health < 30")
	}
	return nil
}

func (d *ifTrue) Describe() string { return bareExpression(d.Expr) }

func (d *ifTrue) Values(c *bt.Context, _ bt.Verbosity) []string { return []string{d.Expr.Explain(c)} }
