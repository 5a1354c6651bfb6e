// Package ai has the game's behaviour trees. To run them, load them once, and start each enemy:
//
//	trees, err := ai.Load()
//	if err != nil {
//		log.Fatal(err)
//	}
//	brains := bt.New(world)
//	player.AddComponent(ai.PlayerTag)
//	brains.Attach(enemy, trees.MustTree("Enemy"))
//
// Then, in each of the game's updates:
//
//	brains.Update(time.Second / 60)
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
	registry.AddComponent("Player", PlayerTag)
	registry.Add("Attack", "Hurts the victim.", Attack{})
	return registry.Load(files, "enemy.yaml")
}
