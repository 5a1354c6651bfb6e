package spatial

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/filter"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/internal/tokens"
)

// ClaimOptions describe a [Space.Claim]. If Into holds a point, the candidates are Points. If it holds an
// entity, they are those that pass Among, With and Without: of Entities if that is given, and else of the world.
type ClaimOptions struct {
	// Into is the key that receives the entity or the point.
	Into bt.AnyKey `key:"written" accepts:"entity,Vec2" help:"The key that receives the entity or the point."`
	// Points are the candidates, for a key that holds a point.
	Points bt.Value[[]dmath.Vec2] `help:"The candidates, for a key that holds a point."`
	// Entities are the candidates, for a key that holds an entity.
	Entities bt.Value[[]donburi.Entity] `help:"The candidates, for a key that holds an entity. Absent: all that pass with and without."`
	// Among is the filter of a donburi query.
	Among filter.LayoutFilter `bt:"-"`
	// With lists components and tags that a candidate must have.
	With []donburi.IComponentType `help:"Components and tags that it must have."`
	// Without lists those that it must not have.
	Without []donburi.IComponentType `help:"Components and tags that it must not have."`
	// Where is a test of a candidate, made with [bt.ComputedFor] over the type of Into. The zero Value takes any.
	Where bt.Value[bool] `it:"into" help:"A test that it must pass, as it."`
	// Score rates a candidate, and is made as Where is. The highest wins, and of equals the nearest. NaN rules one out.
	Score bt.Value[float64] `it:"into" help:"How good it is, as it. The highest wins, and of equals the nearest."`
	// Range is how far to look. 0 means no limit.
	Range bt.Value[float64] `min:"0" help:"How far to look. 0 means no limit."`
	// Reachable rules out the candidates that the path finder cannot reach, to within Radius.
	Reachable bool `help:"Rule out the candidates that the path finder cannot reach, to within radius."`
	// Radius is how close to a candidate a path must end.
	Radius bt.Value[float64] `min:"0" help:"How close to a candidate a path must end."`
	// Group tells apart several claims on one thing, as a Token's purpose does.
	Group bt.Value[string] `help:"Tells apart several claims on one thing, as a Token's group does."`
	// Size is how many agents may hold one candidate at once. The zero Value means 1.
	Size bt.Value[int] `min:"1" help:"How many agents may hold one candidate at once."`

	space   Space
	group   group
	ofPoint bool
}

var oneHolder = bt.Const(1)

// Claim is a condition that passes while a candidate is free. Entering its node chooses the best, writes it
// to a key and reserves it, all in one step; leaving gives it up, and leaves the key alone. The reservation
// is a token, so a [nodes.Token] on the same entity and group excludes it, and it is saved and freed as one is.
//
// When a [nodes.Resume] goes back into its node, it takes the same candidate again. If that is no longer
// to be had, it chooses another, and the node starts afresh.
//
// As a Self observer it fails when the claimed entity is removed. As an observer it is checked
// in every turn, or at its interval, and each check may go through all the candidates.
func (s Space) Claim(o ClaimOptions) bt.Decorator {
	o.space, o.group = s, groupOf(o.Among)
	o.Where, o.Size = cmp.Or(o.Where, anyCandidate), cmp.Or(o.Size, oneHolder)
	return bt.NewDecorator(claim(o))
}

type claim ClaimOptions

type claimMemory struct {
	Token tokens.Memory
	// Entered tells a node that has lost its token from one that has yet to take it.
	Entered bool
}

func (claim) Name() string { return "Claim" }
func (claim) Icon() string { return "token" }

