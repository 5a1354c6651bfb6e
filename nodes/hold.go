package nodes

import (
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
)

// Hold is a decorator that writes true to a key when its node is entered, and
// false when it is left, however that happens.
func Hold(key bt.Key[bool]) bt.Decorator { return bt.NewDecorator(hold{Key: key}) }

type hold struct {
	Key bt.Key[bool] `key:"written" help:"The key that is true while the node is entered."`
}

func (*hold) Name() string       { return "Hold" }
func (*hold) Icon() string       { return "pin" }
func (h *hold) Describe() string { return fmt.Sprintf("%v while running", h.Key) }

// holdMemory outlasts a panic, which leaves no node entered.
type holdMemory struct {
	Holds bool `bt:"-"`
}

func (h *hold) Enter(c *bt.Context, m *holdMemory) {
	m.Holds = true
	h.Key.Set(c, true)
}

func (h *hold) Exit(c *bt.Context, m *holdMemory, _ bt.Result) {
	m.Holds = false
	h.Key.Set(c, false)
}

func (*hold) Restored(c *bt.Context, m *holdMemory) { m.Holds = c.Entered() }

// Abandoned stands in for Exit after a panic. A load brings the key's value with it.
func (h *hold) Abandoned(c *bt.Context, m *holdMemory) {
	if m.Holds && c.Agent().Stopped() {
		h.Exit(c, m, bt.Aborted)
	}
}

func (h *hold) Values(c *bt.Context, _ bt.Verbosity) []string { return keyValues(c, h.Key) }
