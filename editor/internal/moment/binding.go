package moment

import (
	"slices"

	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/lang/edit"
)

// Spot is a part of a tree in the editor.
type Spot struct {
	Tree string `json:"tree"`
	ID   string `json:"id"`
}

// Target is a Spot, with the calls that lead to it from the agent's tree.
type Target struct {
	Spot
	Through []Spot `json:"through,omitempty"`
}

// Binding says which parts of the files a running tree's places stand for. It goes by shape and by
// names, not by lines, since a game or a recording may have another version of the files.
type Binding struct {
	// Differs is set if the running tree has places that the files lack, or the other way round, or other properties.
	Differs bool

	inScenario bool
	calls      []*call           // the agent's tree first
	byPath     map[string]Target // the outermost part of each place
	refs       map[*edit.Tree]string
	resolve    func(from *edit.Tree, name string) *edit.Tree
}

// call is one use of a tree. A call's node and the root of the tree that it calls are one place.
type call struct {
	tree    string
	through []Spot
	root    *Place
	places  map[string]*Place // by part
	parts   map[string]string // by path
}

// Bind lays a running tree over the tree of the files that it was made from.
func Bind(project *edit.Project, t *edit.Tree, root *Place) *Binding {
	b := &Binding{byPath: map[string]Target{}, refs: map[*edit.Tree]string{}}
	b.resolve = func(from *edit.Tree, name string) *edit.Tree {
		if found := from.Load.Tree(name); found != nil {
			return found
		}
		found, _ := project.Tree(name) // a game may fill a slot with a tree that the caller's file does not see
		return found
	}
	b.enter(t, nil, root, root.Decorators, root.Services)
	return b
}

// BindWhole is for a tree that is drawn just as it runs, under a name. Its parts' IDs are their paths.
func BindWhole(name string, t *record.Tree) *Binding {
	c := &call{tree: name, root: t.Root, places: map[string]*Place{}, parts: map[string]string{}}
	b := &Binding{calls: []*call{c}, byPath: map[string]Target{}}
	for _, p := range t.Places {
		c.places[p.Path], c.parts[p.Path], b.byPath[p.Path] = p, p.Path, Target{Spot: Spot{name, p.Path}}
	}
	return b
}

// BindByName finds the tree of the files that a running tree was made from. It is nil if they have none.
func BindByName(project *edit.Project, running *record.Tree) (best *Binding) {
	for _, t := range project.Trees() {
		if t.Name != running.Name || t.InGame() || t.Root() == nil {
			continue
		}
		// A scenario that was written from a run has a copy of its tree.
		if b := Bind(project, t, running.Root); best == nil || !t.File.IsScenario() && (best.Differs || best.inScenario) {
			best, b.inScenario = b, t.File.IsScenario()
		}
	}
	return best
}

// Tree names the agent's tree in the editor.
func (b *Binding) Tree() string { return b.calls[0].tree }

// Node is a node of the editor's, with the places that it stands for: one in each call of its tree.
type Node struct {
	ID     string
	Depth  int
	Places []*Place
	// Calls is set if what lies beneath its places is in another tree.
	Calls bool
}

// Nodes lists those of a tree, each before its children.
func (b *Binding) Nodes(tree string) (nodes []Node) {
	indexes := map[string]int{}
	var visit func(c *call, p *Place, depth int) bool
	visit = func(c *call, p *Place, depth int) bool {
		id, isOwn := c.parts[p.Path]
		if !isOwn {
			return false
		}
		if _, known := indexes[id]; !known {
			indexes[id], nodes = len(nodes), append(nodes, Node{ID: id, Depth: depth})
		}
		i := indexes[id]
		nodes[i].Places = append(nodes[i].Places, p)
		for _, child := range p.Children {
			if !visit(c, child, depth+1) && p.Subtree != "" {
				nodes[i].Calls = true
			}
		}
		return true
	}
	for _, c := range b.calls {
		if c.tree == tree {
			visit(c, c.root, 0)
		}
	}
	return nodes
}

// Link says where the editor shows a place. It is nil for none.
func (b *Binding) Link(p *Place) *Link {
	if p == nil {
		return nil
	}
	return &Link{p.Name, b.target(p)}
}

