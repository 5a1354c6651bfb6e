package scene

//go:generate go run ./catalogue ../../../assets/catalogue.yaml

import (
	"time"

	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/kinome/kinome/treefile"
)

// Registry returns what tree files may name: the built-in types, and the demo's own types and keys.
func Registry() *treefile.Registry {
	r := treefile.NewRegistry()
	r.Define(stage.Space.Definitions()...)
	r.Add("Look", "Keeps the fox in a key while it is in a cone and not behind a wall.", look{Range: 80, HalfAngle: 30, Memory: time.Second})
	r.Add("RaiseAlarm", "Tells the squad where the target is.", raiseAlarm{Target: Target, Alarm: Alarm, At: alarmAt})
	r.Add("Strike", "Hurts the fox if it is in reach.", strike{Reach: 20})
	r.Add("Mark", "Chooses the circle that the next Blast hits.", mark{Aim: Aim, Reach: Reach, Target: Target})
	r.Add("Blast", "Hurts the fox if it is in the marked circle.", blast{Aim: Aim, Reach: Reach})
	r.Add("Summon", "Spawns wisps that go after the target.", summon{Target: Target, Count: 1})
	r.Add("Vanish", "Removes the agent's entity.", vanish{})
	r.Add("RollTime", "Writes a random whole number of seconds to a key.", rollTime{Most: 3})
	r.Add("PickSpot", "Writes a random point nearby to a key.", pickSpot{Distance: 32})
	for _, role := range roles {
		r.AddSchema(role.schema, role.keys)
	}
	return r
}
