package spatial

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
)

// Body reads and writes where entities are and which way they face, in world coordinates and
// degrees. The other methods are called only for entities that have a position.
// Games implement it, so it will never gain a method.
type Body interface {
	// Position is false for an entity that has none.
	Position(e *donburi.Entry) (dmath.Vec2, bool)
	// SetPosition may refuse or shorten a step, for a collision say.
	SetPosition(e *donburi.Entry, p dmath.Vec2)
	// Facing is the angle from +X towards +Y.
	Facing(e *donburi.Entry) float64
	// SetFacing turns the entity.
	SetFacing(e *donburi.Entry, degrees float64)
}

// ComponentBody is a [Body] over fields of a game's own component. With a nil facing, entities
// face along +X and never turn. For other units or layouts, implement Body.
func ComponentBody[T any](component *donburi.ComponentType[T], position func(*T) *dmath.Vec2, facing func(*T) *float64) Body {
	if component == nil || position == nil {
		panic("spatial: ComponentBody needs a component type and a function that points at its position")
	}
	return &componentBody[T]{component, position, facing}
}

type componentBody[T any] struct {
	component *donburi.ComponentType[T]
	position  func(*T) *dmath.Vec2
	facing    func(*T) *float64
}

func (b *componentBody[T]) Position(e *donburi.Entry) (dmath.Vec2, bool) {
	if !e.HasComponent(b.component) {
		return dmath.Vec2{}, false
	}
	return *b.position(b.component.Get(e)), true
}

func (b *componentBody[T]) SetPosition(e *donburi.Entry, p dmath.Vec2) {
	*b.position(b.component.Get(e)) = p
}

func (b *componentBody[T]) Facing(e *donburi.Entry) float64 {
	if b.facing == nil {
		return 0
	}
	return *b.facing(b.component.Get(e))
}

func (b *componentBody[T]) SetFacing(e *donburi.Entry, degrees float64) {
	if b.facing != nil {
		*b.facing(b.component.Get(e)) = degrees
	}
}

// Coordinate is the type of an X or a Y field.
type Coordinate interface {
	~float64 | ~float32 | ~int | ~int16 | ~int32 | ~int64
}

// XYBody is [ComponentBody] for a component with plain X and Y fields. Whole numbers are rounded
// to the nearest, which suits moves of a tile a turn: a step of less than a half goes nowhere.
func XYBody[T any, N Coordinate](component *donburi.ComponentType[T], position func(*T) (x, y *N), facing func(*T) *float64) Body {
	if component == nil || position == nil {
		panic("spatial: XYBody needs a component type and a function that points at its X and Y")
	}
	return &xyBody[T, N]{componentBody[T]{component: component, facing: facing}, position}
}

type xyBody[T any, N Coordinate] struct {
	componentBody[T] // for the facing
	fields           func(*T) (x, y *N)
}

func (b *xyBody[T, N]) Position(e *donburi.Entry) (dmath.Vec2, bool) {
	if !e.HasComponent(b.component) {
		return dmath.Vec2{}, false
	}
	x, y := b.fields(b.component.Get(e))
	return dmath.Vec2{X: float64(*x), Y: float64(*y)}, true
}

func (b *xyBody[T, N]) SetPosition(e *donburi.Entry, p dmath.Vec2) {
	if isWhole := N(1)/2 == 0; isWhole {
		p = dmath.Vec2{X: math.Round(p.X), Y: math.Round(p.Y)}
	}
	x, y := b.fields(b.component.Get(e))
	*x, *y = N(p.X), N(p.Y)
}

// transformBody adds up parents as transform.WorldPosition does, but takes an entity whose
// parent was removed for a root, where that function reads a row that is gone.
type transformBody struct{}

func (transformBody) Position(e *donburi.Entry) (dmath.Vec2, bool) {
	if !e.HasComponent(transform.Transform) {
		return dmath.Vec2{}, false
	}
	origin, _ := parentPose(e)
	return origin.Add(transform.GetTransform(e).LocalPosition), true
}

func (transformBody) SetPosition(e *donburi.Entry, p dmath.Vec2) {
	origin, _ := parentPose(e)
	transform.GetTransform(e).LocalPosition = p.Sub(origin)
}

func (transformBody) Facing(e *donburi.Entry) float64 {
	_, rotation := parentPose(e)
	return rotation + transform.GetTransform(e).LocalRotation
}

func (transformBody) SetFacing(e *donburi.Entry, degrees float64) {
	_, rotation := parentPose(e)
	transform.GetTransform(e).LocalRotation = degrees - rotation
}

func parentPose(e *donburi.Entry) (origin dmath.Vec2, rotation float64) {
	parent, ok := transform.GetParent(e)
	if !ok || !parent.HasComponent(transform.Transform) || !ownsChild(parent, e) {
		return origin, 0
	}
	origin, rotation = parentPose(parent)
	local := transform.GetTransform(parent)
	return origin.Add(local.LocalPosition), rotation + local.LocalRotation
}

// largestCheckedFamily bounds the search in ownsChild, which runs at every read of a position.
const largestCheckedFamily = 256

// ownsChild tells a parent from a stranger. donburi keeps a parent as an *Entry, which comes back
// to life when a new entity gets the removed one's id; but that entity does not list the child.
func ownsChild(parent, child *donburi.Entry) bool {
	children, _ := transform.GetChildren(parent)
	return len(children) > largestCheckedFamily || slices.Contains(children, child)
}
