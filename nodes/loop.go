package nodes

import (
	"fmt"
	"math"

	bt "github.com/kinome/kinome/btsystem"
)

// Forever is the count of a [Loop] that has no limit.
const Forever = math.MaxInt32

// Loop is a decorator that runs its node count times in all, whatever the
// results, and passes the last one on. Given a result, it also stops at that:
// Loop(3, bt.Succeeded) is a retry. A key is read after each round, so the node
// runs at least once.
func Loop[N Int](count N, until ...bt.Result) bt.Decorator {
	l := loop{Count: valueOf[int](count)}
	if r, ok := optional("Loop's result", until); ok {
		l.Until = outcome(r.String())
	}
	return bt.NewDecorator(l)
}

type loop struct {
	Count bt.Value[int] `bt:",forever" min:"1" help:"How many times the node runs in all, or forever."`
	Until outcome       `bt:",optional" help:"A result that ends the loop early."`
	until bt.Result
}

type loopMemory struct{ Rounds int32 }

func (*loop) Name() string { return "Loop" }
func (*loop) Icon() string { return "loop" }

func (l *loop) Describe() string {
	text := l.Count.String() + " rounds"
	if l.Count.Key() == nil && l.Count.Get(nil) >= Forever {
		text = "forever"
	}
	if l.Until != "" {
		text += ", or until " + string(l.Until)
	}
	return text
}

func (l *loop) Compile(*bt.Compiler) (err error) {
	if l.Until != "" {
		l.until, err = l.Until.result()
	}
	return err
}

func (*loop) Enter(_ *bt.Context, m *loopMemory) { m.Rounds = 0 }

func (l *loop) Repeat(c *bt.Context, m *loopMemory, r bt.Result) bool {
	m.Rounds = min(m.Rounds+1, Forever-1)
	if r == l.until || int(m.Rounds) >= l.Count.Get(c) {
		m.Rounds = 0
		return false
	}
	return true
}

func (l *loop) Values(c *bt.Context, m *loopMemory, _ bt.Verbosity) []string {
	if !c.Entered() {
		return nil
	}
	text := fmt.Sprintf("round %d", m.Rounds+1)
	if count := l.Count.Get(c); count < Forever {
		text += fmt.Sprintf(" of %d", count)
	}
	return []string{text}
}
