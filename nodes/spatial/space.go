package spatial

import (
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
)

// Space is what the nodes know of a game's world. The zero value is ready to use.
type Space struct {
	// Body reads and writes positions. Nil means donburi's transform, parents included.
	Body Body
	// Paths finds ways round obstacles. Nil means straight lines.
	Paths PathFinder
}

// PathFinder appends to path the corners that lead an entity from one point to another, and
// returns it, or false if there is no way. The corners leave out from, and end with to.
// A path that ends elsewhere is followed as far as it goes, and the move then fails.
type PathFinder func(e *donburi.Entry, from, to dmath.Vec2, path []dmath.Vec2) ([]dmath.Vec2, bool)

// LineOfSight reports whether an entity that is at one point can see another point. It must change nothing.
type LineOfSight func(e *donburi.Entry, from, to dmath.Vec2) bool

// SetVelocity tells a game's physics how an entity is to move, in units a second.
type SetVelocity func(e *donburi.Entry, velocity dmath.Vec2)

// WithSight gives the space with a test for what blocks the view. Without one, nothing does.
// The result keeps the test in its Body, so set that first.
func (s Space) WithSight(sees LineOfSight) Space {
	body := s.extended()
	body.sees = sees
	return Space{Body: body, Paths: s.Paths}
}

// WithVelocity gives the space for a game whose own physics moves bodies. Its MoveTo and Patrol write
// no position: they set a velocity in each turn, and a zero one as they end. The result keeps the
// function in its Body, so set that first.
func (s Space) WithVelocity(set SetVelocity) Space {
	body := s.extended()
	body.setVelocity = set
	return Space{Body: body, Paths: s.Paths}
}

// extras would be fields of Space, but games may write that as an unkeyed literal.
type extras struct {
	sees        LineOfSight
	setVelocity SetVelocity
}

type extendedBody struct {
	Body
	extras
}

func (s Space) extended() *extendedBody { return &extendedBody{s.body(), s.extras()} }

func (s Space) extras() extras {
	if body, ok := s.Body.(*extendedBody); ok {
		return body.extras
	}
	return extras{}
}

// withFunction ends the description of a node that also asks a function of the game.
const withFunction = ", by a function"

// Definitions lists the package's nodes for a registry of node types. Its FindNearest looks for
// other agents; [Space.FindNearestDefinition] and [Space.PickPointDefinition] add a game's own kinds.
func (s Space) Definitions() []bt.Definition {
	radius, cone := bt.Const(1.0), bt.Const(45.0)
	task := func(name string, prototype any, help string) bt.Definition {
		return bt.Definition{Name: name, Help: help, Kind: bt.KindTask, Prototype: prototype}
	}
	condition := func(name string, prototype any, help string) bt.Definition {
		return bt.Definition{Name: name, Help: help, Kind: bt.KindDecorator, Prototype: prototype}
	}
	service := func(name string, prototype any, help string) bt.Definition {
		return bt.Definition{Name: name, Help: help, Kind: bt.KindService, Prototype: prototype}
	}
	return []bt.Definition{
		task("MoveTo", moveTo{Speed: defaultSpeed, space: s},
			"Moves to a point or after an entity. Fails if the target is gone or there is no path."),
		task("Patrol", patrol{Speed: defaultSpeed, space: s},
			"Moves to the next of a list of points and succeeds. The next run goes to the one after."),
		task("StepTowards", stepTowards{Distance: oneUnit, space: s},
			"Takes one step along the path at once, as in a turn-based game. Fails if it is there already, or there is no path."),
		task("RotateToFace", rotateToFace{space: s}, "Turns until the agent faces a point or an entity."),
		s.PickPointDefinition("PickPoint", "Writes the best of a set of points to a key. Fails if there is none.", PickPointOptions{}),
		task("PickNearest", pickNearest{s.nearestInFiles()}, "FindNearest as a task. Fails, and clears the key, if there is none."),
		task("Broadcast", broadcast{Where: anyCandidate, space: s}, "Sends a message to every other agent within a radius. Succeeds even if nobody hears."),
		task("RandomPoint", randomPoint{space: s}, "Writes a random point nearby to a key. Fails if it finds none."),
		condition("IsAtLocation", isAtLocation{Radius: radius, space: s}, "Passes while the agent is at a point or an entity."),
		condition("InRange", inRange{space: s}, "Passes while a point or an entity is between two distances."),
		condition("InCone", inCone{HalfAngle: cone, space: s}, "Passes while a point or an entity is inside a cone."),
		condition("KeepInCone", keepInCone{HalfAngle: cone, space: s},
			"Aborts its node when the target leaves a cone round the direction it had on entry."),
		condition("DoesPathExist", doesPathExist{space: s}, "Passes while the path finder can reach a point or an entity."),
		condition("Claim", claim{Where: anyCandidate, Size: oneHolder, space: s},
			"Passes while an entity or a point is free. Entering writes the best to a key and reserves it, until its node is left."),
		service("FindNearest", findNearest{s.nearestInFiles()},
			"Writes the nearest other agent to a key, or clears the key. Given `with`, it finds any entity that has those. As a task, it is PickNearest."),
		meterDefinition(),
		service("Sight", sight{HalfAngle: allRound, Where: anyCandidate, space: s},
			"Keeps an entity in a key while it is in range, in a cone and not hidden, and for a time after. It sees whatever has a position and passes its filter."),
	}
}

