package spatial

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/spatial/internal/kdtree"
)

// FindNearestOptions describe a [Space.FindNearest].
type FindNearestOptions struct {
	// Into is the key that receives the entity.
	Into bt.Key[donburi.Entity] `key:"written" help:"The key that receives the entity."`
	// Range is how far to look. 0 means no limit.
	Range bt.Value[float64] `min:"0" help:"How far to look. 0 means no limit."`
	// Among is the filter of a donburi query, such as filter.Contains(EnemyTag).
	Among filter.LayoutFilter `bt:"-"`
	// Accept, if given, rules candidates out, by team or line of sight say. It must change nothing.
	// It is asked about every candidate nearer than the answer, so give a Range if it may refuse most.
	Accept func(c *bt.Context, candidate *donburi.Entry) bool

	name  string
	space Space
	group *group
}

// FindNearest is a service that writes the nearest entity that matches a filter to a key, or
// clears the key if there is none. It never finds the agent itself.
//
// All agents share one index of the candidates, which holds their positions as they were at the
// first search of the update. A search takes time in the logarithm of their number.
func (s Space) FindNearest(o FindNearestOptions) bt.Service {
	o.space, o.group = s, &group{o.Among}
	return bt.NewService(findNearest(o))
}

// FindNearestDefinition makes [Space.FindNearest] a node type for files, with the properties
// into and range. The options give Among and Accept, and the default of range.
func (s Space) FindNearestDefinition(name, help string, o FindNearestOptions) bt.Definition {
	o.name, o.space, o.group = name, s, &group{o.Among}
	return bt.Definition{Name: name, Help: help, Kind: bt.KindService, Prototype: findNearest(o)}
}

type findNearest FindNearestOptions

func (n *findNearest) Name() string { return cmp.Or(n.name, "FindNearest") }
func (findNearest) Icon() string    { return "target" }

func (n *findNearest) Compile(*bt.Compiler) error {
	if n.Among == nil {
		return errors.New("there is nothing to look for; set Among to a filter, such as filter.Contains(EnemyTag)")
	}
	return nil
}

func (n *findNearest) Describe() string {
	text := fmt.Sprintf("into %v", n.Into)
	if reach, ok := constant(n.Range); !ok || reach != 0 {
		text = fmt.Sprintf("within %v, %s", n.Range, text)
	}
	if n.Accept != nil {
		text += withFunction
	}
	return text
}

func (n *findNearest) Values(c *bt.Context, _ bt.Verbosity) []string {
	if !n.Into.IsSet(c) {
		return []string{"none found"}
	}
	return n.space.distanceValues(c, nil, bt.From(n.Into))
}

func (n *findNearest) Run(c *bt.Context) {
	found, reach := donburi.Null, cmp.Or(n.Range.Get(c), math.Inf(1))
	if at, ok := n.space.Position(c.Entry()); ok && reach > 0 {
		w, self := c.World(), c.Entity()
		found = n.group.index(c.System(), n.space).Nearest(at, reach+slack, func(e donburi.Entity) bool {
			return e != self && w.Valid(e) && (n.Accept == nil || n.Accept(c, w.Entry(e)))
		})
	}
	n.Into.Set(c, found)
}

// group gives a filter, which cannot be compared, an identity to keep its index under.
type group struct{ filter filter.LayoutFilter }

type groupIndex struct {
	group *group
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
		if index.group == of {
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
	spare.group = of
	return spare
}

func (g *group) index(s *bt.System, space Space) *kdtree.Tree {
	epoch := s.Epoch()
	index := bt.Local[groupIndexes](s).find(g, epoch)
	if index.fresh {
		return &index.tree
	}
	index.epoch, index.fresh = epoch, true
	index.tree.Clear()
	// Not a donburi.Query: one shared by a tree races between worlds, and remembers each for ever.
	w := s.World()
	for _, archetype := range w.Archetypes() {
		if !g.filter.MatchesLayout(archetype.ComponentTypes()) {
			continue
		}
		for _, e := range archetype.Entities() {
			if p, ok := space.Position(w.Entry(e)); ok {
				index.tree.Add(e, p)
			}
		}
	}
	return &index.tree
}
