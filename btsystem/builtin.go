package btsystem

import (
	"errors"
	"fmt"

	"github.com/kinome/kinome/internal/base/limits"
)

// function is a node made from a function, whose hooks need no reflection.
type function struct {
	name     string
	hooks    hooks
	observes []AnyKey
}

type selector struct{}

func (selector) Name() string { return "Selector" }
func (selector) Icon() string { return "selector" }

type sequence struct{}

func (sequence) Name() string { return "Sequence" }
func (sequence) Icon() string { return "sequence" }

type parallel struct {
	Need int `min:"0"`
}

func (parallel) Name() string { return "Parallel" }
func (parallel) Icon() string { return "parallel" }

func (p parallel) Describe() string {
	if p.Need == 0 {
		return "needs all"
	}
	return fmt.Sprintf("needs %d", p.Need)
}

func (p parallel) Compile(k *Compiler) error {
	if k.Children() > 0 && p.Need > k.Children() {
		return fmt.Errorf("it needs %d children to succeed, and has %d; lower need", p.Need, k.Children())
	}
	return nil
}

type simpleParallel struct{ Finish FinishMode }

func (simpleParallel) Name() string       { return "SimpleParallel" }
func (simpleParallel) Icon() string       { return "parallel" }
func (p simpleParallel) Describe() string { return "finish " + p.Finish.String() }

func (p simpleParallel) Compile(k *Compiler) error {
	if p.Finish > Delayed {
		return errors.New("its way to finish is not valid; use Immediate or Delayed")
	}
	if k.Children() > 0 && k.Children() != 2 {
		return fmt.Errorf("it needs two children, and has %d; give it the main one, then the background", k.Children())
	}
	return nil
}

type dynamicCall struct{ Slot Key[*Tree] }

func (dynamicCall) Name() string       { return "DynamicSubtree" }
func (dynamicCall) Icon() string       { return "subtree" }
func (d dynamicCall) Describe() string { return "runs $" + d.Slot.Name() }

// slotFilled is the condition that every dynamic call has after its own (rule 33).
type slotFilled struct{ slot Key[*Tree] }

func (slotFilled) Name() string         { return "Slot" }
func (slotFilled) Icon() string         { return "subtree" }
func (s slotFilled) Describe() string   { return s.slot.Name() + " holds a tree" }
func (s slotFilled) Observes() []AnyKey { return []AnyKey{s.slot} }

func (s slotFilled) Check(c *Context) bool {
	n, t := c.place.node, c.system.newest(s.slot.Get(c))
	return t != nil && !n.slotIsRunAbove &&
		len(c.agent.pool.nodes)-int(n.end-n.index-1)+t.root.size <= limits.Nodes && n.depth+t.root.depth <= limits.Depth
}

func (s slotFilled) Values(c *Context, _ Verbosity) []string {
	switch t := s.slot.Get(c); {
	case t == nil:
		return []string{"empty"}
	case c.place.node.slotIsRunAbove:
		return []string{"already running above"}
	case !s.Check(c):
		return []string{t.name + " is too large to fit here"}
	default:
		return []string{t.name}
	}
}
