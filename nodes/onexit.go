package nodes

import (
	"errors"

	bt "github.com/kinome/kinome/btsystem"
)

// OnExit is a decorator that calls fn whenever its node is left, with the
// node's own result. Aborts, detaching and the entity's removal all call it, so
// it is the place for clean-up.
func OnExit(name string, fn func(c *bt.Context, r bt.Result)) bt.Decorator {
	return bt.NewDecorator(onExit{fn: fn}).Named(name)
}

type onExit struct {
	lastResult
	fn func(*bt.Context, bt.Result)
}

func (*onExit) Name() string     { return "OnExit" }
func (*onExit) Icon() string     { return "exit" }
func (*onExit) Describe() string { return "call a function on leaving" }

func (o *onExit) Compile(*bt.Compiler) error {
	if o.fn == nil {
		return errors.New("its function is nil; give OnExit a function to call")
	}
	return nil
}

func (o *onExit) Exit(c *bt.Context, r bt.Result) { o.fn(c, r) }
