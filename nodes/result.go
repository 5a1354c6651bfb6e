package nodes

import bt "github.com/kinome/kinome/btsystem"

// ForceSuccess is a decorator that turns any result into Succeeded. Listed
// before a condition, it makes a step of a Sequence optional.
func ForceSuccess() bt.Decorator { return bt.NewDecorator(forceSuccess{}) }

// ForceFailure is a decorator that turns any result into Failed.
func ForceFailure() bt.Decorator { return bt.NewDecorator(forceFailure{}) }

// Invert is a decorator that swaps Succeeded and Failed.
func Invert() bt.Decorator { return bt.NewDecorator(invert{}) }

type forceSuccess struct{ lastResult }

func (forceSuccess) Name() string     { return "ForceSuccess" }
func (forceSuccess) Icon() string     { return "check" }
func (forceSuccess) Describe() string { return "always return Succeeded" }

func (forceSuccess) ChangeResult(*bt.Context, bt.Result) bt.Result { return bt.Succeeded }

type forceFailure struct{ lastResult }

func (forceFailure) Name() string     { return "ForceFailure" }
func (forceFailure) Icon() string     { return "cross" }
func (forceFailure) Describe() string { return "always return Failed" }

func (forceFailure) ChangeResult(*bt.Context, bt.Result) bt.Result { return bt.Failed }

type invert struct{ lastResult }

func (invert) Name() string     { return "Invert" }
func (invert) Icon() string     { return "swap" }
func (invert) Describe() string { return "swap Succeeded and Failed" }

func (invert) ChangeResult(_ *bt.Context, r bt.Result) bt.Result { return succeedIf(r == bt.Failed) }

func succeedIf(ok bool) bt.Result {
	if ok {
		return bt.Succeeded
	}
	return bt.Failed
}
