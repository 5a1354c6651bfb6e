package nodes

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// Wait is a task that succeeds once a time has passed. It reads the time when
// it starts, and never finishes in the update in which it started. With a
// deviation, each wait is up to that much shorter or longer, at random.
func Wait[D Duration](d D, deviation ...D) bt.Node {
	w := wait{Time: valueOf[time.Duration](d)}
	if spread, ok := optional("Wait's deviation", deviation); ok {
		w.Deviation = valueOf[time.Duration](spread)
	}
	return bt.NewTask(w)
}

// WaitBlackboardTime is a [Wait] for the time in a key, under Unreal's name for it.
func WaitBlackboardTime(key bt.Key[time.Duration]) bt.Node {
	return bt.NewTask(waitBlackboardTime{Key: key})
}

// waiting is what the two waits share.
type waiting struct{ timed }

func (waiting) Icon() string { return "clock" }

func (waiting) begin(c *bt.Context, m *countdown, d time.Duration) bt.Result {
	m.start(c, d)
	c.WakeAt(m.Deadline)
	return bt.InProgress
}

func (waiting) Tick(c *bt.Context, m *countdown) bt.Result {
	if m.over(c) {
		return bt.Succeeded
	}
	return bt.InProgress
}

type wait struct {
	waiting
	Time      bt.Value[time.Duration] `help:"How long to wait. A key is read when the wait starts."`
	Deviation bt.Value[time.Duration] `help:"Each wait is up to this much shorter or longer, at random."`
}

func (*wait) Name() string { return "Wait" }

func (w *wait) Describe() string {
	if isZeroConstant(w.Deviation) {
		return describeTime(w.Time)
	}
	return describeTime(w.Time) + " ± " + describeTime(w.Deviation)
}

func (w *wait) Execute(c *bt.Context, m *countdown) bt.Result {
	d := w.Time.Get(c)
	if spread := w.Deviation.Get(c); spread > 0 {
		d = deviate(c, max(d, 0), spread)
	}
	return w.begin(c, m, d)
}

func deviate(c *bt.Context, d, spread time.Duration) time.Duration {
	// Unsigned, because twice the spread may not fit in a duration.
	offset := time.Duration(c.Rand().Uint64N(2*uint64(spread)+1) - uint64(spread))
	if offset < 0 {
		return d + offset
	}
	return saturatingAdd(d, offset)
}

type waitBlackboardTime struct {
	waiting
	Key bt.Key[time.Duration] `help:"The key that holds the time. It is read when the wait starts."`
}

func (*waitBlackboardTime) Name() string       { return "WaitBlackboardTime" }
func (w *waitBlackboardTime) Describe() string { return describeTime(bt.From(w.Key)) }

func (w *waitBlackboardTime) Execute(c *bt.Context, m *countdown) bt.Result {
	return w.begin(c, m, w.Key.Get(c))
}
