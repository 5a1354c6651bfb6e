package nodes

import (
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
)

// Chance is a condition that passes each try with a probability from 0 to 1.
// A key that holds NaN never passes. It is no observer.
func Chance[F Float](probability F) bt.Decorator {
	return bt.NewDecorator(chance{Probability: valueOf[float64](probability)})
}

type chance struct {
	eventDriven
	Probability bt.Value[float64] `min:"0" max:"1" help:"How likely each try is to pass."`
}

// chanceMemory holds the roll for the next try. It is made ahead, because
// Check is pure, and so that a dry run agrees with the try that follows it.
type chanceMemory struct{ Roll float64 }

func (m *chanceMemory) roll(c *bt.Context) { m.Roll = c.Rand().Float64() }

func (*chance) Name() string               { return "Chance" }
func (*chance) Icon() string               { return "dice" }
func (d *chance) Describe() string         { return "pass with probability " + d.Probability.String() }
func (*chance) AbortModes() []bt.AbortMode { return []bt.AbortMode{bt.None} }

func (d *chance) Check(c *bt.Context, m *chanceMemory) bool { return m.Roll < d.Probability.Get(c) }

func (*chance) InitMemory(c *bt.Context, m *chanceMemory, why bt.MemoryInit) {
	if why == bt.Initialize {
		m.roll(c)
	}
}

func (*chance) Enter(c *bt.Context, m *chanceMemory)   { m.roll(c) }
func (*chance) Refused(c *bt.Context, m *chanceMemory) { m.roll(c) }

func (d *chance) Values(c *bt.Context, m *chanceMemory, v bt.Verbosity) []string {
	return withDetails(c, v, []string{fmt.Sprintf("next roll: %.3f", m.Roll)}, d.Probability.Key())
}