func (b *Binding) enter(t *edit.Tree, through []Spot, node *Place, decorators, services []*Place) {
	if t == nil || t.Root() == nil {
		return
	}
	if b.refs[t] == "" {
		b.refs[t] = t.Ref()
	}
	c := &call{tree: b.refs[t], through: through, root: node, places: map[string]*Place{}, parts: map[string]string{}}
	b.calls = append(b.calls, c)
	b.bindNode(c, t.Root(), node, decorators, services)
}

// bindNode is given those of the node's attachments that no call on the way has taken.
func (b *Binding) bindNode(c *call, part *edit.Part, node *Place, decorators, services []*Place) {
	note := func(part *edit.Part, place *Place) {
		c.places[part.ID], c.parts[place.Path] = place, part.ID
		if _, known := b.byPath[place.Path]; !known {
			b.byPath[place.Path] = Target{Spot{c.tree, part.ID}, c.through}
		}
	}
	note(part, node)
	decorators = b.pair(part.Decorators, decorators, note)
	services = b.pair(part.Services, services, note)
	inner := append(slices.Clip(c.through), Spot{c.tree, part.ID})
	switch {
	case part.IsCall():
		if len(inner) < maxCalls {
			b.enter(part.Callee(), inner, node, decorators, services)
		}
		return
	case node.Dynamic:
		decorators = decorators[:max(0, len(decorators)-1)] // the engine's own, which checks the slot
		for _, child := range node.Children {
			b.enter(b.resolve(part.Tree, node.Subtree), inner, child, child.Decorators, child.Services)
		}
	default:
		spare := b.pair(part.Children, node.Children, func(part *edit.Part, child *Place) {
			b.bindNode(c, part, child, child.Decorators, child.Services)
		})
		b.Differs = b.Differs || len(spare) > 0
	}
	b.Differs = b.Differs || len(decorators)+len(services) > 0
}

// maxCalls ends a chain of trees whose roots call each other, as a half-finished file may have.
const maxCalls = 256

// pair gives each part the first place that could be made from it, and returns the places that are left.
func (b *Binding) pair(parts []*edit.Part, places []*Place, bind func(*edit.Part, *Place)) []*Place {
	for _, part := range parts {
		if part.Disabled() {
			continue
		}
		i := slices.IndexFunc(places, func(p *Place) bool { return couldMake(part, p) })
		if i < 0 {
			b.Differs = true
			continue
		}
		b.Differs = b.Differs || isRetuned(part, places[i])
		bind(part, places[i])
		if i == 0 {
			places = places[1:]
		} else {
			places = slices.Concat(places[:i], places[i+1:])
		}
	}
	return places
}

// isRetuned reports whether a part's properties have changed. It can tell only for the nodes that are the same with no game.
func isRetuned(part *edit.Part, p *Place) bool {
	isPlain := part.Type != nil && part.Type.Builtin && part.Type.Prototype != nil && part.Type.Category != "Space" && p.Subtree == ""
	return isPlain && part.Place() != nil && display.Short(part.Place().Description()) != display.Short(p.Description)
}

func couldMake(part *edit.Part, p *Place) bool {
	if name := part.Value().Get("name").String(); name != "" {
		return name == p.Name
	}
	if part.IsCall() {
		return p.Subtree != ""
	}
	return part.TypeName() == p.Type
}

// choose picks the call of a tree to show: the one that was stepped into, or else one that is running.
func (b *Binding) choose(tree string, through []Spot, isEntered func(*Place) bool) *call {
	var first, running *call
	for _, c := range b.calls {
		switch {
		case c.tree != tree:
		case len(through) > 0 && slices.Equal(c.through, through):
			return c
		case running == nil && isEntered(c.root):
			running = c
		case first == nil:
			first = c
		}
	}
	if running != nil {
		return running
	}
	return first
}

// nearest gives the part that stands for a place, or for the call that it lies in.
func (c *call) nearest(p *Place) (id string, ok bool) {
	for ; p != nil && !ok; p = p.Parent {
		id, ok = c.parts[p.Path]
	}
	return id, ok
}

// target says where the editor shows a place. It is nil if it does not.
func (b *Binding) target(p *Place) *Target {
	for ; p != nil; p = p.Parent {
		if t, ok := b.byPath[p.Path]; ok {
			return &t
		}
	}
	return nil
}

// PartAt gives the ID of the part that the place at a path stands for, or nothing.
func (b *Binding) PartAt(path string) string { return b.byPath[path].ID }
