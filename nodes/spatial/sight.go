package spatial

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/filter"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/spatial/internal/kdtree"
	"github.com/kinome/kinome/nodes/spatial/internal/plane"
)

// SightOptions describe a [Space.Sight].
type SightOptions struct {
	// Into is the key that holds what is seen or remembered.
	Into bt.Key[donburi.Entity] `key:"read,written" help:"The key that holds what is seen or remembered."`
	// Range is how far the agent sees. 0 means no limit.
	Range bt.Value[float64] `min:"0" help:"How far the agent sees. 0 means no limit."`
	// HalfAngle is the degrees between the way the agent faces and the cone's edge. The zero Value means 180: all round.
	HalfAngle bt.Value[float64] `min:"0" max:"180" help:"Degrees between the way the agent faces and the cone's edge."`
	// Tracks lifts the cone for the entity in the key, so that only distance and walls lose it.
	Tracks bool `help:"See the entity in the key all round, so that only distance and walls lose it."`
	// Memory is how long the key stays set after the last run that saw its entity.
	Memory bt.Value[time.Duration] `help:"How long the key stays set after its entity was last seen."`
	// LastSeenAt, if given, receives the entity's position at each sighting, and keeps it afterwards.
	LastSeenAt bt.Key[dmath.Vec2] `bt:",optional" key:"written" help:"The key that receives the position at each sighting, and keeps it afterwards."`
	// Visible, if given, says whether the entity was seen in the latest run, and not just remembered.
	Visible bt.Key[bool] `bt:",optional" key:"written" help:"The key that says whether the entity is in view, and not just remembered."`
	// Among is the filter of a donburi query. With no filter of any kind, it sees whatever has a position.
	Among filter.LayoutFilter `bt:"-"`
	// With lists components and tags that a candidate must have.
	With []donburi.IComponentType `help:"Components and tags that it must have."`
	// Without lists those that it must not have.
	Without []donburi.IComponentType `help:"Components and tags that it must not have."`
	// Where is a test of a candidate, made with [bt.ComputedFor] over its entity. The zero Value takes any.
	Where bt.Value[bool] `it:"entity" help:"A test that it must pass, as it."`

	space Space
	group group
}

var allRound = bt.Const(180.0)

// Sight is a service that keeps an entity in a key while it is in range, in the cone, and not hidden
// by the test of [Space.WithSight]. It stays with one entity for as long as it sees it, and otherwise
// takes the nearest that it sees. With none in view, it clears the key once Memory has passed.
// An entity that something else has put in the key is remembered from then on.
//
// All agents share one index of the candidates, as for [Space.FindNearest].
func (s Space) Sight(o SightOptions) bt.Service {
	o.space, o.group = s, groupOf(o.Among)
	o.HalfAngle, o.Where = cmp.Or(o.HalfAngle, allRound), cmp.Or(o.Where, anyCandidate)
	return bt.NewService(sight(o))
}

type sight SightOptions

type sightMemory struct {
	Known  donburi.Entity
	SeenAt time.Duration // when Known was last seen, or was found in the key
}

func (sight) Name() string { return "Sight" }
func (sight) Icon() string { return "eye" }

func (s *sight) Compile(*bt.Compiler) error {
	s.group.spread = true
	return s.group.narrow(s.With, s.Without)
}

func (s *sight) Describe() string {
	text := fmt.Sprintf("into %v", s.Into)
	if degrees, ok := constant(s.HalfAngle); !ok || degrees < 180 {
		text = fmt.Sprintf("±%v°, %s", s.HalfAngle, text)
	}
	if !isZero(s.Range) {
		text = fmt.Sprintf("within %v, %s", s.Range, text)
	}
	if !isZero(s.Memory) {
		text += fmt.Sprintf(", remembering for %v", s.Memory)
	}
	return text + describeFilter(s.With, s.Without, s.Where)
}

func (s *sight) Run(c *bt.Context, m *sightMemory) {
	known := s.Into.Get(c)
	seen := s.look(c, known)
	if seen != donburi.Null || known != m.Known {
		*m = sightMemory{Known: cmp.Or(seen, known), SeenAt: c.Now()}
	}
	isForgotten := seen == donburi.Null && c.Now()-m.SeenAt >= s.Memory.Get(c)
	if isForgotten || m.Known == donburi.Null {
		*m = sightMemory{}
	}
	if seen != donburi.Null && s.LastSeenAt.Name() != "" {
		at, _ := s.space.Position(c.World().Entry(seen))
		s.LastSeenAt.Set(c, at)
	}
	if s.Visible.Name() != "" {
		s.Visible.Set(c, seen != donburi.Null)
	}
	s.Into.Set(c, m.Known)
}

