package nodes

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// TimeLimit is a decorator that aborts its node, which then counts as Failed,
// once a time has passed since it was entered. It reads the time on entry. If
// the node would finish in the same update, the limit wins.
func TimeLimit[D Duration](d D) bt.Decorator {
	return bt.NewDecorator(timeLimit{Time: valueOf[time.Duration](d)})
}

type timeLimit struct {
	timed
	eventDriven
	Time bt.Value[time.Duration] `help:"How long the node may run. A key is read when the node is entered."`
}

func (*timeLimit) Name() string               { return "TimeLimit" }
func (*timeLimit) Icon() string               { return "hourglass" }
func (d *timeLimit) Describe() string         { return "fail after " + describeTime(d.Time) }
func (*timeLimit) AbortModes() []bt.AbortMode { return []bt.AbortMode{bt.Self} }

func (d *timeLimit) Enter(c *bt.Context, m *countdown) { m.start(c, d.Time.Get(c)) }

func (*timeLimit) Check(c *bt.Context, m *countdown) bool { return !c.Entered() || !m.over(c) }
