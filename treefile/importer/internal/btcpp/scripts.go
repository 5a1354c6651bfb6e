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
	if !n.afford(code) {
		return model.Truth(false)
	}
	if c, ok := script.Condition(code); ok {
		return c
	}
	return &model.Cond{Op: model.Declared, Use: n.Script(n.origin, "ScriptCondition", model.Condition, code, script.Keys(code))}
}

// statements translates the scripts in the ports, in order. It gives nil if there are none.
func (n *node) statements(ports ...string) *model.Node {
	var steps []*model.Node
	for _, port := range ports {
		code := n.word(port)
		if !n.afford(code) {
			return nil
		}
		translated, ok := script.Statements(code)
		if !ok {
			translated = []*model.Node{n.Script(n.origin, "Script", model.Task, code, script.Keys(code)).Node()}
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
		code := n.word("_onHalted")
		inner = n.Script(n.origin, "OnHalted", model.Decorator, code, script.Keys(code)).Node(inner)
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