func (k *claim) Compile(*bt.Compiler) error {
	_, k.ofPoint = bt.As[dmath.Vec2](k.Into)
	hasFilter := k.Among != nil || len(k.With) > 0
	switch {
	case k.ofPoint && (hasFilter || len(k.Without) > 0 || isGiven(k.Entities)):
		return fmt.Errorf("it chooses among entities, but key %q holds a point; use a key that holds an entity", k.Into.Name())
	case !k.ofPoint && isGiven(k.Points):
		return fmt.Errorf("it chooses among points, but key %q holds an entity; use a key that holds a point", k.Into.Name())
	case !hasFilter && !isGiven(k.Points) && !isGiven(k.Entities):
		return errors.New("there is nothing to choose among; give with, entities or points")
	}
	return k.group.narrow(k.With, k.Without)
}

func isGiven[T any](list bt.Value[[]T]) bool {
	items, ok := constant(list)
	return !ok || len(items) > 0
}

func (k *claim) Describe() string {
	text := fmt.Sprintf("the nearest free one into %v", k.Into)
	if !isZero(k.Score) {
		text = fmt.Sprintf("the best free one by %v into %v", k.Score, k.Into)
	}
	if !isZero(k.Range) {
		text += fmt.Sprintf(", within %v", k.Range)
	}
	return text + describeFilter(k.With, k.Without, k.Where)
}

func (k *claim) Check(c *bt.Context, m *claimMemory) bool {
	if m.Token.Holds {
		return !k.isGone(c, m)
	}
	s := k.survey(c)
	s.stopsAtFirst = true
	s.considerAll()
	return s.found
}

func (*claim) isGone(c *bt.Context, m *claimMemory) bool {
	return !m.Token.Group.IsPoint && !c.World().Valid(m.Token.Group.Entity)
}

func (k *claim) Enter(c *bt.Context, m *claimMemory) {
	if c.Place().Negated() {
		return // it runs because there is nothing to claim
	}
	s := k.survey(c)
	if c.Resuming() {
		s.only = &m.Token.Group
		s.considerAll()
		s.only = nil
	}
	if !s.found {
		c.StartAfresh()
		s.considerAll()
	}
	m.Entered = true
	if !s.found || !m.Token.Take(c, s.best.id, s.size) {
		// An enter hook before this one has changed what the check saw.
		tokens.Evict(c, &m.Token)
		k.Into.Clear(c)
		return
	}
	if point, ok := bt.As[dmath.Vec2](k.Into); ok {
		point.Set(c, s.best.id.Point)
	}
	if entity, ok := bt.As[donburi.Entity](k.Into); ok {
		entity.Set(c, s.best.id.Entity)
	}
}

func (*claim) Exit(c *bt.Context, m *claimMemory, r bt.Result) {
	m.Token.Release(c)
	m.Entered = false
	if r != bt.Aborted { // a Resume may come back for it
		m.Token.Follow(c, tokens.ID{})
	}
}

func (*claim) Abandoned(c *bt.Context, m *claimMemory) {
	m.Token.Abandon(c)
	*m = claimMemory{}
}

func (k *claim) Restored(c *bt.Context, m *claimMemory) {
	if m.Token.Holds && k.isGone(c, m) {
		m.Token.RestoreLost(c)
		return
	}
	resized, _ := constant(k.Size)
	m.Token.Restore(c, resized)
	switch {
	case !c.Entered():
		m.Token.Release(c) // a load has dropped its branch
	case m.Entered && (!m.Token.Holds || m.Token.Group.IsPoint != k.ofPoint): // an edit may change what it chooses
		m.Token.Release(c)
		tokens.Evict(c, &m.Token)
	}
}

func (k *claim) Values(c *bt.Context, m *claimMemory, _ bt.Verbosity) []string {
	switch id := m.Token.Group; {
	case !m.Token.Holds:
		s := k.survey(c)
		s.considerAll()
		return []string{s.String()}
	case k.isGone(c, m):
		return []string{"what it holds is gone"}
	case id.IsPoint:
		return []string{"holding " + formatPoint(id.Point)}
	default:
		return []string{fmt.Sprintf("holding entity %d", id.Entity.Id())}
	}
}
