package btrecord_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

func TestAPanicLeavesARecording(t *testing.T) {
	world := donburi.NewWorld()
	brains := bt.New(world)
	tree := bt.MustCompile(bt.NewSchema(), bt.Do("Divide", func(*bt.Context) bt.Result { panic("by zero") }))
	brains.Attach(world.Entry(world.Create(donburi.NewTag())), tree)
	path := filepath.Join(t.TempDir(), "crash.rec")
	serve(brains, path)

	data, err := os.ReadFile(path)
	require.NoError(t, err)
	recording, err := record.Open(data)
	require.NoError(t, err)
	require.False(t, recording.CutShort)
	var events []string
	require.NoError(t, recording.Events(recording.Agents[0].ID, func(e *record.Event) { events = append(events, e.Text()) }))
	require.Equal(t, []string{"enter Divide", "panicked: by zero, in Divide"}, events)
}
