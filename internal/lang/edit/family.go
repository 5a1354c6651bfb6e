package edit

import (
	"slices"

	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Family is one key as all the files know it. Declarations of a name are one key if a tree sees both,
// or if one tree calls another and leaves the name out of its map.
type Family struct {
	Name string
	Keys []*Key
	// Trees are those that see it.
	Trees []*Tree
	Uses  []Use

	mapped []*Part // the calls that have it among the names in their maps
}

// links joins what has to keep one name: trees, and the values that declare or name the key.
type links struct {
	ofTree  map[*Tree][]*splice.Value
	ofValue map[*splice.Value][]*Tree
}

func (l links) join(t *Tree, v *splice.Value) {
	l.ofTree[t], l.ofValue[v] = append(l.ofTree[t], v), append(l.ofValue[v], t)
}

func (l links) Reach(from *Tree) map[*Tree]bool {
	reached, passed := map[*Tree]bool{from: true}, map[*splice.Value]bool{}
	for queue := []*Tree{from}; len(queue) > 0; queue = queue[1:] {
		for _, v := range l.ofTree[queue[0]] {
			if passed[v] {
				continue
			}
			passed[v] = true
			for _, t := range l.ofValue[v] {
				if !reached[t] {
					reached[t], queue = true, append(queue, t)
				}
			}
		}
	}
	return reached
}

// callGraph knows which trees each call may run.
type callGraph struct {
	names   []scoped
	slotted map[*Load][]*Tree // the trees that each file puts into slots
}

func (p *Project) callGraph() callGraph {
	g := callGraph{names: p.allNames(), slotted: map[*Load][]*Tree{}}
	for _, s := range g.names {
		for _, use := range s.trees {
			l := p.Load(use.file)
			if t := l.Tree(use.value.Text); t != nil && !use.isCall {
				g.slotted[l] = append(g.slotted[l], t)
			}
		}
	}
	return g
}

// callees returns a Subtree's tree. For a DynamicSubtree it is each that a file which is loaded with it puts into a slot.
func (g callGraph) callees(call *Part) (trees []*Tree) {
	if callee := call.Callee(); callee != nil {
		return []*Tree{callee}
	}
	own := call.Tree.Load
	for l, slotted := range g.slotted {
		if call.isDynamicCall() && (slices.Contains(l.paths, own.file.Path) || slices.Contains(own.paths, l.file.Path)) {
			trees = append(trees, slotted...)
		}
	}
	return trees
}

// passesTo returns the trees that would get a tree's key of a name through its calls, at any depth.
func (g callGraph) passesTo(from *Tree, name string) (trees []*Tree) {
	seen := map[*Tree]bool{from: true}
	for queue := []*Tree{from}; len(queue) > 0; queue = queue[1:] {
		for _, call := range queue[0].names().calls {
			for _, callee := range g.callees(call) {
				if !seen[callee] && call.Value().Get("map").Named(name) == nil {
					seen[callee], queue, trees = true, append(queue, callee), append(trees, callee)
				}
			}
		}
	}
	return trees
}

func (g callGraph) links(name string) links {
	l := links{map[*Tree][]*splice.Value{}, map[*splice.Value][]*Tree{}}
	for _, s := range g.names {
		if s.tree.Key(name) == nil {
			continue
		}
		for _, use := range s.keys {
			if use.Name == name && use.value != nil {
				l.join(s.tree, use.value) // an alias or a stub may serve several trees
			}
		}
		if s.uses != s.tree.names() {
			continue
		}
		for _, k := range s.tree.keySet().byName[name] {
			if k.entry != nil {
				l.join(s.tree, k.entry.Key)
			}
		}
		l.join(s.tree, s.tree.Entry.Key)
		for _, callee := range g.passesTo(s.tree, name) {
			if callee.Key(name) != nil {
				l.join(callee, s.tree.Entry.Key)
			}
		}
	}
	g.eachMapping(name, func(_ *Part, entry *splice.Entry, callee *Tree) { l.join(callee, entry.Key) })
	return l
}

// eachMapping visits the entries of calls' maps that give a value to another tree's key of a name.
func (g callGraph) eachMapping(name string, visit func(call *Part, entry *splice.Entry, callee *Tree)) {
	for _, s := range g.names {
		for _, call := range s.calls {
			entry := call.Value().Get("map").Named(name)
			if entry == nil {
				continue
			}
			for _, callee := range g.callees(call) {
				for _, t := range append(g.passesTo(callee, name), callee) {
					if t.Key(name) != nil {
						visit(call, entry, t)
					}
				}
			}
		}
	}
}

// Family returns the key that a name means in a tree.
func (p *Project) Family(t *Tree, name string) Family { return p.callGraph().family(t, name) }

// Families returns the keys that a tree sees, in the order of its Keys.
func (p *Project) Families(t *Tree) (families []Family) {
	g := p.callGraph()
	for _, k := range t.Keys() {
		families = append(families, g.family(t, k.Name))
	}
	return families
}

func (g callGraph) family(of *Tree, name string) Family {
	f, members := Family{Name: name}, g.links(name).Reach(of)
	for _, s := range g.names {
		if !members[s.tree] {
			continue
		}
		for _, use := range s.keys {
			if use.Name == name {
				f.Uses = append(f.Uses, use)
			}
		}
		if s.uses != s.tree.names() {
			continue
		}
		f.Trees = append(f.Trees, s.tree)
		for _, k := range s.tree.keySet().byName[name] {
			if !slices.ContainsFunc(f.Keys, func(known *Key) bool { return known.entry == k.entry }) {
				f.Keys = append(f.Keys, k)
			}
		}
	}
	g.eachMapping(name, func(call *Part, _ *splice.Entry, callee *Tree) {
		if members[callee] && !slices.Contains(f.mapped, call) {
			f.mapped = append(f.mapped, call)
		}
	})
	return f
}
