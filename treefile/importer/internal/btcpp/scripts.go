package btcpp

import (
	"github.com/kinome/kinome/treefile/importer/internal/model"
	"github.com/kinome/kinome/treefile/importer/internal/script"
)

var conditionAttributes = []string{"_failureIf", "_successIf", "_skipIf", "_while", "_onSuccess", "_onFailure", "_post", "_onHalted"}

// condition translates the script in a port.
func (n *node) condition(port string) *model.Cond {
	code := n.word(port)
	if code == "" {
		n.note("%s has no script, which BehaviorTree.CPP refuses; it counts as false", port)
		return model.Truth(false)
	}
	p := script.NewParser(n.afford(code))
	v, ok := p.Formula()
	if !ok {
		return &model.Cond{Op: model.Declared, Use: n.untranslated(port, "ScriptCondition", model.Condition)}
	}
	n.noteGrouping(p, code)
	return model.Holds(v)
}

// untranslated carries the script in a port, or the key that holds it, in a declared node.
func (n *node) untranslated(port, typeName string, kind model.Kind) model.Use {
	code := n.word(port)
	use := n.Script(n.origin, typeName, kind, code, script.Keys(code))
	if v := n.value(port); v.Key != "" {
		use.Args[0].Value, use.Keys = v, nil
	}
	return use
}

func (n *node) noteGrouping(p *script.Parser, code string) {
	if p.OrBeforeAnd {
		n.note("in %q, && binds tighter than ||, as in BehaviorTree.CPP 4.10; up to 4.8 they went from left to right. Add brackets to say which is meant", code)
	}
}

// statements translates the scripts in the ports, in order. It gives nil if there are none.
func (n *node) statements(ports ...string) *model.Node {
	var steps []*model.Node
	for _, port := range ports {
		code := n.word(port)
		p := script.NewParser(n.afford(code))
		translated, ok := p.Assignments()
		if ok {
			n.noteGrouping(p, code)
		} else {
			translated = []*model.Node{n.untranslated(port, "Script", model.Task).Node()}
		}
		steps = append(steps, translated...)
	}
	switch len(steps) {
	case 0:
		return nil
	case 1:
		return steps[0]
	}
	return model.New(model.Sequence, steps...)
}

// withConditions wraps a node in its pre- and post-conditions, the innermost first.
func (n *node) withConditions(inner *model.Node) *model.Node {
	has := func(port string) bool { return n.word(port) != "" }
	if has("_onHalted") {
		inner = n.untranslated("_onHalted", "OnHalted", model.Decorator).Node(inner)
	}
	withPost := func() {
		onSuccess, onFailure := n.statements("_onSuccess", "_post"), n.statements("_onFailure", "_post")
		if onSuccess != nil || onFailure != nil {
			inner = model.Then(inner, onSuccess, onFailure)
		}
	}
	// Post-conditions follow _failureIf and _successIf, but no skip: inside the skips they need no second test.
	decided := has("_failureIf") || has("_successIf")
	if !decided {
		withPost()
	}
	if has("_while") {
		inner = model.While(n.condition("_while"), model.Skipped, inner)
	}
	for _, pre := range []struct {
		port   string
		status model.Status
	}{{"_skipIf", model.Skipped}, {"_successIf", model.Success}, {"_failureIf", model.Failure}} {
		if has(pre.port) {
			inner = model.If(model.Not(n.condition(pre.port)), pre.status, inner)
		}
	}
	if decided {
		withPost()
	}
	return inner
}
