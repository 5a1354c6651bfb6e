// Package ai has the game's behaviour trees. To run them, import bt as this file does, load them once, and start each enemy:
//
//	trees, err := ai.Load()
//	if err != nil {
//		log.Fatal(err)
//	}
//	brains := bt.New(world, bt.Options{SpreadServices: true})
//	player.AddComponent(ai.PlayerTag)
//	agent := brains.Attach(enemy, trees.MustTree("Enemy"))
//	ai.Speed.Set(agent, 120)
//
// Then, in each of the game's updates:
//
//	brains.Update(time.Second / 60)
//
// Attach adds components, so inside a query give the enemy a bt.Brain instead. When a scene ends, call brains.Close.
package ai

import (
	"embed"
	"log"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

// PlayerTag marks what enemies look for. If the game has such a tag already, register that in its place.
var PlayerTag = donburi.NewTag("Player")

// Keys that the game reads or writes are declared here too. The file's keys of these names are the same keys.
var (
	keys  = bt.NewSchema()
	Speed = bt.NewKey[float64](keys, "Speed")
)

// Attack is a task of the game's own. Its fields are its properties in files.
type Attack struct {
	Victim bt.Key[donburi.Entity]
	Damage bt.Value[int]
}

// Execute starts the task, and this one is done at once. Put the game's own damage here.
func (a Attack) Execute(c *bt.Context) bt.Result {
	log.Printf("entity %d takes %d damage", a.Victim.Get(c).Id(), a.Damage.Get(c))
	return bt.Succeeded
}

//go:embed enemy.yaml
var files embed.FS

// Load reads the trees. Positions are those of donburi's transform; if the game keeps them
// elsewhere, pass the Definitions of a spatial.Space to the registry's Define.
func Load() (*treefile.Library, error) {
	registry := treefile.NewRegistry()
	registry.AddSchema("game", keys)
	registry.AddComponent("Player", PlayerTag)
	registry.Add("Attack", "Hurts the victim.", Attack{})
	return registry.Load(files, "enemy.yaml")
}
