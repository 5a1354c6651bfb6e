package loader

import "maps"

// warnOfUnusedKeys looks at the keys of files and trees. Those of schemas may serve files that are not loaded.
func (l *loader) warnOfUnusedKeys() {
	usedAnywhere := map[string]bool{}
	for _, t := range l.trees {
		maps.Copy(usedAnywhere, t.uses)
	}
	sets := map[*keySet]bool{}
	for _, f := range l.order {
		sets[f.keys] = true
	}
	for _, t := range l.listed {
		sets[t.keys] = true
		for _, set := range []*keySet{t.keys, t.file.keys} {
			for _, k := range set.own {
				// Any tree may turn up in a slot, and read the caller's keys by name.
				k.used = k.used || t.uses[k.Name] || t.dynamic && usedAnywhere[k.Name]
			}
		}
	}
	for set := range sets {
		for _, k := range set.own {
			if !k.used {
				l.Report.Warn(k.at, "nothing uses the key "+k.at.String(), "remove it or, if only Go code uses it, register its schema with Registry.AddSchema")
			}
		}
	}
}
