package btsave_test

import (
	"fmt"
	"log"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// ID is the game's own lasting name for an entity.
var ID = donburi.NewComponentType[uint64]()

var Guard = bt.MustCompile(bt.NewSchema(), nodes.Wait(2*time.Second).Named("Guard"))

func newGame() (donburi.World, *bt.System, *donburi.Entry) {
	world := donburi.NewWorld()
	entry := world.Entry(world.Create(ID))
	ID.SetValue(entry, 7)
	return world, bt.New(world), entry
}

func Example() {
	world, brains, entry := newGame()
	brains.Attach(entry, Guard)
	brains.Update(0)
	brains.Update(700 * time.Millisecond)

	data, err := btsave.Save(brains, btsave.Options{
		ID: func(e donburi.Entity) (uint64, bool) {
			if entry := world.Entry(e); entry.HasComponent(ID) {
				return ID.GetValue(entry), true
			}
			return 0, false
		},
	})
	if err != nil {
		log.Fatal(err)
	}

	_, brains, entry = newGame() // the game makes its entities again
	byID := map[uint64]donburi.Entity{ID.GetValue(entry): entry.Entity()}

	err = btsave.Load(brains, data, btsave.Options{
		Entity: func(id uint64) (donburi.Entity, bool) { e, ok := byID[id]; return e, ok },
		Trees:  []*bt.Tree{Guard},
	})
	if err != nil {
		log.Fatal(err)
	}

	agent, _ := brains.Agent(entry.Entity())
	fmt.Println(agent.Values(agent.Root(), bt.Basic))
	// Output: [remaining: 1.300s]
}

func Example_rollback() {
	_, brains, entry := newGame()
	agent := brains.Attach(entry, Guard)
	brains.Update(0)

	var snapshot bt.Snapshot // keep it: the next one reuses its storage
	if err := brains.Snapshot(&snapshot); err != nil {
		log.Fatal(err)
	}
	brains.Update(time.Second)
	if err := brains.Restore(&snapshot, nil); err != nil {
		log.Fatal(err)
	}

	fmt.Println(agent.Values(agent.Root(), bt.Basic))
	// Output: [remaining: 2.000s]
}

func ExampleLoader() {
	released, patched := bt.NewSchema(), bt.NewSchema()
	bt.NewKey(released, "Level", 7)
	bt.NewKey(released, "Luck", 3)
	_, brains, entry := newGame()
	agent := brains.Attach(entry, bt.MustCompile(released, bt.Call(Guard)))
	data, _ := btsave.Save(brains, btsave.Options{})

	skill := bt.Was(bt.NewKey[float64](patched, "Skill"), "Level")
	options := btsave.Options{SameEntities: true, Trees: []*bt.Tree{bt.MustCompile(patched, bt.Call(Guard))}}
	losses, err := btsave.Loader{Options: options}.Load(brains, data)
	if err != nil {
		log.Fatal(err)
	}

	fmt.Println(skill.Get(agent))
	for _, loss := range losses {
		fmt.Printf("%s: %s\n", loss.Key, loss.Reason)
	}
	// Output:
	// 7
	// Luck: there is no such key now, so its value is dropped
}
