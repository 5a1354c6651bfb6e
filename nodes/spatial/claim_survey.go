package spatial

import (
	"fmt"
	"math"
	"strings"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/internal/tokens"
)

// survey is one look at a Claim's candidates. It reads the world as it is, and no index, since a
// condition must give the same answer however often and whenever it is asked.
type survey struct {
	claim *claim
	c     *bt.Context

	at      dmath.Vec2 // the agent's position
	isThere bool       // false if it has none
	reach   float64
	group   string
	size    int

	stopsAtFirst bool       // any candidate will do
	only         *tokens.ID // if not nil, the one candidate that counts

	found bool
	best  candidate
	tally [len(objections)]int
}

type candidate struct {
	id              tokens.ID
	score, distance float64 // the distance is infinite if it is not known
}

// objection is why a candidate is not to be had.
type objection uint8

const (
	noObjection objection = iota
	outOfRange
	taken
	refusedByWhere
	ruledOutByScore
	unreachable
)

var objections = [...]string{"free", "out of range", "taken", "refused by where", "ruled out by the score", "unreachable"}

func (k *claim) survey(c *bt.Context) survey {
	at, isThere := k.space.Position(c.Entry())
	return survey{claim: k, c: c, at: at, isThere: isThere, reach: reachOf(k.Range.Get(c)), group: k.Group.Get(c), size: k.Size.Get(c)}
}

func (s *survey) isOver() bool { return s.found && s.stopsAtFirst }

func (s *survey) considerAll() {
	k, w := s.claim, s.c.World()
	switch {
	case k.ofPoint:
		for _, point := range k.Points.Get(s.c) {
			if finite(point) && !s.isOver() {
				consider(s, point, tokens.ID{Name: s.group, Point: point, IsPoint: true}, point, true)
			}
		}
	case isGiven(k.Entities):
		for _, e := range k.Entities.Get(s.c) {
			if k.group.holds(w, e) && !s.isOver() {
				s.considerEntity(e)
			}
		}
	default:
		for e := range k.group.members(w) {
			s.considerEntity(e)
			if s.isOver() {
				break
			}
		}
	}
}

func (s *survey) considerEntity(e donburi.Entity) {
	if e != s.c.Entity() {
		at, isThere := s.claim.space.Position(s.c.World().Entry(e))
		consider(s, e, tokens.ID{Name: s.group, Entity: e}, at, isThere)
	}
}

// consider takes an entity or a point as it.
func consider[It any](s *survey, it It, id tokens.ID, at dmath.Vec2, isThere bool) {
	if s.only != nil && id != *s.only {
		return
	}
	k, c := s.claim, s.c
	next := candidate{id: id, distance: math.Inf(1)}
	if isThere && s.isThere {
		next.distance = distance(s.at, at)
	}
	var verdict objection
	switch {
	case !within(next.distance, s.reach):
		verdict = outOfRange
	case tokens.Ask(c.Agent(), nil, id, s.size) != tokens.Available:
		verdict = taken
	case !bt.GetFor(c, k.Where, it):
		verdict = refusedByWhere
	default:
		next.score = bt.GetFor(c, k.Score, it)
		verdict = s.keepIfBest(next, at)
	}
	s.tally[verdict]++
}

// keepIfBest puts only a new best to the path finder, which is the dear part.
func (s *survey) keepIfBest(next candidate, at dmath.Vec2) objection {
	k := s.claim
	isBetter := !s.found || next.score > s.best.score || next.score == s.best.score && next.distance < s.best.distance
	switch {
	case !(next.score > math.Inf(-1)):
		return ruledOutByScore
	case !isBetter:
		return noObjection
	case k.Reachable && (math.IsInf(next.distance, 1) || !k.space.reaches(s.c, s.at, at, k.Radius.Get(s.c))):
		return unreachable
	}
	s.found, s.best = true, next
	return noObjection
}

// String counts the candidates by their objections.
func (s *survey) String() string {
	var parts []string
	for why, count := range s.tally {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, objections[why]))
		}
	}
	if parts == nil {
		return "no candidates"
	}
	return "candidates: " + strings.Join(parts, ", ")
}
