package btrecord_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btrecord"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

// serve runs a server, which leaves a recording behind if it panics.
func serve(brains *bt.System, path string) {
	recorder := btrecord.New(brains, btrecord.Options{Memory: 16 << 20})
	defer func() {
		if failure := recover(); failure != nil {
			log.Print(failure, recorder.WriteFile(path))
		}
	}()
	for {
		brains.Update(time.Second / 60)
	}
}

func Example() {
	world := donburi.NewWorld()
	brains := bt.New(world)
	tree := bt.MustCompile(bt.NewSchema(), bt.Do("Divide", func(*bt.Context) bt.Result { panic("by zero") }))
	brains.Attach(world.Entry(world.Create(donburi.NewTag())), tree)

	folder, _ := os.MkdirTemp("", "recordings")
	defer func() { _ = os.RemoveAll(folder) }()
	serve(brains, filepath.Join(folder, "crash.rec"))

	// This is what "kinome replay crash.rec" does.
	data, _ := os.ReadFile(filepath.Join(folder, "crash.rec"))
	recording, _ := record.Open(data)
	history, _ := recording.History(recording.Agents[0].ID)
	for _, event := range history.Events {
		fmt.Println(event.At.Update, event.Text())
	}
	// Output:
	// 1 enter Divide
	// 1 panicked: by zero, in Divide
}
