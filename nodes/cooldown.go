package nodes

import (
	"fmt"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// CooldownOptions adjust a [Cooldown].
type CooldownOptions struct {
	// StartsOn lists the results that start it. Empty for all.
	StartsOn []bt.Result
}

// Cooldown is a decorator that refuses its node for a time after each leaving,
// which is when it reads the time. With [bt.LowerPriority] the node
// takes over when the time is up.
func Cooldown[D Duration](d D, options ...CooldownOptions) bt.Decorator {
	o, _ := optional("CooldownOptions", options)
	return bt.NewDecorator(cooldown{Time: valueOf[time.Duration](d), StartsOn: endings(o.StartsOn)})
}

type cooldown struct {
	eventDriven
	actsOnEntry
	Time     bt.Value[time.Duration] `help:"How long the node is locked. A key is read when the node is left."`
	StartsOn []ending                `help:"The results that start the cooldown. Empty for all."`
	startsOn endingSet
}

type cooldownMemory struct{ Until time.Duration }

func (*cooldown) Name() string { return "Cooldown" }
func (*cooldown) Icon() string { return "lock" }

func (d *cooldown) Describe() string {
	return fmt.Sprintf("lock for %s after %s and return Failed", describeTime(d.Time), describeEndings(d.StartsOn))
}

func (d *cooldown) Compile(*bt.Compiler) (err error) {
	d.startsOn, err = newEndingSet(d.StartsOn)
	return err
}

func (*cooldown) Check(c *bt.Context, m *cooldownMemory) bool { return reached(c, m.Until) }

func (d *cooldown) Exit(c *bt.Context, m *cooldownMemory, r bt.Result) {
	if d.startsOn.has(r) {
		m.Until = c.After(max(d.Time.Get(c), 0))
	}
}

func (d *cooldown) Timer(c *bt.Context, m *cooldownMemory) (left, total time.Duration) {
	if left = m.Until - c.Now(); left <= 0 {
		return 0, 0
	}
	return left, max(left, d.Time.Get(c))
}

func (d *cooldown) Values(c *bt.Context, m *cooldownMemory, v bt.Verbosity) []string {
	return withDetails(c, v, lockValues(c, m.Until-c.Now()), d.Time.Key())
}

func describeEndings(list []ending) string {
	if len(list) == 0 {
		return "execution"
	}
	return "it ends as " + joinAll(list, " or ")
}

func lockValues(c *bt.Context, left time.Duration) []string {
	if left <= 0 {
		return nil
	}
	verb := "unlock"
	if c.Place().AbortMode() != bt.None {
		verb = "restart"
	}
	return []string{fmt.Sprintf("%s in %.1fs", verb, left.Seconds())}
}
