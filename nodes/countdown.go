package nodes

import (
	"fmt"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// countdown is the memory of a node that times something while it is entered.
type countdown struct {
	Deadline time.Duration
	// Total is the whole time or, for a Wait that counts turns, minus the number left.
	Total time.Duration
}

func (m *countdown) countsTurns() bool { return m.Total < 0 }

func (m *countdown) start(c *bt.Context, d time.Duration) {
	m.Total = max(d, 0)
	m.Deadline = c.After(m.Total)
}

// over reports whether the time has passed, and otherwise asks for a call when it has.
func (m *countdown) over(c *bt.Context) bool { return reached(c, m.Deadline) }

func reached(c *bt.Context, deadline time.Duration) bool {
	if c.Now() >= deadline {
		return true
	}
	c.WakeAt(deadline)
	return false
}

// timed is embedded by the nodes whose memory is a countdown.
type timed struct{}

func (timed) Timer(c *bt.Context, m *countdown) (left, total time.Duration) {
	if !c.Entered() || m.countsTurns() {
		return 0, 0
	}
	return max(m.Deadline-c.Now(), 0), m.Total
}

func (t timed) Values(c *bt.Context, m *countdown, v bt.Verbosity) []string {
	if !c.Entered() {
		return nil
	}
	if m.countsTurns() {
		return []string{fmt.Sprintf("remaining: %d updates", int64(-m.Total))}
	}
	left, total := t.Timer(c, m)
	lines := []string{fmt.Sprintf("remaining: %.3fs", left.Seconds())}
	if v == bt.Detailed {
		lines = append(lines, fmt.Sprintf("total: %.3fs", total.Seconds()))
	}
	return lines
}

// deviate makes a time shorter or longer at random, by up to the deviation. It is small enough to be inlined.
func deviate(c *bt.Context, d time.Duration, deviation bt.Value[time.Duration]) time.Duration {
	if deviation == (bt.Value[time.Duration]{}) {
		return d
	}
	return drawAround(c, d, deviation)
}

func drawAround(c *bt.Context, mean time.Duration, deviation bt.Value[time.Duration]) time.Duration {
	d, spread := max(mean, 0), deviation.Get(c)
	if spread <= 0 {
		return d
	}
	// Unsigned, because twice the spread may not fit in a duration.
	offset := time.Duration(c.Rand().Uint64N(2*uint64(spread)+1) - uint64(spread))
	if offset < 0 {
		return d + offset
	}
	return saturatingAdd(d, offset)
}

// saturatingAdd adds two durations that are not negative.
func saturatingAdd(a, b time.Duration) time.Duration { return a + min(b, bt.Never-a) }
