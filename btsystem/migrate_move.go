package btsystem

import "github.com/kinome/kinome/internal/base/image"

// movingState is scratch for an agent on its way to another program.
type movingState struct {
	image.State
	marks     []turnMarks
	hookMarks []hookMarks
}

// move carries a running agent over to the migration's program, without hooks. It gives the keys whose values an edit has changed.
func (m *migration) move(a *agent, takeDefaults bool) (changed []*cell) {
	s, state := a.pool.system, &a.pool.system.moving.State
	a.capture(state)
	for i := range m.editedKeys {
		e := &m.editedKeys[i]
		value, isNews := e.carry(state.Keys[e.from.index], takeDefaults)
		state.Keys[e.from.index] = value
		if isNews {
			changed = append(changed, e.to)
		}
	}
	a.dropReferences()
	old := *a
	s.retired = append(s.retired, retiredStorage{pool: a.pool, rowIndex: a.rowIndex})
	s.poolFor(m.to).giveRow(a)
	m.handOverBoxes(&old, a)
	m.adopt(a, state)
	for t := a.firstTicket(); t != nil; t = t.next {
		if at := m.newPlace[t.node.id]; at >= 0 {
			t.node = m.to.places[at].node
		}
	}
	return changed
}

// handOverBoxes leaves memory that holds references where it is, since it may point at itself, as a strings.Builder does.
func (m *migration) handOverBoxes(from, to *agent) {
	for old, at := range m.newPlace {
		if before := from.pool.places[old]; at >= 0 && before.memoryAt < 0 {
			kept, unused := from.box(before.memoryAt), to.box(to.pool.places[at].memoryAt)
			*kept, *unused = *unused, *kept
		}
	}
}

func (a *agent) box(at location) *pointer {
	return &a.pool.boxed[int(a.rowIndex)*len(a.pool.boxes)+int(^at)]
}
