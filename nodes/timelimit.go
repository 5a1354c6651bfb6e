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

// RandomTimeLimit is a [TimeLimit] that is up to deviation shorter or longer each time.
func RandomTimeLimit[D Duration](d, deviation D) bt.Decorator {
	return bt.NewDecorator(timeLimit{Time: valueOf[time.Duration](d), Deviation: valueOf[time.Duration](deviation)})
}

type timeLimit struct {
	timed
	eventDriven
	Time      bt.Value[time.Duration] `help:"How long the node may run. A key is read when the node is entered."`
	Deviation bt.Value[time.Duration] `help:"Each limit is up to this much shorter or longer, at random."`
}

func (*timeLimit) Name() string               { return "TimeLimit" }
func (*timeLimit) Icon() string               { return "hourglass" }
func (d *timeLimit) Describe() string         { return "fail after " + describeSpread(d.Time, d.Deviation) }
func (*timeLimit) AbortModes() []bt.AbortMode { return []bt.AbortMode{bt.Self} }

func (d *timeLimit) Enter(c *bt.Context, m *countdown) {
	m.start(c, deviate(c, d.Time.Get(c), d.Deviation))
}

func (*timeLimit) Check(c *bt.Context, m *countdown) bool { return !c.Entered() || !m.over(c) }
