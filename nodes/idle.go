package nodes

import bt "github.com/kinome/kinome/btsystem"

// Idle is a task that does nothing, at no cost, until it is aborted.
func Idle() bt.Node { return bt.NewTask(idle{}) }

type idle struct{ lastResult }

func (idle) Name() string     { return "Idle" }
func (idle) Icon() string     { return "pause" }
func (idle) Describe() string { return "until aborted" }

func (idle) Execute(c *bt.Context) bt.Result {
	c.WakeAt(bt.Never)
	return bt.InProgress
}
