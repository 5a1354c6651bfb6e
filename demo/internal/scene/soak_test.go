package scene

import (
	"flag"
	"io/fs"
	"math"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kinome/kinome/assets"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var soakUpdates = flag.Int("soak", 25_000, "the number of updates that TestSoak shares among the scenes")

// A round has two reloads, a save and a load.
const (
	roundUpdates = 500
	samples      = 4
	// slack is what the heap may gain after the warm-up, however long the soak.
	slack = 256 << 10
)

// edits change times and rename running nodes in every scene's trees, and then change them back.
var edits = []*strings.Replacer{
	strings.NewReplacer("time: 2s", "time: 2.1s", "name: Nap", "name: Doze", "name: Wind up", "name: Brace", "name: Drift", "name: Float"),
	strings.NewReplacer("time: 2.1s", "time: 2s", "name: Doze", "name: Nap", "name: Brace", "name: Wind up", "name: Float", "name: Drift"),
}

// TestSoak plays each scene with its spawning and removal, and with reloads of edited trees, saves and loads.
// One stage lives throughout, since a load would throw its leaks away; another is replaced by its own save in every round.
func TestSoak(t *testing.T) {
	eachScene(t, func(t *testing.T, scene *stage.Scene) {
		files := editableTrees(t)
		library, err := Registry().Load(files)
		require.NoError(t, err)
		trees := &Trees{library: library, inForce: library.Trees()}
		options := stage.Options{Seed: 1, Agents: 300}
		lasting, reborn := play{stage.New(scene, trees, options), t}, play{stage.New(scene, trees, options), t}

		// The heap rises and falls as agents come and go, so its floors are compared: early on, and at the end.
		rounds := max(*soakUpdates/len(All)/roundUpdates, 2*samples)
		warm, end := int64(math.MaxInt64), int64(math.MaxInt64)
		for round := range rounds {
			for _, edit := range edits {
				lasting.run(roundUpdates / 2)
				for _, file := range files {
					file.Data = []byte(edit.Replace(string(file.Data)))
				}
				require.NoError(t, library.Reload())
				require.NoError(t, trees.Apply(lasting.Brains))
			}
			lasting.savedAndLoaded()
			reborn = reborn.savedAndLoaded()
			reborn.run(roundUpdates / 5)
			if round >= rounds-samples {
				end = min(end, liveHeap())
			} else if round >= rounds/8 && round < rounds/8+samples {
				warm = min(warm, liveHeap())
			}
		}
		t.Logf("%d updates, %d reloads, %d loads, %d entities spawned: heap %d KiB when warm, %d KiB at the end",
			lasting.Updates, 2*rounds, 2*rounds, lasting.LastID, warm>>10, end>>10)
		assert.Less(t, end-warm, int64(slack))
		assert.Equal(t, len(lasting.Bodies), lasting.World.Len())
		assert.Equal(t, len(reborn.Bodies), reborn.World.Len())
	})
}

func editableTrees(t *testing.T) fstest.MapFS {
	paths, err := fs.Glob(assets.Trees, "trees/*.yaml")
	require.NoError(t, err)
	files := fstest.MapFS{}
	for _, path := range paths {
		data, err := assets.Trees.ReadFile(path)
		require.NoError(t, err)
		files[path] = &fstest.MapFile{Data: data}
	}
	return files
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // the first only moves pooled objects aside
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
