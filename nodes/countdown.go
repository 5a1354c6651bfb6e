package nodes

import (
	"fmt"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// countdown is the memory of a node that times something while it is entered.
type countdown struct {
	Deadline time.Duration
	Total    time.Duration
}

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
	if !c.Entered() {
		return 0, 0
	}
	return max(m.Deadline-c.Now(), 0), m.Total
}

func (t timed) Values(c *bt.Context, m *countdown, v bt.Verbosity) []string {
	if !c.Entered() {
		return nil
	}
	left, total := t.Timer(c, m)
	lines := []string{fmt.Sprintf("remaining: %.3fs", left.Seconds())}
	if v == bt.Detailed {
		lines = append(lines, fmt.Sprintf("total: %.3fs", total.Seconds()))
	}
	return lines
}

// saturatingAdd adds two durations that are not negative.
func saturatingAdd(a, b time.Duration) time.Duration { return a + min(b, bt.Never-a) }
