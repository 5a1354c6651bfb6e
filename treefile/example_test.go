package treefile_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/treefile"
)

type Strike struct {
	Damage bt.Value[int]          `min:"0" max:"100" help:"Health taken."`
	Target bt.Key[donburi.Entity] `bt:",optional" help:"Whom to hit."`
}

func (s Strike) Execute(c *bt.Context) bt.Result {
	fmt.Println("strike for", s.Damage.Get(c))
	return bt.Succeeded
}

func Example() {
	assets := fstest.MapFS{"guard.yaml": {Data: []byte(`
format: 1
trees:
  Guard:
    type: Sequence
    children:
      - {type: Strike}
      - {type: Strike, damage: 25}
      - {type: Idle}
`)}}

	registry := treefile.NewRegistry()
	registry.Add("Strike", "Hits the target.", Strike{Damage: bt.Const(10)})
	trees, err := registry.Load(assets, "guard.yaml")
	if err != nil {
		log.Fatal(err)
	}

	world := donburi.NewWorld()
	brains := bt.New(world)
	guard := world.Entry(world.Create(components.Agent, components.Blackboard, components.NodeMemory))
	brains.Attach(guard, trees.MustTree("Guard"))
	brains.Update(time.Second / 60)
	// Output:
	// strike for 10
	// strike for 25
}

func ExampleRegistry_Load_problems() {
	assets := fstest.MapFS{"guard.yaml": {Data: []byte(`format: 1
trees:
  Guard:
    type: Sequence
    children:
      - {type: Wiat, time: 1s}
      - {type: Wait, time: 5}
`)}}
	_, err := treefile.NewRegistry().Load(assets)
	fmt.Println(err)
	// Output:
	// guard.yaml:6:16: tree "Guard": unknown type "Wiat"; did you mean "Wait"?
	// guard.yaml:7:28: tree "Guard": Wait's time has no unit: "5"; write 5s for seconds or 5ms for milliseconds
}

func ExampleLibrary_Watch() {
	registry := treefile.NewRegistry()
	registry.Add("Strike", "Hits the target.", Strike{})
	brains := bt.New(donburi.NewWorld())
	trees, err := registry.Load(os.DirFS("testdata/format1"))
	if err != nil {
		log.Fatal(err)
	}

	for range 60 { // the game's loop
		if changed, err := trees.Watch(brains); changed && err != nil {
			log.Print(err)
		}
		brains.Update(time.Second / 60)
	}
	// Output:
}

func ExampleRegistry_Catalogue() {
	keys := bt.NewSchema()
	bt.NewKey(keys, "Health", 100)

	registry := treefile.NewRegistry()
	registry.AddSchema("guard", keys)
	registry.Add("Flee", "Runs away.", bt.Do("", func(*bt.Context) bt.Result { return bt.InProgress }))
	fmt.Printf("%s", registry.Catalogue())
	// Output:
	// # What a game has registered. Generated: do not edit.
	// format: 1
	// types:
	//   Flee:
	//     kind: task
	//     help: Runs away.
	// schemas:
	//   guard:
	//     keys:
	//       Health:
	//         type: int
	//         default: 100
}
