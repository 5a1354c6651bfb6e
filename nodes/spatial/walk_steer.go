package spatial

import (
	"time"

	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/spatial/internal/plane"
)

const (
	// replanEvery is how often a steered body finds its path again, since physics may have pushed it off.
	replanEvery = time.Second
	// nearEnough is the travel by which a steered body may miss a corner or its goal, if turns are not shorter still.
	nearEnough = 5 * time.Millisecond
)

// steer sets the velocity that the game's physics is to move the agent by. It takes the next turn
// to be as long as this one, and slows down so as not to pass a corner within it.
func (w walk) steer(c *bt.Context, r *route, at dmath.Vec2, set SetVelocity) bt.Result {
	entry, seconds := c.Entry(), c.Delta().Seconds()
	if seconds == 0 {
		return bt.InProgress
	}
	stride := float64(w.speed * seconds)
	margin := w.speed * min(seconds/4, nearEnough.Seconds())
	if distance(at, w.goal) <= margin {
		return bt.Succeeded
	}
	if w.fliesArcs() {
		set(entry, w.arc(entry, at, seconds).Sub(at).DivScalar(seconds))
		return bt.InProgress
	}
	r.passCorners(at, margin)
	isStale := c.Now()%replanEvery < c.Delta()
	if r.Next >= r.Count || isStale {
		if !w.plan(c, r, at) {
			return bt.Failed
		}
		r.passCorners(at, margin)
		if r.Next >= r.Count {
			return bt.Failed // the path ends here, short of the goal
		}
	}
	way := r.Corners[r.Next].Sub(at)
	set(entry, way.MulScalar(min(1, stride/plane.Length(way))/seconds))
	w.face(entry, way, seconds)
	return bt.InProgress
}

func (r *route) passCorners(at dmath.Vec2, margin float64) {
	for r.Next < r.Count && distance(at, r.Corners[r.Next]) <= margin {
		r.Next++
	}
}

// stop ends a move.
func (s Space) stop(c *bt.Context, r *route) {
	*r = route{}
	if set := s.extras().setVelocity; set != nil {
		if _, hasBody := s.body().Position(c.Entry()); hasBody {
			set(c.Entry(), dmath.Vec2{})
		}
	}
}
