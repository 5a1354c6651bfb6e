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

// RunLimitOptions adjust [RunLimitWith].
type RunLimitOptions struct {
	// CountsOn lists the results that count as a run. Empty for all.
	CountsOn []bt.Result
	// PerCall gives each call of the subtree that holds it a count of its own.
	PerCall bool

	_ [0]func() // not comparable, so that fields of any type can be added
}

// RunLimitWith is a [RunLimit] with options.
func RunLimitWith[N Int](count N, o RunLimitOptions) bt.Decorator {
	d := runLimit{Count: valueOf[int](count), CountsOn: endings(o.CountsOn)}
	if o.PerCall {
		d.Resets = onSubtreeEntry
	}
	return bt.NewDecorator(d)
}

// reset says when a count starts again.
type reset string

const onSubtreeEntry reset = "on-subtree-entry"

func (reset) Choices() []string                  { return []string{"never", string(onSubtreeEntry)} }
func (r reset) MarshalText() ([]byte, error)     { return []byte(r), nil }
func (r *reset) UnmarshalText(text []byte) error { return parseChoice(r, text, r.Choices()) }

type runLimit struct {
	eventDriven
	actsOnEntry
	Count    bt.Value[int] `min:"0" help:"How many times the node may be entered."`
	CountsOn []ending      `help:"The results that count as a run. Empty for all."`
	Resets   reset         `help:"With on-subtree-entry, each call of its subtree has a count of its own."`
	countsOn endingSet
}

type runLimitMemory struct{ Runs int64 }

func (*runLimit) Name() string { return "RunLimit" }
func (*runLimit) Icon() string { return "counter" }

func (d *runLimit) Describe() string {
	return fmt.Sprintf("at most %v times", d.Count) +
		textIf(d.Resets == onSubtreeEntry, " in each call") +
		textIf(len(d.CountsOn) > 0, ", counting those that end as "+joinAll(d.CountsOn, " or "))
}

func (d *runLimit) Compile(k *bt.Compiler) (err error) {
	if d.Resets == onSubtreeEntry {
		k.ForgetsAfterCall()
	}
	if len(d.CountsOn) == 0 {
		k.OmitHook("Exit")
	} else {
		k.OmitHook("Enter")
	}
	d.countsOn, err = newEndingSet("counts-on", d.CountsOn)
	return err
}

func (d *runLimit) Check(c *bt.Context, m *runLimitMemory) bool {
	return m.Runs < int64(d.Count.Get(c))
}

func (*runLimit) Enter(_ *bt.Context, m *runLimitMemory) { m.Runs++ }

func (d *runLimit) Exit(_ *bt.Context, m *runLimitMemory, r bt.Result) {
	if d.countsOn.has(r) {
		m.Runs++
	}
}

func (d *runLimit) Values(c *bt.Context, m *runLimitMemory, _ bt.Verbosity) []string {
	return []string{fmt.Sprintf("runs: %d of %d", m.Runs, d.Count.Get(c))}
}
