package spatial

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	bt "github.com/kinome/kinome/btsystem"
)

// FindNearestOptions describe a [Space.FindNearest] or a [Space.PickNearest].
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
	// With lists components and tags that a candidate must have.
	With []donburi.IComponentType `help:"Components and tags that it must have."`
	// Without lists those that it must not have.
	Without []donburi.IComponentType `help:"Components and tags that it must not have."`
	// Where is a test of a candidate, made with [bt.ComputedFor] over its entity. The zero Value takes any.
	Where bt.Value[bool] `it:"entity" help:"A test that it must pass, as it."`

	name  string
	space Space
	group group
}

// FindNearest is a service that writes the nearest entity that matches a filter to a key, or
// clears the key if there is none. It never finds the agent itself.
//
// All agents share one index of the candidates, which holds their positions as they were at the
// first search of the update. A search takes time in the logarithm of their number.
func (s Space) FindNearest(o FindNearestOptions) bt.Service {
	return bt.NewService(findNearest{s.nearest(o)})
}

// PickNearest is [Space.FindNearest] as a task. It fails, and clears the key, if there is none.
func (s Space) PickNearest(o FindNearestOptions) bt.Node {
	return bt.NewTask(pickNearest{s.nearest(o)})
}

// FindNearestDefinition makes [Space.FindNearest] a node type for files, with the properties
// of the built-in one. The options give Among and Accept, and the properties' defaults.
func (s Space) FindNearestDefinition(name, help string, o FindNearestOptions) bt.Definition {
	o.name = name
	return bt.Definition{Name: name, Help: help, Kind: bt.KindService, Prototype: findNearest{s.nearest(o)}}
}

func (s Space) nearest(o FindNearestOptions) nearest {
	o.space, o.group, o.Where = s, groupOf(o.Among), cmp.Or(o.Where, anyCandidate)
	return nearest(o)
}

// nearestInFiles finds other agents, unless a file names components to look for.
func (s Space) nearestInFiles() nearest {
	return nearest{Where: anyCandidate, space: s, group: group{among: &agentFilter}}
}

type (
	nearest     FindNearestOptions
	findNearest struct{ nearest }
	pickNearest struct{ nearest }
)

func (n *findNearest) Name() string { return cmp.Or(n.name, "FindNearest") }
func (pickNearest) Name() string    { return "PickNearest" }
func (nearest) Icon() string        { return "target" }

func (n *nearest) Compile(*bt.Compiler) error {
	if n.Among == nil && len(n.With) > 0 {
		n.group = group{}
	} else if n.group.among == nil {
		return errors.New("there is nothing to look for; set Among to a filter, such as filter.Contains(EnemyTag)")
	}
	return n.group.narrow(n.With, n.Without)
}

func (n *nearest) Describe() string {
	text := fmt.Sprintf("into %v", n.Into)
	if !isZero(n.Range) {
		text = fmt.Sprintf("within %v, %s", n.Range, text)
	}
	text += describeFilter(n.With, n.Without, n.Where)
	if n.Accept != nil {
		text += withFunction
	}
	return text
}

func (n *nearest) Values(c *bt.Context, _ bt.Verbosity) []string {
	if !n.Into.IsSet(c) {
		return []string{"none found"}
	}
	return n.space.distanceValues(c, nil, bt.From(n.Into))
}

func (n *nearest) find(c *bt.Context) donburi.Entity {
	at, ok := n.space.Position(c.Entry())
	reach := reachOf(n.Range.Get(c))
	if !ok || !(reach > 0) {
		return donburi.Null
	}
	w, self := c.World(), c.Entity()
	return n.group.index(c.System(), n.space).Nearest(at, reach+slack, func(e donburi.Entity) bool {
		return e != self && w.Valid(e) && !n.isFormerAgent(c, e) && bt.GetFor(c, n.Where, e) && (n.Accept == nil || n.Accept(c, w.Entry(e)))
	})
}

func (n *findNearest) Run(c *bt.Context) { n.Into.Set(c, n.find(c)) }

func (n *pickNearest) Execute(c *bt.Context) bt.Result {
	found := n.find(c)
	n.Into.Set(c, found)
	if found == donburi.Null {
		return bt.Failed
	}
	return bt.Succeeded
}

// isFormerAgent is true, in a search for agents, of an entity that has been detached: it keeps its Agent component.
func (n *nearest) isFormerAgent(c *bt.Context, e donburi.Entity) bool {
	if n.group.among != &agentFilter {
		return false
	}
	_, runsATree := c.System().Agent(e)
	return !runsATree
}
