package btdebug

import (
	"strings"

	bt "github.com/kinome/kinome/btsystem"
)

// failedTask gives the task of a branch whose failure ended the branch's latest run, or nil.
func (e explainer) failedTask(n *bt.Place) *bt.Place {
	if state := e.State(n); state.Entered || state.Refused || state.Last != bt.Failed {
		return nil
	}
	if n.Kind() == bt.KindTask {
		return n
	}
	for _, child := range n.Children() {
		if task := e.failedTask(child); task != nil {
			return task
		}
		if n.Flow() == bt.FlowSequence && e.State(child).Refused {
			break // the results of later children are from earlier runs
		}
	}
	return nil
}

// lastFailure tells of a task that starts and fails, which no condition explains. Its values may.
func (e explainer) lastFailure(n *bt.Place) string {
	switch task := e.failedTask(n); task {
	case nil:
		return ""
	case n:
		return beneath + e.withValues("it failed when it last ran", n)
	default:
		return beneath + e.withValues(name(task)+" failed when it last ran", task)
	}
}

// failureValues is lastFailure where the failure itself has been told already.
func (e explainer) failureValues(n *bt.Place) string {
	if task := e.failedTask(n); task != nil {
		return e.valuesBeneath(task)
	}
	return ""
}

// valuesBeneath gives a place's values on a line of their own, if it has any.
func (e explainer) valuesBeneath(p *bt.Place) string {
	values := valuesOf(e.Agent, p, bt.Basic)
	if len(values) == 0 {
		return ""
	}
	return beneath + name(p) + ": " + strings.Join(values, ", ")
}
