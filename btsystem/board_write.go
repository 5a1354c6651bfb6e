package btsystem

import (
	"unsafe"

	"github.com/kinome/kinome/internal/base/values"
)

// writeRaw writes a value that holds no pointers.
func writeRaw(b Board, def *keyDef, value pointer) {
	if c, ok := b.(*Context); ok && def != nil && c.hookClass < pureHook {
		if entry := c.place.keys.probe(def.id); c.isNearby(entry, def) {
			if stored := unsafe.Add(c.agent.tickRow, entry.offset); !def.typ.IsSameWord(stored, value) {
				c.agent.store(entry.cell, def.typ, stored, value, true)
			}
			return
		}
	}
	if a, cell := locate(b, def, true); a != nil {
		c, isHook := b.(*Context)
		a.store(cell, def.typ, a.at(cell.location), value, isHook && c.agent == a)
	}
}

// store is write for a key that holds no tree. If the agent's own hook makes a change that can alter no verdict, only tracers hear of it.
// The type is the writer's, since that of a key which a file has declared calls an Equal method by reflection.
func (a *agent) store(cell *cell, typ *values.Type, stored, value pointer, isOwn bool) {
	if cell.isEntity {
		a.writeEntity(cell, entityAt(value))
		return
	}
	if typ.Equal(stored, value) {
		return
	}
	matters := !isOwn || cell.needsCare || cell.subscribers != nil || cell.matters(stored, value)
	typ.Copy(stored, value)
	if matters {
		a.changed(cell)
	} else if a.pool.system.tracing {
		a.traceWrite(cell)
	}
}

func (a *agent) write(cell *cell, value pointer) {
	if cell.isTree {
		a.writeTree(cell, *(**Tree)(value))
	} else {
		a.store(cell, cell.key.typ, a.at(cell.location), value, false)
	}
}

// changed follows a write that changed a value.
func (a *agent) changed(cell *cell) {
	if cell.needsCare {
		a.careFor(cell)
	}
	if a.flags&isSquad != 0 {
		a.tellMembers(cell)
		return
	}
	a.notify(cell)
	if a.pool.system.tracing {
		a.traceWrite(cell)
	}
}

func (a *agent) traceWrite(cell *cell) {
	s := a.pool.system
	a.witnessWrite(cell, a.at(cell.location))
	if len(s.tracers) > 0 {
		s.emit(Event{Kind: EventWrite, Agent: a.handle(), Key: cell.key.public, By: s.runningPlace()})
	}
}

// notify wakes the agent if a node that is being watched observes the cell.
func (a *agent) notify(cell *cell) {
	if cell.observers != nil {
		a.prefetchRowInCrowd() // all of it, since a full turn is likely to follow
	}
	for i := range cell.observers {
		o := &cell.observers[i]
		if w := a.word(o.word); w.entered&o.self|w.listening&o.gate != 0 {
			w.dirty |= w.entered&o.self | w.listening&o.gate
			a.flags |= anyDirty
			a.wake()
		}
	}
	for i := range cell.subscribers {
		a.tell(&cell.subscribers[i])
	}
}

func (a *agent) tell(l *subscriber) {
	n := l.place.node
	st := a.state(n)
	st.flags |= l.changes
	if l.place.runsOnChange {
		a.schedule(l.place).due = 0
		if a.isEntered(n) {
			a.wake()
		}
	}
	if l.resetsResume {
		a.resumeMemory(l.place).KeyChanged = true
	}
	if l.wakes && st.flags&running != 0 && (st.flags&started != 0) == (l.place.kind == KindTask) {
		st.flags |= woken
		a.wake()
	}
	if l.keyBit != 0 && a.isWatched(n) {
		*a.unheard(l.place) |= l.keyBit
		a.markDirty(n)
		a.wake()
	}
}
