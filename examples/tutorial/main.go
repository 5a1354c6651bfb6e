// The game of docs/tutorial.md: a wolf dozes until a sheep turns up.
package main

import (
	"embed"
	"flag"
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	btecs "github.com/kinome/kinome/ecs"
	"github.com/kinome/kinome/treefile"
)

var (
	SheepTag = donburi.NewTag()

	keys = bt.NewSchema()
	Prey = bt.NewKey[donburi.Entity](keys, "Prey")
)

func sniff(c *bt.Context) {
	if sheep, ok := SheepTag.First(c.World()); ok {
		Prey.Set(c, sheep.Entity())
	}
}

type Bite struct {
	Victim bt.Key[donburi.Entity] `help:"Whom to eat."`
	Time   time.Duration          `help:"How long it takes."`
}

type biteMemory struct{ Done time.Duration }

func (b Bite) Execute(c *bt.Context, m *biteMemory) bt.Result {
	m.Done = c.After(b.Time)
	return b.Tick(c, m)
}

func (b Bite) Tick(c *bt.Context, m *biteMemory) bt.Result {
	if c.Now() < m.Done {
		c.WakeAt(m.Done) // the agent costs nothing until then
		return bt.InProgress
	}
	c.System().Remove(b.Victim.Get(c)) // this clears every key that holds it
	return bt.Succeeded
}

//go:embed wolf.yaml
var files embed.FS

func newRegistry() *treefile.Registry {
	registry := treefile.NewRegistry()
	registry.AddSchema("wolf", keys) // for the file's "extends"
	registry.Add("Sniff", "Finds a sheep.", bt.Every(time.Second, "", sniff))
	registry.Add("Bite", "Eats the victim.", Bite{Time: time.Second})
	return registry
}

func loadTrees() (*treefile.Library, error) { return newRegistry().Load(files, "wolf.yaml") }

func addSheep(world donburi.World, x float64) {
	transform.SetWorldPosition(world.Entry(world.Create(SheepTag, transform.Transform)), math.NewVec2(x, 0))
}

var catalogue = flag.Bool("catalogue", false, "print the game's node types and keys, for the kinome command")

func main() {
	flag.Parse()
	if *catalogue {
		fmt.Printf("%s", newRegistry().Catalogue())
		return
	}

	trees, err := loadTrees()
	if err != nil {
		log.Fatal(err)
	}

	world := donburi.NewWorld()
	brains := bt.New(world, bt.Options{SpreadServices: true}) // or a whole pack would look round in the same frame
	game := ecs.NewECS(world).AddSystem(btecs.Fixed(brains, time.Second/60))
	wolf := world.Entry(world.Create(transform.Transform, bt.Brain))
	bt.Brain.SetValue(wolf, bt.BrainData{Tree: trees.MustTree("Wolf")})

	brains.Trace(func(e bt.Event) {
		if line, ok := btdebug.Line(e); ok {
			fmt.Println(brains.Updates(), line)
		}
	})

	for update := range 300 {
		if update == 60 {
			fmt.Println(btdebug.Why(bt.AgentOf(wolf), trees.MustTree("Wolf").Find("Hunt")))
			addSheep(world, 65)
		}
		game.Update()
	}
}
