package spatial

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
)

// PickPointOptions describe a [Space.PickPoint]. The candidates are Points and those of the ring.
// A candidate's score is Score, plus its distance from AwayFrom, minus its distance from Near;
// with none of the three, the nearest to the agent wins.
type PickPointOptions struct {
	// Into is the key that receives the best point.
	Into bt.Key[dmath.Vec2] `key:"written" help:"The key that receives the best point."`
	// Points are candidates in world coordinates.
	Points bt.Value[[]dmath.Vec2] `help:"Candidates, in world coordinates."`
	// Ring is a number of candidates spread evenly on a circle, the first along +X.
	Ring int `min:"0" max:"1024" help:"A number of candidates spread evenly on a circle."`
	// Radius is the circle's radius.
	Radius bt.Value[float64] `min:"0" help:"The circle's radius."`
	// Around is the point or entity at the circle's centre. Nil means the agent.
	Around bt.AnyValue `bt:",optional" accepts:"entity,Vec2" help:"The circle's centre. Absent: the agent."`
	// Near, if given, is a point or entity to be close to.
	Near bt.AnyValue `bt:",optional" accepts:"entity,Vec2" help:"Prefer points close to this. With no other preference: the agent."`
	// AwayFrom, if given, is a point or entity to be far from.
	AwayFrom bt.AnyValue `bt:",optional" accepts:"entity,Vec2" help:"Prefer points far from this."`
	// Reachable rules out the points that the path finder cannot reach.
	Reachable bool `help:"Rule out the points that the path finder cannot reach."`
	// Score, if given, is the game's own rating, such as how well a point is covered.
	// Higher is better; NaN or negative infinity rules the point out.
	Score func(c *bt.Context, p dmath.Vec2) float64

	name  string
	space Space
}

// PickPoint is a task that writes the best-scoring of a set of points to a key; of equals, the
// first. It fails, and leaves the key alone, if every point is ruled out or a target is gone.
func (s Space) PickPoint(o PickPointOptions) bt.Node {
	o.space = s
	return bt.NewTask(pickPoint(o))
}

// PickPointDefinition makes [Space.PickPoint] a node type for files. The options give the
// game's own Score, and the defaults of the properties that are constants.
func (s Space) PickPointDefinition(name, help string, o PickPointOptions) bt.Definition {
	o.name, o.space = name, s
	return bt.Definition{Name: name, Help: help, Kind: bt.KindTask, Prototype: pickPoint(o)}
}

type pickPoint PickPointOptions

func (p *pickPoint) Name() string { return cmp.Or(p.name, "PickPoint") }
func (pickPoint) Icon() string    { return "pin" }

func (p *pickPoint) Compile(*bt.Compiler) error {
	if points, ok := constant(p.Points); ok && len(points) == 0 && p.Ring == 0 {
		return errors.New("there are no points to pick from; give points, or a ring and its radius")
	}
	if radius, ok := constant(p.Radius); ok && radius == 0 && p.Ring > 0 {
		return errors.New("the ring has no size; give a radius")
	}
	return nil
}

func (p *pickPoint) Describe() string {
	text := fmt.Sprintf("the best point into %v", p.Into)
	if p.Near != nil {
		text += ", near " + describeTarget(p.Near)
	}
	if p.AwayFrom != nil {
		text += ", away from " + describeTarget(p.AwayFrom)
	}
	if p.Score != nil {
		text += withFunction
	}
	return text
}

func (p *pickPoint) Values(c *bt.Context, _ bt.Verbosity) []string {
	return []string{fmt.Sprintf("%v: %s", p.Into, formatPoint(p.Into.Get(c)))}
}

func (p *pickPoint) Execute(c *bt.Context) bt.Result {
	self, foundSelf := p.space.locate(c, nil)
	centre, foundCentre := p.space.locate(c, p.Around)
	near, foundNear := p.space.locate(c, p.Near)
	far, foundFar := p.space.locate(c, p.AwayFrom)
	if !foundSelf || !foundCentre || !foundNear || !foundFar {
		return bt.Failed
	}
	var best dmath.Vec2
	bestScore := math.Inf(-1)
	consider := func(point dmath.Vec2) {
		if !finite(point) {
			return
		}
		// The path finder is the dear part, so only a new best is put to it.
		if score := p.rate(c, point, near, far); score > bestScore && (!p.Reachable || p.space.reaches(c, self, point, 0)) {
			best, bestScore = point, score
		}
	}
	for _, point := range p.Points.Get(c) {
		consider(point)
	}
	spoke := dmath.Vec2{X: p.Radius.Get(c)}
	for i := range p.Ring {
		consider(centre.Add(spoke.Rotate(2 * math.Pi * float64(i) / float64(p.Ring))))
	}
	if math.IsInf(bestScore, -1) {
		return bt.Failed
	}
	p.Into.Set(c, best)
	return bt.Succeeded
}

func (p *pickPoint) rate(c *bt.Context, point, near, far dmath.Vec2) (score float64) {
	if p.Score != nil {
		score = p.Score(c, point)
	}
	if p.AwayFrom != nil {
		score += distance(point, far)
	}
	if p.Near != nil || (p.Score == nil && p.AwayFrom == nil) {
		score -= distance(point, near)
	}
	return score
}
