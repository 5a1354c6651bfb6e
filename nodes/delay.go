package nodes

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// Delay is a decorator that enters its node at once, but starts it only after
// a time, which it reads on entry. Each entry waits the whole time; a repeat does not wait again.
func Delay[D Duration](d D) bt.Decorator {
	return bt.NewDecorator(delay{Time: valueOf[time.Duration](d)})
}

// RandomDelay is a [Delay] that is up to deviation shorter or longer each time.
func RandomDelay[D Duration](d, deviation D) bt.Decorator {
	return bt.NewDecorator(delay{Time: valueOf[time.Duration](d), Deviation: valueOf[time.Duration](deviation)})
}

type delay struct {
	timed
	Time      bt.Value[time.Duration] `help:"How long to wait before the node starts. A key is read when the node is entered."`
	Deviation bt.Value[time.Duration] `help:"Each delay is up to this much shorter or longer, at random."`
}

func (*delay) Name() string       { return "Delay" }
func (*delay) Icon() string       { return "clock" }
func (d *delay) Describe() string { return "start after " + describeSpread(d.Time, d.Deviation) }

func (d *delay) Enter(c *bt.Context, m *countdown) {
	m.start(c, deviate(c, d.Time.Get(c), d.Deviation))
}
func (*delay) Ready(c *bt.Context, m *countdown) bool { return m.over(c) }

// Timer ends with the delay, so that the timer of the node itself shows.
func (d *delay) Timer(c *bt.Context, m *countdown) (left, total time.Duration) {
	if c.Now() >= m.Deadline {
		return 0, 0
	}
	return d.timed.Timer(c, m)
}