func (s Space) body() Body {
	if s.Body == nil {
		return transformBody{}
	}
	return s.Body
}

// Position gives where an entity is. It is false for one that has no position, or one that is not finite.
func (s Space) Position(e *donburi.Entry) (dmath.Vec2, bool) {
	p, ok := s.body().Position(e)
	return p, ok && finite(p)
}

func (s Space) sees(e *donburi.Entry, from, to dmath.Vec2) bool {
	test := s.extras().sees
	return test == nil || test(e, from, to)
}

// locate finds a point or an entity. Nil stands for the agent itself.
func (s Space) locate(c *bt.Context, target bt.AnyValue) (dmath.Vec2, bool) {
	if target == nil {
		return s.Position(c.Entry())
	}
	switch t := target.Peek(c).(type) {
	case *dmath.Vec2:
		return *t, finite(*t)
	case *donburi.Entity:
		if w := c.World(); w.Valid(*t) {
			return s.Position(w.Entry(*t))
		}
	}
	return dmath.Vec2{}, false
}

// offset is the vector between two targets.
func (s Space) offset(c *bt.Context, from, to bt.AnyValue) (dmath.Vec2, bool) {
	a, foundA := s.locate(c, from)
	b, foundB := s.locate(c, to)
	return b.Sub(a), foundA && foundB
}

type pathBuffer struct{ corners []dmath.Vec2 }

// Reset keeps the buffer across a rollback, which would otherwise allocate it again.
func (*pathBuffer) Reset() {}

// findPath returns corners that hold until its next call.
func (s Space) findPath(c *bt.Context, from, to dmath.Vec2) ([]dmath.Vec2, bool) {
	buffer := bt.Local[pathBuffer](c.System())
	if s.Paths == nil {
		buffer.corners = append(buffer.corners[:0], to)
		return buffer.corners, true
	}
	path, ok := s.Paths(c.Entry(), from, to, buffer.corners[:0])
	// Copied rather than kept, since a path finder may return a slice of its own.
	buffer.corners = append(buffer.corners[:0], path...)
	for _, corner := range path {
		ok = ok && finite(corner)
	}
	return buffer.corners, ok
}

// reaches reports whether a path ends within radius of to.
func (s Space) reaches(c *bt.Context, from, to dmath.Vec2, radius float64) bool {
	path, ok := s.findPath(c, from, to)
	if len(path) > 0 {
		from = path[len(path)-1]
	}
	return ok && within(distance(from, to), radius)
}
