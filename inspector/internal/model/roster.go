package model

import (
	"cmp"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
)

// Agents lists the agents whose label or tree's name contains the filter, in the order of their entities.
func (m *Model) Agents(filter string) []bt.Agent {
	filter = strings.ToLower(filter)
	var agents []bt.Agent
	for a := range m.system.Agents() {
		if filter == "" || strings.Contains(strings.ToLower(m.Name(a)+"\n"+a.Tree().Name()), filter) {
			agents = append(agents, a)
		}
	}
	slices.SortFunc(agents, func(a, b bt.Agent) int { return cmp.Compare(a.Entity().Id(), b.Entity().Id()) })
	return agents
}

// SelectNext selects the agent after the selected one in the list, or the one before, and goes round at the ends.
func (m *Model) SelectNext(backwards bool) {
	agents := m.Agents("")
	if len(agents) == 0 {
		return
	}
	if backwards {
		slices.Reverse(agents)
	}
	next := slices.IndexFunc(agents, func(a bt.Agent) bool {
		id := a.Entity().Id()
		return !m.HasAgent() || id != m.identity.entity.Id() && id < m.identity.entity.Id() == backwards
	})
	m.Select(agents[max(0, next)])
}

// Doing gives the way from an agent's root to its first running task, as names.
func Doing(a bt.Agent) string {
	switch {
	case !a.Valid():
		return ""
	case a.Stopped():
		return "stopped"
	}
	entered := func(p *bt.Place) bool { return a.State(p).Entered }
	var names []string
	for _, node := range ActivePath(a.Root(), (*bt.Place).Children, entered) {
		if node.Kind() == bt.KindTask || node.HasName() && node != a.Root() {
			names = append(names, node.Name())
		}
	}
	return strings.Join(names, " › ")
}

// ActivePath follows the first entered child from the root down.
func ActivePath[Node any](root Node, children func(Node) []Node, entered func(Node) bool) []Node {
	var path []Node
	for level := []Node{root}; ; {
		i := slices.IndexFunc(level, entered)
		if i < 0 {
			return path
		}
		path, level = append(path, level[i]), children(level[i])
	}
}
