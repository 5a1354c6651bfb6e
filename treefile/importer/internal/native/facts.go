package native

import (
	"slices"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// Kinome has no SKIPPED, so each node is told which status stands for it: the one that its parent steps over.
const (
	either     model.Status = 0 // the parent does not mind
	calleeSkip              = model.Success
)

// maxCopied bounds the conditions that are copied from one node to another.
const maxCopied = 64

// facts are what can be told of a source node without running it.
type facts struct {
	runs    bool // it may give Running
	lingers bool // it never ends in the tick in which it starts
	fails   bool // it may give Failure
	// It is skipped on entry if skipsIf holds. With skipsLate it may be skipped at other times too.
	skipsIf   *model.Cond
	skipsLate bool
}

func (f *facts) skips() bool { return f.skipsLate || !f.skipsIf.Is(false) }

func (c *converter) about(n *model.Node) *facts {
	if f := c.facts[n]; f != nil {
		return f
	}
	f := &facts{skipsIf: model.Truth(false)}
	children := make([]*facts, len(n.Children))
	for i, child := range n.Children {
		children[i] = c.about(child)
		f.runs, f.fails = f.runs || children[i].runs, f.fails || children[i].fails
	}
	forwardSkip := func() { f.skipsIf, f.skipsLate = children[0].skipsIf, children[0].skipsLate }
	switch n.Op {
	case model.Constant:
		f.runs, f.lingers, f.fails = n.Status == model.Running, n.Status == model.Running, n.Status == model.Failure
	case model.Check:
		f.fails = true
	case model.Wait:
		f.runs, f.lingers = true, true
	case model.Custom:
		f.runs, f.fails = f.runs || !n.Use.Type.Instant, true
		f.skipsLate = len(children) == 1 && children[0].skips()
	case model.Call:
		callee := c.trees[n.Tree]
		*f = *c.about(callee.Root)
		f.skipsIf = c.outside(n, f.skipsIf)
	case model.Sequence, model.Fallback, model.Parallel, model.Race:
		f.lingers = n.Op == model.Sequence && children[0].lingers
		if n.Op == model.Fallback {
			f.fails = !slices.ContainsFunc(children, func(child *facts) bool { return !child.fails && !child.skips() })
		}
		f.skipIfAllDo(n, children)
	case model.IfElse, model.Switch:
		f.fails, f.skipsLate = true, slices.ContainsFunc(children, (*facts).skips)
	case model.Guard:
		f.runs, f.fails = f.runs || n.Status == model.Running, f.fails || n.Status == model.Failure
		f.guardSkip(n, children[0])
	case model.Loop:
		forwardSkip()
		f.runs, f.lingers, f.skipsLate = true, children[0].lingers, children[0].skips()
	case model.Limit:
		f.fails = true
	case model.Invert, model.Timeout, model.Force, model.After:
		forwardSkip()
		f.lingers = children[0].lingers
		f.fails = n.Op != model.Force && (n.Op != model.After || f.fails) || n.Status == model.Failure
	}
	f.runs = f.runs || n.Yields
	if f.skipsIf == nil || sizeOf(f.skipsIf) > maxCopied {
		f.skipsIf, f.skipsLate = model.Truth(false), true
	}
	c.facts[n] = f
	return f
}

func (f *facts) guardSkip(n *model.Node, child *facts) {
	switch n.Status {
	case model.Skipped:
		f.skipsIf, f.skipsLate = model.Or(model.Not(n.Cond), child.skipsIf), child.skipsLate || n.Reactive && child.runs
	case model.Running:
		f.skipsLate = child.skips()
	default:
		f.skipsIf, f.skipsLate = model.And(n.Cond, child.skipsIf), child.skipsLate
	}
}

// skipIfAllDo relies on this: if all children are skipped at once, nothing has run between their tests.
func (f *facts) skipIfAllDo(n *model.Node, children []*facts) {
	var all []*model.Cond
	var helpers []*model.Node
	late := false
	for i, child := range children {
		switch {
		case n.Op == model.Sequence && n.Children[i].Helper:
			helpers = append(helpers, n.Children[i])
		case !child.skips():
			return
		case slices.ContainsFunc(helpers, func(h *model.Node) bool { return h.Op == model.Wait || mentions(child.skipsIf, h.Key) }):
			all, late = append(all, model.Truth(false)), true
		default:
			all, late = append(all, child.skipsIf), late || child.skipsLate
		}
	}
	if len(all) > 0 {
		f.skipsIf, f.skipsLate = model.And(all...), late
	}
}

func mentions(root *model.Cond, key string) (found bool) {
	root.Walk(func(c *model.Cond) { found = found || slices.Contains(c.Value.Keys(), key) })
	return found
}

func sizeOf(root *model.Cond) (size int) {
	root.Walk(func(*model.Cond) { size++ })
	return size
}

// outside puts a condition of a called tree in the caller's keys. It gives nil if one of them is private to the call.
func (c *converter) outside(call *model.Node, inner *model.Cond) *model.Cond {
	if inner == nil || sizeOf(inner) > maxCopied {
		return nil
	}
	callee, ok := c.trees[call.Tree], true
	rename := func(name string) model.Value {
		k := c.key(callee, name)
		i := slices.IndexFunc(c.bindings[call], func(b binding) bool { return b.inner == k })
		if ok = ok && i >= 0 && c.bindings[call][i].to.Key != ""; !ok {
			return model.Key(name)
		}
		return c.bindings[call][i].to
	}
	var copyOf func(*model.Cond) *model.Cond
	copyOf = func(original *model.Cond) *model.Cond {
		copied := *original
		copied.Value, copied.Of, copied.Use.Args = copied.Value.Map(rename), nil, nil
		for _, part := range original.Of {
			copied.Of = append(copied.Of, copyOf(part))
		}
		for _, a := range original.Use.Args {
			copied.Use.Args = append(copied.Use.Args, model.Arg{Name: a.Name, Value: a.Value.Map(rename)})
		}
		for _, name := range original.Use.Keys {
			// A script's text cannot be renamed.
			ok = rename(name).Key == name && ok
		}
		return &copied
	}
	if outer := copyOf(inner); ok {
		return outer
	}
	return nil
}
