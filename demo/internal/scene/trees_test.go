package scene

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kinome/kinome/assets"
	"github.com/kinome/kinome/btdebug"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCommittedCatalogueIsCurrent(t *testing.T) {
	committed, err := os.ReadFile("../../../assets/catalogue.yaml")
	require.NoError(t, err)
	assert.Equal(t, string(Registry().Catalogue()), string(committed), "run go generate ./demo/...")
}

func TestTheTreesDrawNoWarnings(t *testing.T) {
	trees, err := LoadTrees("")
	require.NoError(t, err)
	assert.Empty(t, trees.library.Warnings())
	for _, tree := range trees.All() {
		assert.Empty(t, btdebug.Lint(tree))
	}
}

func TestEditsReachRunningGuardsAndBadOnesDoNot(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, assets.Trees))
	original, err := assets.Trees.ReadFile("trees/guards.yaml")
	require.NoError(t, err)
	trees, err := LoadTrees(folder)
	require.NoError(t, err)
	p := play{stage.New(guards, trees, stage.Options{}), t}
	p.Manual = true
	aki := p.named("Aki").Agent()
	p.until(600, "Aki waits", func() bool { return stage.Read(aki).Wait.Total > 0 })
	left := stage.Read(aki).Wait.Left

	// edit waits until the watcher reports an error that mentions problem, or with none, a reload.
	edit := func(problem string, pairs ...string) {
		text := strings.NewReplacer(pairs...).Replace(string(original))
		require.NoError(t, os.WriteFile(filepath.Join(folder, "trees", "guards.yaml"), []byte(text), 0o644))
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
			reloaded, err := trees.Watch(p.Brains)
			if problem == "" && reloaded || problem != "" && err != nil && strings.Contains(err.Error(), problem) {
				return
			}
			require.True(t, time.Now().Before(deadline), "wanted %q, have %v", problem, err)
		}
	}
	before := aki.Tree()
	edit("guards.yaml:", "type: Cooldown", "type: Coldown")
	edit(`needs a tree named "EastBeat"`, "EastBeat", "Renamed")
	assert.Same(t, before, aki.Tree())

	edit("", "range: 84", "range: 99")
	reach, _, _ := Sight(aki)
	assert.Equal(t, 99.0, reach)
	assert.Equal(t, left, stage.Read(aki).Wait.Left, "the wait goes on")
}

func TestATreeWithoutTheDemosKeysIsRefused(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, assets.Trees))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "trees", "swarm.yaml"), []byte("format: 1\ntrees: {Firefly: {type: Idle}}\n"), 0o644))
	_, err := LoadTrees(folder)
	assert.ErrorContains(t, err, "extends: [Firefly]")
}
