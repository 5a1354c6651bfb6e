package nodes

import (
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
)

// IfElse is a composite of two or three children. It runs the first; then the
// second if that succeeded, or the third if it failed. The result is that
// branch's, or Failed if there is no third child.
func IfElse(name string) bt.Node { return bt.NewComposite(ifElse{}).Named(name) }

type ifElse struct {
	lastResult
	hasElse bool
}

func (*ifElse) Name() string     { return "IfElse" }
func (*ifElse) Icon() string     { return "branch" }
func (*ifElse) Describe() string { return "the first child picks the second or the third" }

func (f *ifElse) Compile(k *bt.Compiler) error {
	f.hasElse = k.Children() == 3
	if !f.hasElse && k.Children() != 2 {
		return fmt.Errorf("it has %d children; give it a test, a branch for success, and perhaps one for failure", k.Children())
	}
	return nil
}

func (f *ifElse) Next(_ *bt.Context, previous int, r bt.Result) (int, bt.Result) {
	switch {
	case previous < 0:
		return 0, bt.InProgress
	case previous == 0 && r == bt.Succeeded:
		return 1, bt.InProgress
	case previous == 0 && f.hasElse:
		return 2, bt.InProgress
	}
	return 0, r
}
