package btlink_test

import (
	"log"
	"os"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btlink"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

// This server shows up in "kinome edit trees", whichever of them starts first.
func Example() {
	library, err := treefile.NewRegistry().Load(os.DirFS("trees"))
	if err != nil {
		log.Fatal(err)
	}
	brains := bt.New(donburi.NewWorld())
	const dt = time.Second / 60

	link := btlink.Connect(brains, btlink.Options{Library: library})
	defer link.Close()

	for range time.Tick(dt) {
		if link.Update() { // false while the editor has the game paused
			brains.Update(dt)
		}
	}
}
