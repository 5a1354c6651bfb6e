package spatial

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/nodes/spatial/internal/kdtree"
)

// group is the entities that a node chooses among, as far as their components decide.
type group struct {
	// among may be nil. It is a pointer so as to have an identity, since filters cannot be compared.
	among         *filter.LayoutFilter
	with, without []donburi.IComponentType
	// spread makes its index faster for crowds. It would change which of two equally near FindNearest takes.
	spread bool
}

var (
	agentFilter = filter.Contains(components.Agent)
	// anyCandidate is the default of a where property.
	anyCandidate = bt.Const(true)
)

func groupOf(among filter.LayoutFilter) group {
	if among == nil {
		return group{}
	}
	return group{among: &among}
}

// narrow adds a node's with and without properties.
func (g *group) narrow(with, without []donburi.IComponentType) error {
	g.with, g.without = slices.Clone(with), slices.Clone(without)
	if slices.Contains(with, nil) || slices.Contains(without, nil) {
		return errors.New("one of its components is nil; declare the component before the tree is built")
	}
	if slices.ContainsFunc(with, func(c donburi.IComponentType) bool { return slices.Contains(without, c) }) {
		return errors.New("a component is in both with and without, so nothing can match; remove one")
	}
	return nil
}

func (g *group) equals(other *group) bool {
	return g.among == other.among && g.spread == other.spread && slices.Equal(g.with, other.with) && slices.Equal(g.without, other.without)
}

func (g *group) matches(layout []donburi.IComponentType) bool {
	has := func(c donburi.IComponentType) bool { return slices.Contains(layout, c) }
	lacks := func(c donburi.IComponentType) bool { return !has(c) }
	return !slices.ContainsFunc(g.with, lacks) && !slices.ContainsFunc(g.without, has) &&
		(g.among == nil || (*g.among).MatchesLayout(layout))
}

func (g *group) holds(w donburi.World, e donburi.Entity) bool {
	return w.Valid(e) && g.matches(w.Entry(e).Archetype().ComponentTypes())
}

// members is no donburi.Query, since one that a tree shares races between worlds, and remembers each for ever.
func (g *group) members(w donburi.World) iter.Seq[donburi.Entity] {
	return func(yield func(donburi.Entity) bool) {
		for _, archetype := range w.Archetypes() {
			if len(archetype.Entities()) == 0 || !g.matches(archetype.ComponentTypes()) {
				continue
			}
			for _, e := range archetype.Entities() {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// describeFilter is empty for a node that has none of the three properties.
func describeFilter(with, without []donburi.IComponentType, where bt.Value[bool]) string {
	text := describeComponents(", with ", with) + describeComponents(", without ", without)
	if passes, ok := constant(where); !ok || !passes {
		text += ", where " + where.String()
	}
	return text
}

func describeComponents(lead string, list []donburi.IComponentType) string {
	if len(list) == 0 {
		return ""
	}
	names := make([]string, len(list))
	for i, c := range list {
		names[i] = strings.TrimSpace(c.Name()) // a stand-in's ends in a space
	}
	return lead + strings.Join(names, " and ")
}

// groupIndex holds a group's positions as they were at the first search of an epoch.
type groupIndex struct {
	group group
	epoch uint64
	fresh bool
	tree  kdtree.Tree
}

type groupIndexes struct{ all []*groupIndex }

// Reset is called by the engine on a load or a rollback.
func (g *groupIndexes) Reset() {
	for _, index := range g.all {
		index.fresh = false
	}
}

// find takes over a stale index before it makes one, so trees that come and go leave none behind.
func (g *groupIndexes) find(of *group, epoch uint64) *groupIndex {
	var spare *groupIndex
	for _, index := range g.all {
		index.fresh = index.fresh && index.epoch == epoch
		if index.group.equals(of) {
			return index
		}
		if !index.fresh {
			spare = index
		}
	}
	if spare == nil {
		spare = &groupIndex{}
		g.all = append(g.all, spare)
	}
	spare.group = *of
	return spare
}

// index must not be called from a pure hook: tools call those at will, and would move the moment that it shows.
func (g *group) index(s *bt.System, space Space) *kdtree.Tree {
	epoch := s.Epoch()
	index := bt.Local[groupIndexes](s).find(g, epoch)
	if index.fresh {
		return &index.tree
	}
	index.epoch, index.fresh = epoch, true
	index.tree.Clear()
	w := s.World()
	for e := range g.members(w) {
		if p, ok := space.Position(w.Entry(e)); ok {
			index.tree.Add(e, p)
		}
	}
	if g.spread {
		index.tree.Spread()
	}
	return &index.tree
}
