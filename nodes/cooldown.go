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
	return CooldownWith(d, CooldownSettings{StartsOn: o.StartsOn})
}

// CooldownSettings adjust [CooldownWith].
type CooldownSettings struct {
	// StartsOn lists the results that start it. Empty for all.
	StartsOn []bt.Result
	// Deviation makes each lock up to that much shorter or longer, at random.
	Deviation bt.Value[time.Duration]
	// StartsLocked locks the node from the agent's first turn, as if it had just been left.
	StartsLocked bool

	_ [0]func() // not comparable, so that fields of any type can be added
}

// CooldownWith is a [Cooldown] with further settings.
func CooldownWith[D Duration](d D, s CooldownSettings) bt.Decorator {
	return bt.NewDecorator(cooldown{Time: valueOf[time.Duration](d), StartsOn: endings(s.StartsOn), Deviation: s.Deviation, StartsLocked: s.StartsLocked})
}

type cooldown struct {
	eventDriven
	actsOnEntry
	Time         bt.Value[time.Duration] `help:"How long the node is locked. A key is read when the node is left."`
	StartsOn     []ending                `help:"The results that start the cooldown. Empty for all."`
	Deviation    bt.Value[time.Duration] `help:"Each lock is up to this much shorter or longer, at random."`
	StartsLocked bool                    `help:"The node is also locked from the agent's first turn, as if it had just been left."`
	startsOn     endingSet
}

type cooldownMemory struct{ Until time.Duration }

func (*cooldown) Name() string { return "Cooldown" }
func (*cooldown) Icon() string { return "lock" }

func (d *cooldown) Describe() string {
	when := textIf(d.StartsLocked, "at the start and ") + "after " + describeEndings(d.StartsOn)
	return fmt.Sprintf("lock for %s %s and return Failed", describeSpread(d.Time, d.Deviation), when)
}

func (d *cooldown) Compile(k *bt.Compiler) (err error) {
	if !d.StartsLocked {
		k.OmitHook("InitMemory")
	}
	d.startsOn, err = newEndingSet("starts-on", d.StartsOn)
	return err
}

func (*cooldown) Check(c *bt.Context, m *cooldownMemory) bool { return reached(c, m.Until) }

func (d *cooldown) Exit(c *bt.Context, m *cooldownMemory, r bt.Result) {
	if d.startsOn.has(r) {
		d.lock(c, m)
	}
}

// InitMemory spares a cooldown that has run, which an edit has made start locked.
func (d *cooldown) InitMemory(c *bt.Context, m *cooldownMemory, why bt.MemoryInit) {
	if why == bt.Initialize && m.Until == 0 {
		d.lock(c, m)
	}
}

func (d *cooldown) lock(c *bt.Context, m *cooldownMemory) {
	m.Until = c.After(deviate(c, d.Time.Get(c), d.Deviation))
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
