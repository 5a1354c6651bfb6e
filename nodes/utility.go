package nodes

import (
	"fmt"
	"math"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// Score is how much a [UtilitySelector] wants a child: a constant, a key, or a
// function, which must change nothing.
type Score interface {
	Float | func(*bt.Context) float64
}

// UtilityOptions say when a [UtilitySelector] changes its mind. The zero value
// scores again whenever a key that is a score changes.
type UtilityOptions struct {
	// Interval is the time between scorings while a child runs. Zero for none.
	Interval time.Duration
	// Margin is how much more than the running child another must score to take over.
	Margin float64
	// Observes lists the keys that score functions read.
	Observes []bt.AnyKey
}

// UtilitySelector is a composite that tries its children from the highest
// score down, until one succeeds; the earlier child wins a tie. It takes one
// score for each child.
//
// While a child runs it scores again as options say, and aborts that child for
// one that beats it by more than the margin, whose conditions pass, and that
// has not run and failed in this round. A child whose score is NaN is left
// out; if that leaves none, the composite fails.
//
// Its children can have LowerPriority and Both observers. A child whose gate opens takes over
// at once, if it beats the running one by more than the margin and would reach a task.
func UtilitySelector[S Score](name string, options UtilityOptions, scores ...S) bt.Node {
	u := utilitySelector{
		Interval: bt.Const(options.Interval),
		Margin:   bt.Const(options.Margin),
		observes: slices.Clone(options.Observes),
	}
	for _, score := range scores {
		if fn, ok := any(score).(func(*bt.Context) float64); ok {
			u.functions = append(u.functions, fn)
		} else {
			u.Scores = append(u.Scores, valueOf[float64](score))
		}
	}
	return bt.NewComposite(u).Named(name)
}

type utilitySelector struct {
	Scores    []bt.Value[float64]     `help:"One for each child. A change of a key scores them again."`
	Interval  bt.Value[time.Duration] `help:"The time between scorings while a child runs. 0 for none, or for every turn if a score reads more than keys."`
	Margin    bt.Value[float64]       `min:"0" help:"How much more than the running child another must score to take over."`
	functions []func(*bt.Context) float64
	observes  []bt.AnyKey
	polled    bool // a score comes from more than keys
}

type utilityMemory struct {
	// Due is when to score again. The engine may look more often, which must not show.
	Due time.Duration
	// Refused has a bit for each of the first 64 children that was stopped by
	// a condition in this round, and so may have another go.
	Refused uint64
}

func (*utilitySelector) Name() string { return "UtilitySelector" }
func (*utilitySelector) Icon() string { return "scale" }

func (u *utilitySelector) Observes() []bt.AnyKey {
	keys := append(slices.Clone(u.observes), u.Margin.Key(), u.Interval.Key())
	for _, score := range u.Scores {
		keys = append(keys, score.Key())
	}
	return keys
}

func (u *utilitySelector) Describe() string {
	text := "highest score"
	if len(u.Scores) > 0 {
		text = "highest of " + joinAll(u.Scores, ", ")
	}
	if !isZeroConstant(u.Interval) {
		text += ", every " + describeTime(u.Interval)
	}
	if !isZeroConstant(u.Margin) {
		text += ", margin " + u.Margin.String()
	}
	return text
}

func (u *utilitySelector) children() int { return len(u.Scores) + len(u.functions) }

func (u *utilitySelector) Compile(k *bt.Compiler) error {
	for i, fn := range u.functions {
		if fn == nil {
			return fmt.Errorf("score %d is a nil function; give one that scores that child", i+1)
		}
	}
	k.HearsGates(u.outranks)
	u.polled = slices.ContainsFunc(u.Scores, bt.Value[float64].Polled)
	return checkOnePerChild(k, "scores", u.children())
}

func (u *utilitySelector) score(c *bt.Context, child int) float64 {
	if u.functions != nil {
		return u.functions[child](c)
	}
	return u.Scores[child].Get(c)
}

func (u *utilitySelector) schedule(c *bt.Context, m *utilityMemory) {
	m.Due = bt.Never
	if interval := u.Interval.Get(c); interval > 0 {
		m.Due = c.After(interval)
	} else if u.polled {
		m.Due = c.After(1)
	}
	c.WakeAt(m.Due)
}

func (*utilitySelector) KeyChanged(_ *bt.Context, m *utilityMemory, _ bt.AnyKey) { m.Due = 0 }

func (u *utilitySelector) Next(c *bt.Context, m *utilityMemory, previous int, r bt.Result) (int, bt.Result) {
	switch {
	case previous < 0:
		m.Refused = 0
	case r == bt.Succeeded:
		return 0, r
	case conditionsPass(c, previous):
		m.Refused &^= 1 << previous
	default:
		m.Refused |= 1 << previous
	}
	u.schedule(c, m)
	child, _ := u.best(c, func(i int) bool { return c.ChildResult(i) != bt.Failed })
	if child < 0 {
		return 0, bt.Failed
	}
	return child, bt.InProgress
}

func (u *utilitySelector) Reconsider(c *bt.Context, m *utilityMemory, running int) int {
	if c.Resuming() { // the choice stands, whatever has changed since the abort
		u.schedule(c, m)
	}
	if !reached(c, m.Due) {
		return running
	}
	u.schedule(c, m)
	rival, score := u.best(c, func(i int) bool {
		mayRun := c.ChildResult(i) != bt.Failed || m.Refused&(1<<i) != 0
		return i != running && mayRun && conditionsPass(c, i)
	})
	if rival < 0 || !u.beats(c, score, running) {
		return running
	}
	return rival
}

// outranks is asked when a child's gate opens.
func (u *utilitySelector) outranks(c *bt.Context, child, running int) bool {
	score := u.score(c, child)
	return !math.IsNaN(score) && u.beats(c, score, running)
}

// beats is true for any score if the running child's has become NaN.
func (u *utilitySelector) beats(c *bt.Context, score float64, running int) bool {
	margin := u.Margin.Get(c)
	if !(margin > 0) {
		margin = 0
	}
	return !(score <= u.score(c, running)+margin)
}

// best gives the eligible child with the highest score, or -1.
func (u *utilitySelector) best(c *bt.Context, eligible func(child int) bool) (child int, score float64) {
	child = -1
	for i := range u.children() {
		if !eligible(i) {
			continue
		}
		if s := u.score(c, i); !math.IsNaN(s) && (child < 0 || s > score) {
			child, score = i, s
		}
	}
	return child, score
}

func conditionsPass(c *bt.Context, child int) bool {
	agent, node := c.Agent(), c.Place().Children()[child]
	for _, d := range node.Decorators() {
		if !agent.Passes(d) {
			return false
		}
	}
	return !agent.State(node).Disabled
}

func (u *utilitySelector) Values(c *bt.Context, m *utilityMemory, v bt.Verbosity) []string {
	lines := childValues(c, func(child int) float64 { return u.score(c, child) })
	if v == bt.Detailed && c.Entered() && m.Due != bt.Never {
		lines = append(lines, fmt.Sprintf("score again in %.1fs", max(m.Due-c.Now(), 0).Seconds()))
	}
	return lines
}