// look gives the known entity if that is in view, or else the nearest that is.
func (s *sight) look(c *bt.Context, known donburi.Entity) donburi.Entity {
	e, ok := s.eye(c)
	if !ok {
		return donburi.Null
	}
	w := c.World()
	if s.group.holds(w, known) && s.judge(c, &e, known) == inView {
		return known
	}
	return s.group.index(c.System(), s.space).NearestIn(e.wedge(), e.at, e.reach+slack, func(other donburi.Entity) bool {
		return other != known && w.Valid(other) && s.judge(c, &e, other) == inView
	})
}

// eye is a Sight as it stands in one run.
type eye struct {
	at, ahead dmath.Vec2 // ahead is a unit vector
	edge      dmath.Vec2 // the cosine and sine of the half angle
	reach     float64
}

func (s *sight) eye(c *bt.Context) (eye, bool) {
	at, ok := s.space.Position(c.Entry())
	reach, halfAngle := reachOf(s.Range.Get(c)), min(s.HalfAngle.Get(c), 180)
	if !ok || !(reach > 0 && halfAngle >= 0) {
		return eye{}, false
	}
	return eye{at: at, ahead: plane.Direction(s.space.body().Facing(c.Entry())), edge: plane.Direction(halfAngle), reach: reach}, true
}

// wedge is a little wider than the cone, so that rounding loses nothing at its edge.
func (e *eye) wedge() kdtree.Wedge {
	const widening = 0.01
	if e.edge.X <= widening {
		return kdtree.Wedge{}
	}
	forwards := plane.Along(dmath.Vec2{}, e.ahead, e.edge.Y+widening)
	left := dmath.Vec2{X: -e.ahead.Y, Y: e.ahead.X}
	return kdtree.Wedge{plane.Along(forwards, left, e.edge.X), plane.Along(forwards, left, -e.edge.X)}
}

// verdict says whether an entity is seen, or else why not.
type verdict string

const (
	inView      verdict = "in view"
	noCandidate verdict = "not something that it looks for"
	tooFar      verdict = "out of range"
	outsideCone verdict = "outside the cone"
	refused     verdict = "refused by where"
	hidden      verdict = "out of the line of sight"
)

// judge puts the dearest tests last. The entity must be alive.
func (s *sight) judge(c *bt.Context, e *eye, other donburi.Entity) verdict {
	at, ok := s.space.Position(c.World().Entry(other))
	way := at.Sub(e.at)
	length := plane.Length(way)
	inCone := within(float64(length*e.edge.X), plane.Dot(way, e.ahead))
	switch {
	case !ok || other == c.Entity():
		return noCandidate
	case !within(length, e.reach):
		return tooFar
	case !inCone && (!s.Tracks || other != s.Into.Get(c)):
		return outsideCone
	case !bt.GetFor(c, s.Where, other):
		return refused
	case !s.space.sees(c.Entry(), e.at, at):
		return hidden
	}
	return inView
}

// Values tells why the entity in the key is seen or not; with none there, why the nearest candidate is not.
func (s *sight) Values(c *bt.Context, m *sightMemory, _ bt.Verbosity) []string {
	e, ok := s.eye(c)
	if !ok {
		return s.space.noPosition(c)
	}
	subject, title := s.Into.Get(c), s.Into.Name()
	if subject == donburi.Null {
		subject, title = s.nearestCandidate(c, e.at), "the nearest"
	}
	if subject == donburi.Null {
		return []string{"there is nothing that it looks for"}
	}
	if !s.group.holds(c.World(), subject) {
		return []string{fmt.Sprintf("%s is %s", title, noCandidate)}
	}
	at, _ := s.space.Position(c.World().Entry(subject))
	how := s.judge(c, &e, subject)
	lines := []string{fmt.Sprintf("%s is %s, %.1f away", title, how, distance(e.at, at))}
	if how != inView && subject == m.Known {
		left := max(s.Memory.Get(c)-(c.Now()-m.SeenAt), 0)
		lines = append(lines, fmt.Sprintf("remembered for %.1fs more", left.Seconds()))
	}
	return lines
}

func (s *sight) nearestCandidate(c *bt.Context, to dmath.Vec2) donburi.Entity {
	best, least := donburi.Null, math.Inf(1)
	for e := range s.group.members(c.World()) {
		at, ok := s.space.Position(c.World().Entry(e))
		if ok && e != c.Entity() && distance(at, to) < least {
			best, least = e, distance(at, to)
		}
	}
	return best
}
