package scene

//go:generate go run ./catalogue ../../../assets/catalogue.yaml

import (
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/kinome/kinome/treefile"
)

// Registry returns what tree files may name: the built-in types, and the demo's own types and keys.
func Registry() *treefile.Registry {
	r := treefile.NewRegistry()
	r.Define(stage.Space.Definitions()...)
	r.AddComponent("Fox", stage.FoxTag)
	r.Add("Strike", "Hurts the fox if it is in reach.", strike{Reach: 20})
	r.Add("Blast", "Hurts the fox if it is in the marked circle.", blast{Aim: Aim, Reach: Reach})
	r.Add("Summon", "Spawns wisps that go after the target.", summon{Target: Target, Count: 1})
	r.Add("Vanish", "Removes the agent's entity.", vanish{})
	for _, role := range roles {
		r.AddSchema(role.schema, role.keys)
	}
	return r
}
