package simulation

import (
	"maps"
	"slices"
	"strconv"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/scenario"
)

const spatialCategory = "Space"

// Map is where things are.
type Map struct {
	// Bodies has the agent first.
	Bodies []Body `json:"bodies,omitempty"`
	// Points are the keys that hold one.
	Points []Body `json:"points,omitempty"`
	// Reaches are how far the nodes sense: the selected one, or else all that look round them.
	Reaches []Reach `json:"reaches,omitempty"`
	// Tags are the components that the nodes look for.
	Tags []string `json:"tags,omitempty"`
}

// Body is an entity, or a point, on the map.
type Body struct {
	Name   string     `json:"name"`
	At     [2]float64 `json:"at"`
	Facing float64    `json:"facing,omitempty"`
}

// Reach is a circle round the agent, or a cone in front of it.
type Reach struct {
	Name      string  `json:"name"`
	Radius    float64 `json:"radius"`
	HalfAngle float64 `json:"halfAngle,omitempty"`
}

// mapOf is nil for a run in which places do not matter.
func (s *Simulation) mapOf(run *scenario.Run, q moment.Question) *Map {
	spatial := slices.DeleteFunc(s.parts(), func(p *edit.Part) bool { return p.Type == nil || p.Type.Category != spatialCategory })
	entities, agent := run.Entities(), run.Agent()
	if len(spatial) == 0 && len(entities) == 0 {
		return nil
	}
	m := &Map{}
	add := func(name string, e donburi.Entity) {
		if world := agent.System().World(); world.Valid(e) {
			t := transform.Transform.Get(world.Entry(e))
			m.Bodies = appendIfFinite(m.Bodies, Body{name, [2]float64{t.LocalPosition.X, t.LocalPosition.Y}, t.LocalRotation})
		}
	}
	add(self, agent.Entity())
	for _, name := range slices.Sorted(maps.Keys(entities)) {
		add(name, entities[name])
	}
	for _, k := range agent.Keys() {
		if point, ok := k.Peek(agent).(*dmath.Vec2); ok && k.IsSet(agent) {
			m.Points = appendIfFinite(m.Points, Body{Name: k.Name(), At: [2]float64{point.X, point.Y}})
		}
	}
	for _, p := range spatial {
		for _, tag := range p.Value().Field("with").Items() {
			m.Tags = append(m.Tags, tag.Value.String())
		}
		if reach := reachOf(p); reach.Radius > 0 && (p.ID == q.ID || p.IsBuiltin("Sight")) {
			m.Reaches = append(m.Reaches, reach)
		}
	}
	m.Tags = slices.Compact(slices.Sorted(slices.Values(m.Tags)))
	return m
}

// appendIfFinite leaves out what JSON cannot hold, and no map could show.
func appendIfFinite(bodies []Body, b Body) []Body {
	if sum := b.At[0] + b.At[1] + b.Facing; sum-sum != 0 {
		return bodies
	}
	return append(bodies, b)
}

func reachOf(p *edit.Part) Reach {
	number := func(name string) float64 {
		n, err := strconv.ParseFloat(p.Value().Get(name).String(), 64)
		if err != nil || n-n != 0 { // a key or an expression has no one size
			return 0
		}
		return n
	}
	return Reach{p.Title(), max(number("range"), number("max"), number("radius")), number("half-angle")}
}
