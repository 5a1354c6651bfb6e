package nodes

import (
	"errors"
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

// WaitUpdates is a [Wait] for a number of the agent's own turns, however long they are, and for one at least.
func WaitUpdates[N Int](updates N) bt.Node { return bt.NewTask(wait{Updates: valueOf[int](updates)}) }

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
	Updates   bt.Value[int]           `min:"0" help:"How many of the agent's turns to wait, in place of time. It waits for one at least."`
}

func (*wait) Name() string { return "Wait" }

func (w *wait) Describe() string {
	if isLeftOut(w.Updates) {
		return describeSpread(w.Time, w.Deviation)
	}
	return w.Updates.String() + " updates"
}

func (w *wait) Compile(k *bt.Compiler) error {
	k.ForgetsAfterRun()
	if !isLeftOut(w.Updates) && !isZeroConstant(w.Deviation) {
		return errors.New("it counts updates, and its deviation is a time; drop one, or write updates: $(random(2, 4))")
	}
	return nil
}

func (w *wait) Execute(c *bt.Context, m *countdown) bt.Result {
	if isLeftOut(w.Updates) {
		return w.begin(c, m, deviate(c, w.Time.Get(c), w.Deviation))
	}
	*m = countdown{Total: -time.Duration(max(w.Updates.Get(c), 1))}
	return bt.InProgress
}

func (w *wait) Tick(c *bt.Context, m *countdown) bt.Result {
	if !m.countsTurns() {
		return w.waiting.Tick(c, m)
	}
	m.Total++
	if m.Total == 0 {
		return bt.Succeeded
	}
	return bt.InProgress
}

type waitBlackboardTime struct {
	waiting
	Key bt.Key[time.Duration] `help:"The key that holds the time. It is read when the wait starts."`
}

func (*waitBlackboardTime) Name() string       { return "WaitBlackboardTime" }
func (w *waitBlackboardTime) Describe() string { return describeTime(bt.From(w.Key)) }

func (*waitBlackboardTime) Compile(k *bt.Compiler) error {
	k.ForgetsAfterRun()
	return nil
}

func (w *waitBlackboardTime) Execute(c *bt.Context, m *countdown) bt.Result {
	return w.begin(c, m, w.Key.Get(c))
}
