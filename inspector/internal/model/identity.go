package model

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

// identity is what an agent is known by once it, or its whole system, is gone.
type identity struct {
	entity donburi.Entity
	id     record.ID // which a save keeps
	tree   string
	name   string // the game's, if it gives one
	label  string
}

func (m *Model) identify(a bt.Agent) identity {
	return identity{entity: a.Entity(), id: m.control.ID(a), tree: a.Tree().Name(), name: m.givenName(a), label: m.Name(a)}
}

// counterpart finds the same agent in a loaded game, or else its namesake in a new one.
func (m *Model) counterpart(wanted identity) (namesake bt.Agent) {
	for a := range m.system.Agents() {
		switch other := m.identify(a); {
		case other.tree != wanted.tree || other.name != wanted.name:
		case other.id == wanted.id:
			return a
		case wanted.name != "" && !namesake.Valid():
			namesake = a
		}
	}
	return namesake
}

// Name gives any agent's label.
func (m *Model) Name(a bt.Agent) string {
	if !a.Valid() {
		return "gone"
	}
	return cmp.Or(m.givenName(a), fmt.Sprintf("%s #%d", a.Tree().Name(), a.Entity().Id()))
}

func (m *Model) givenName(a bt.Agent) (name string) {
	if m.options.Name != nil {
		name = m.options.Name(a)
	}
	if name == "" && m.options.EntityName != nil {
		name = m.options.EntityName(a.Entity())
	}
	return name
}

func (m *Model) nameEntity(e donburi.Entity) string {
	agent, isAgent := m.system.Agent(e)
	switch {
	case isAgent:
		return m.givenName(agent)
	case m.options.EntityName != nil:
		return m.options.EntityName(e)
	}
	return ""
}
