package btsystem

// Generation and the methods below serve package components.
func (a *agent) Generation() uint32 { return a.generation }

func (a *agent) TreeName() string { return a.pool.tree.name }

func (a *agent) ActivePaths() []string {
	var paths []string
	for _, n := range a.pool.nodes {
		if a.isEntered(n) {
			paths = append(paths, n.Path())
		}
	}
	return paths
}

func (a *agent) KeyValues() map[string]any {
	byName := map[string]any{}
	for _, c := range a.pool.cells {
		if !c.isRoll {
			byName[c.key.name] = c.key.typ.At(read(a.handle(), c.key)).Interface()
		}
	}
	return byName
}

func (a *agent) MemoryValues() map[string]any {
	byPath := map[string]any{}
	for _, p := range a.pool.places {
		if p.memory != nil {
			byPath[p.Path()] = p.memory.At(a.at(p.memoryAt)).Interface()
		}
	}
	return byPath
}
