// A colony of two workers, whose behaviour is all in worker.yaml. This file has the world, and the two tasks that change it.
package main

import (
	"embed"
	"flag"
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

type TreeData struct{ Logs, Priority int }

var (
	Tree = donburi.NewComponentType[TreeData]().SetName("Tree")
	Name = donburi.NewComponentType[string]()

	keys  = bt.NewSchema()
	Order = nodes.NewMessage[math.Vec2](keys, "Order")
)

// A Stockpile is a service of the game's, which nodes reach through their system.
type Stockpile struct{ Logs int }

type Fell struct {
	Tree bt.Key[donburi.Entity]   `help:"The tree to remove."`
	Logs bt.Key[[]donburi.Entity] `key:"written" help:"The key that receives its logs."`
}

func (f Fell) Execute(c *bt.Context) bt.Result {
	if !c.World().Valid(f.Tree.Get(c)) {
		return bt.Failed
	}
	tree := c.World().Entry(f.Tree.Get(c))
	logs := make([]donburi.Entity, Tree.Get(tree).Logs)
	for i := range logs {
		logs[i] = spawn(c.World(), transform.WorldPosition(tree)).Entity()
	}
	f.Logs.Set(c, logs)
	c.System().Remove(tree.Entity())
	return bt.Succeeded
}

type Store struct {
	Log bt.Key[donburi.Entity] `help:"The log to put on the stockpile."`
}

func (s Store) Execute(c *bt.Context) bt.Result {
	c.System().Remove(s.Log.Get(c))
	bt.Provided[*Stockpile](c.System()).Logs++
	return bt.Succeeded
}

func spawn(world donburi.World, at math.Vec2, components ...donburi.IComponentType) *donburi.Entry {
	entry := world.Entry(world.Create(append(components, transform.Transform)...))
	transform.SetWorldPosition(entry, at)
	return entry
}

//go:embed worker.yaml
var files embed.FS

func newRegistry() *treefile.Registry {
	registry := treefile.NewRegistry()
	registry.AddSchema("colony", keys)
	registry.AddComponent("Tree", Tree)
	registry.Add("Fell", "Turns a tree into logs.", Fell{})
	registry.Add("Store", "Puts a log on the stockpile.", Store{})
	return registry
}

var catalogue = flag.Bool("catalogue", false, "print catalogue.yaml, for the kinome command")

func main() {
	flag.Parse()
	if *catalogue {
		fmt.Printf("%s", newRegistry().Catalogue())
		return
	}
	trees, err := newRegistry().Load(files, "worker.yaml")
	if err != nil {
		log.Fatal(err)
	}

	world := donburi.NewWorld()
	brains := bt.New(world)
	defer brains.Close()
	stockpile := &Stockpile{}
	bt.Provide(brains, stockpile)

	Tree.SetValue(spawn(world, math.NewVec2(20, 0), Tree), TreeData{Logs: 2})
	Tree.SetValue(spawn(world, math.NewVec2(0, 30), Tree), TreeData{Logs: 3, Priority: 1})
	Tree.SetValue(spawn(world, math.NewVec2(40, 20), Tree), TreeData{Logs: 2})
	hire := func(name string) bt.Agent {
		worker := spawn(world, math.Vec2{}, Name)
		Name.SetValue(worker, name)
		return brains.Attach(worker, trees.MustTree("Worker"))
	}
	ada := hire("Ada")
	hire("Bo")

	brains.Trace(func(e bt.Event) {
		if e.Kind == bt.EventEnter && e.Place.HasName() {
			fmt.Printf("%.1f s  %-3s  %s\n", brains.Now().Seconds(), Name.GetValue(e.Agent.Entry()), e.Place.Name())
		}
	})
	for update := range 800 {
		if update == 80 {
			nodes.Send(ada, Order, math.NewVec2(10, 10))
		}
		brains.Update(100 * time.Millisecond)
	}
	fmt.Println(stockpile.Logs, "logs are stored")
}
