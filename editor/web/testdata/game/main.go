// A game for the browser tests, whose tree is built in Go. It writes a recording to the path that it is given.
package main

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btrecord"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

var (
	body   = donburi.NewTag()
	keys   = bt.NewSchema()
	danger = bt.NewKey[bool](keys, "Danger")
	sheep  = bt.MustCompile(keys, bt.Selector("Sheep").Of(
		nodes.Wait(time.Second).Named("Flee").With(nodes.IsSet(danger).Named("Alarmed").Aborts(bt.Both)),
		nodes.Wait(time.Minute).Named("Graze"),
	))
)

func main() {
	world := donburi.NewWorld()
	brains := bt.New(world)
	names := map[donburi.Entity]string{}
	var flock []bt.Agent
	for i := range 3 {
		e := world.Create(body)
		names[e] = fmt.Sprint("sheep ", i+1)
		flock = append(flock, brains.Attach(world.Entry(e), sheep))
	}
	recorder := btrecord.New(brains, btrecord.Options{Name: func(e donburi.Entity) string { return names[e] }})
	for update := 1; update <= 40; update++ {
		danger.Set(flock[1], update >= 20 && update < 25)
		brains.Update(100 * time.Millisecond)
	}
	if err := recorder.WriteFile(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
