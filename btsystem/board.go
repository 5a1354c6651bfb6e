package btsystem

import "unsafe"

// Board is where keys are read and written: a [*Context], an [Agent] or a [Squad].
type Board interface{ isBoard() }

func (*Context) isBoard() {}
func (Agent) isBoard()    {}
func (Squad) isBoard()    {}

// keysElsewhere are the flags of an agent whose keys cannot simply be read from its rows.
const keysElsewhere = inSquad | orphaned | readsTraced

// isNearby reports whether the first place to look has led to a key in the tick row of the hook's own agent, as it mostly does.
func (c *Context) isNearby(entry *keyTableEntry, def *keyDef) bool {
	return entry.id == def.id && entry.offset >= 0 && c.agent.flags&keysElsewhere == 0
}

// read points at a key's value.
func read(b Board, def *keyDef) pointer {
	if c, ok := b.(*Context); ok && def != nil {
		if entry := c.place.keys.probe(def.id); c.isNearby(entry, def) {
			return unsafe.Add(c.agent.tickRow, entry.offset)
		}
	}
	return readAnywhere(b, def)
}

func readAnywhere(b Board, def *keyDef) pointer {
	a, cell := locate(b, def, false)
	if a == nil {
		return def.typ.Zero
	}
	if cell.key.computed != nil {
		return a.compute(b, cell)
	}
	return a.at(cell.location)
}

// locate finds the record and the cell that a key stands for. The record is nil if its agent is gone.
func locate(b Board, def *keyDef, writing bool) (*agent, *cell) {
	if def == nil {
		misuse("a zero Key was used; declare it with NewKey before it is used")
	}
	if c, ok := b.(*Context); ok && c.hookClass < pureHook {
		if entry := c.place.keys.probe(def.id); c.isNearby(entry, def) {
			return c.agent, entry.cell
		}
	}
	if h, ok := b.(Agent); ok {
		if a := h.live(); a != nil && a.flags&(inSquad|readsTraced) == 0 {
			if entry := a.pool.keys.probe(def.id); entry.id == def.id {
				return a, entry.cell
			}
		}
	}
	a, cell := locateSlowly(b, def, writing)
	if a != nil && cell == nil {
		misuse("%s has no key %q of type %s; declare it in the schema", a.pool.title(), def.name, def.typ.Go)
	}
	return a, cell
}

func locateSlowly(b Board, def *keyDef, writing bool) (*agent, *cell) {
	var a *agent
	var keys *keyTable
	switch b := b.(type) {
	case *Context:
		if writing {
			b.mustBeImpure("write a key")
		}
		a, keys = b.agent, b.place.keys
		if a.flags&orphaned != 0 {
			a, keys = b.boardAfterEnd(def, writing)
		}
	case Agent:
		a = b.live()
	case Squad:
		a = b.board.live()
	default:
		misuse("key %q needs a *Context, an Agent or a Squad", def.name)
	}
	if a == nil {
		return nil, nil
	}
	if keys == nil {
		keys = a.pool.keys
	}
	if a.flags&readsTraced != 0 && !writing {
		a.pool.system.traceRead(a, keys, def)
	}
	found := keys.find(def.id)
	if def.computed != nil {
		found = &def.computed.cell
	}
	if writing && found != nil && found.key.computed != nil {
		refuseWrite(def, found)
	}
	if a.flags&inSquad != 0 && (found == nil || found.owner == nil) {
		id := def.id
		if found != nil {
			id = found.key.id
		}
		if squad, shared := a.sharedKey(id); squad != nil {
			return squad, shared
		}
	}
	return a, found
}

// boardAfterEnd serves a hook that has removed its own agent or swapped its tree, and is still running.
func (c *Context) boardAfterEnd(def *keyDef, writing bool) (*agent, *keyTable) {
	switch live := c.Agent().live(); {
	case live != nil && live.pool == c.agent.pool:
		return live, c.place.keys
	case live != nil && live.pool.keys.find(def.id) != nil:
		return live, nil
	case writing:
		return nil, nil
	}
	return c.agent, c.place.keys
}
