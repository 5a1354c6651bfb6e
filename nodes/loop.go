package nodes

import (
	"errors"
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
	return newLoop(loop{Count: valueOf[int](count)}, until)
}

// LoopAtOnce is a [Loop] whose rounds follow each other in one turn if they take no time. It needs a count.
func LoopAtOnce[N Int](count N, until ...bt.Result) bt.Decorator {
	return newLoop(loop{Count: valueOf[int](count), AtOnce: true}, until)
}

func newLoop(l loop, until []bt.Result) bt.Decorator {
	if r, ok := optional("Loop's result", until); ok {
		l.Until = outcome(r.String())
	}
	return bt.NewDecorator(l)
}

type loop struct {
	Count  bt.Value[int] `bt:",forever" min:"1" help:"How many times the node runs in all, or forever."`
	Until  outcome       `bt:",optional" help:"A result that ends the loop early."`
	AtOnce bool          `help:"Rounds that take no time follow each other in one turn. It needs a count."`
	until  bt.Result
}

type loopMemory struct{ Rounds int32 }

func (*loop) Name() string { return "Loop" }
func (*loop) Icon() string { return "loop" }

func (l *loop) Describe() string {
	text := l.Count.String() + " rounds"
	if !l.isCounted() {
		text = "forever"
	}
	if l.Until != "" {
		text += ", or until " + string(l.Until)
	}
	return text + textIf(l.AtOnce, ", at once")
}

func (l *loop) isCounted() bool { return l.Count.Key() != nil || l.Count.Get(nil) < Forever }

func (l *loop) Compile(k *bt.Compiler) (err error) {
	if l.AtOnce && !l.isCounted() {
		return errors.New("it runs forever and at once, which would fill every turn; give it a count, or drop at-once")
	}
	if l.AtOnce {
		k.RepeatsAtOnce()
	}
	if l.Until != "" {
		l.until, err = l.Until.result()
	}
	return err
}

func (*loop) Enter(c *bt.Context, m *loopMemory) {
	if !c.Resuming() {
		m.Rounds = 0
	}
}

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
