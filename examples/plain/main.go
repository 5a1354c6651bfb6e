// A game with no ECS: its own structs stay as they are, and one component points at them.
package main

import (
	"embed"
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/spatial"
	"github.com/kinome/kinome/treefile"
)

// Actor is the game's own type.
type Actor struct {
	X, Y     float64
	Health   int
	IsPlayer bool
}

var Link = donburi.NewComponentType[*Actor]()

//go:embed bat.yaml
var files embed.FS

func main() {
	player, bat := &Actor{X: 90, Health: 3, IsPlayer: true}, &Actor{Health: 1}

	body := spatial.XYBody(Link, func(a **Actor) (x, y *float64) { return &(*a).X, &(*a).Y }, nil)
	registry := treefile.NewRegistry()
	registry.Define(spatial.Space{Body: body}.Definitions()...)
	registry.AddComponent("Actor", Link)
	trees, err := registry.Load(files, "bat.yaml")
	if err != nil {
		log.Fatal(err)
	}

	world := donburi.NewWorld()
	brains := bt.New(world)
	link := func(a *Actor) *donburi.Entry {
		entry := world.Entry(world.Create(Link))
		Link.SetValue(entry, a)
		return entry
	}
	link(player)
	brains.Attach(link(bat), trees.MustTree("Bat"))

	for player.Health > 0 && brains.Now() < time.Minute {
		brains.Update(time.Second / 60)
	}
	fmt.Printf("after %v the bat is at %.0f, and the player has %d health\n", brains.Now().Round(time.Second), bat.X, player.Health)
}
