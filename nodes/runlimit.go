package nodes

import (
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
)

// RunLimit is a decorator that lets its node be entered count times while the
// tree is attached, and refuses it from then on. An aborted run counts.
func RunLimit[N Int](count N) bt.Decorator {
	return bt.NewDecorator(runLimit{Count: valueOf[int](count)})
}

type runLimit struct {
	eventDriven
	actsOnEntry
	Count bt.Value[int] `min:"0" help:"How many times the node may be entered."`
}

type runLimitMemory struct{ Runs int64 }

func (*runLimit) Name() string       { return "RunLimit" }
func (*runLimit) Icon() string       { return "counter" }
func (d *runLimit) Describe() string { return fmt.Sprintf("at most %v times", d.Count) }

func (d *runLimit) Check(c *bt.Context, m *runLimitMemory) bool {
	return m.Runs < int64(d.Count.Get(c))
}

func (*runLimit) Enter(_ *bt.Context, m *runLimitMemory) { m.Runs++ }

func (d *runLimit) Values(c *bt.Context, m *runLimitMemory, _ bt.Verbosity) []string {
	return []string{fmt.Sprintf("runs: %d of %d", m.Runs, d.Count.Get(c))}
}
