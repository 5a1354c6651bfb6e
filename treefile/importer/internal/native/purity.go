package native

import (
	"slices"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// steppedOver is the result after which a Sequence or a Fallback goes on, and so what a skipped child counts as.
func steppedOver(op model.Op) model.Status {
	if op == model.Fallback {
		return model.Failure
	}
	return model.Success
}

// asCondition gives the condition under which n succeeds, or nil if n is more than a test.
func (t *translator) asCondition(n *model.Node, onSkip model.Status) *model.Cond {
	f := t.about(n)
	if f.runs || f.skipsLate {
		return nil
	}
	var c *model.Cond
	natural := onSkip
	switch n.Op {
	case model.Check:
		c = n.Cond
	case model.Invert:
		if c = t.asCondition(n.Children[0], onSkip.Opposite()); c != nil {
			c = model.Not(c)
		}
	case model.Guard:
		if c = t.asCondition(n.Children[0], onSkip); c != nil && n.Cond.Op != model.True {
			c = unless(model.Not(n.Cond), meaning(n.Status, onSkip), c)
		} else {
			c = nil
		}
	case model.Call:
		natural, c = calleeSkip, t.outside(n, t.trees[n.Tree].condition)
	case model.Sequence, model.Fallback:
		natural = steppedOver(n.Op)
		parts := t.asConditions(n.Children, natural)
		switch {
		case len(parts) < len(n.Children):
		case n.Op == model.Sequence:
			c = model.And(parts...)
		default:
			c = model.Or(parts...)
		}
	}
	// A constant is left as a node, so that nothing beside it is folded away.
	if c == nil || c.Op == model.True {
		return nil
	}
	if natural != onSkip {
		c = unless(f.skipsIf, onSkip, c)
	}
	return c.Titled(n.Name, n.Comment)
}

// asConditions gives the conditions that the nodes start with.
func (t *translator) asConditions(nodes []*model.Node, onSkip model.Status) []*model.Cond {
	var conds []*model.Cond
	for _, n := range nodes {
		c := t.asCondition(n, onSkip)
		if c == nil {
			break
		}
		conds = append(conds, c)
	}
	return conds
}

// unless is c, but has the truth of s where the exception holds.
func unless(exception *model.Cond, s model.Status, c *model.Cond) *model.Cond {
	if s == model.Success {
		return model.Or(exception, c)
	}
	return model.And(model.Not(exception), c)
}

func meaning(s, onSkip model.Status) model.Status {
	switch {
	case s != model.Skipped:
		return s
	case onSkip == either:
		return model.Failure
	}
	return onSkip
}

// opening is what a node tests before it does anything: unless all of conds hold, it fails at once.
type opening struct {
	conds []*model.Cond
	// complete says that the node fails for no other reason.
	complete bool
}

func (t *translator) openingOf(n *model.Node, onSkip model.Status) opening {
	if c := t.asCondition(n, onSkip); c != nil {
		return opening{c.Parts(model.AllOf), true}
	}
	f := t.about(n)
	if !f.fails && (!f.skips() || onSkip != model.Failure) {
		return opening{complete: true}
	}
	var o opening
	switch n.Op {
	case model.Guard:
		if meaning(n.Status, onSkip) != model.Failure || n.Cond.Op == model.True {
			return opening{}
		}
		o = t.openingOf(n.Children[0], onSkip)
		return opening{slices.Concat(n.Cond.Parts(model.AllOf), o.conds), o.complete}
	case model.Timeout:
		return opening{conds: t.openingOf(n.Children[0], onSkip).conds}
	case model.Call:
		inner := t.trees[n.Tree].opening
		o.complete = inner.complete
		for _, c := range inner.conds {
			if c = t.outside(n, c); c == nil {
				o.complete = false
			} else {
				o.conds = append(o.conds, c)
			}
		}
	case model.Sequence:
		o = t.openingOfSequence(n.Children)
	case model.Fallback:
		o = t.openingOfFallback(n.Children)
	}
	switch {
	case !f.skips():
	case onSkip == model.Failure:
		if o.complete = false; !f.skipsIf.Is(false) && !f.skipsIf.Is(true) {
			o.conds = append(o.conds, model.Not(f.skipsIf))
		}
	case n.Op == model.Fallback:
		// It succeeds when its children are all refused by being skipped.
		return opening{}
	}
	return o
}

func (t *translator) openingOfSequence(children []*model.Node) opening {
	leading := t.asConditions(children[:len(children)-1], model.Success)
	o := t.openingOf(children[len(leading)], model.Success)
	if len(leading) > 0 {
		o.conds = slices.Concat(model.And(leading...).Parts(model.AllOf), o.conds)
	}
	for _, later := range children[len(leading)+1:] {
		o.complete = o.complete && !t.about(later).fails
	}
	return o
}

func (t *translator) openingOfFallback(children []*model.Node) opening {
	var ways []*model.Cond
	for _, child := range children {
		conds := t.openingOf(child, model.Failure).conds
		if len(conds) == 0 {
			return opening{}
		}
		ways = append(ways, model.And(conds...))
	}
	if c := model.Or(ways...); sizeOf(c) <= maxCopied {
		return opening{conds: []*model.Cond{c}}
	}
	return opening{}
}
