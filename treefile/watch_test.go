package treefile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

// studio is a game that watches a real folder, on a simulated clock.
type studio struct {
	*game
	t       *testing.T
	dir     string
	library *treefile.Library
	reloads int
	err     error
}

func runs(task string) string {
	return "trees: {T: {type: Sequence, children: [{type: Idle, name: " + task + "}]}}"
}

func runsWait(task string) string {
	return "trees: {T: {type: Sequence, children: [{type: Wait, time: 1h, name: " + task + "}]}}"
}

const swapped = "exit A aborted, enter B"

func watching(t *testing.T, paths []string, pairs []string, test func(s *studio)) {
	synctest.Test(t, func(t *testing.T) {
		s := &studio{t: t, dir: t.TempDir()}
		for i := 0; i < len(pairs); i += 2 {
			s.save(pairs[i], pairs[i+1])
		}
		var err error
		s.library, err = treefile.NewRegistry().Load(os.DirFS(s.dir), paths...)
		require.NoError(t, err)
		s.game = play(s.library.MustTree("T"))
		require.Equal(t, "enter A", s.frames(10))
		require.Zero(t, s.reloads)
		test(s)
	})
}

func (s *studio) path(name string) string { return filepath.Join(s.dir, name) }

// save keeps the file's time fixed, so that only its content tells of the edit.
func (s *studio) save(name, text string) {
	require.NoError(s.t, os.MkdirAll(filepath.Dir(s.path(name)), 0o755))
	require.NoError(s.t, os.WriteFile(s.path(name), []byte(text), 0o644))
	require.NoError(s.t, os.Chtimes(s.path(name), time.Unix(1, 0), time.Unix(1, 0)))
}

// frames plays frames of 100 ms, and returns their trace.
func (s *studio) frames(n int) string {
	for range n {
		time.Sleep(100 * time.Millisecond)
		var changed bool
		if changed, s.err = s.library.Watch(s.system); changed {
			s.reloads++
		}
		s.system.Update(100 * time.Millisecond)
	}
	return s.step(0)
}

func TestAnEditReplacesTheRunningTask(t *testing.T) {
	watching(t, nil, []string{"a.yaml", runs("A")}, func(s *studio) {
		s.save("a.yaml", runsWait("B"))
		assert.Equal(t, swapped, s.frames(20))
		assert.Equal(t, 1, s.reloads)
		assert.Same(t, s.library.MustTree("T"), s.agent.Tree())
	})
}

func TestASaveByRenamingIsOneReloadAndNoError(t *testing.T) {
	watching(t, nil, []string{"a.yaml", runs("A")}, func(s *studio) {
		s.save(".#a.yaml", "an editor's lock")
		s.save("a.yaml.tmp", runsWait("B"))
		require.NoError(t, os.Rename(s.path("a.yaml"), s.path("a.yaml~")))
		assert.Empty(t, s.frames(3))
		require.NoError(t, s.err)
		require.NoError(t, os.Rename(s.path("a.yaml.tmp"), s.path("a.yaml")))
		assert.Equal(t, swapped, s.frames(20))
		assert.Equal(t, 1, s.reloads)
	})
}

func TestTheFirstHalfOfASaveInTwoWritesIsNotLoaded(t *testing.T) {
	const head = "trees:\n  T:\n    type: Selector\n    children:\n    - {type: FinishWithResult, result: failed}\n"
	const tail = "    - {type: Idle, name: A}\n"
	watching(t, nil, []string{"a.yaml", head + tail}, func(s *studio) {
		s.save("a.yaml", head)
		assert.Empty(t, s.frames(3))
		s.save("a.yaml", head+tail+"# edited\n")
		assert.Empty(t, s.frames(20))
		assert.Equal(t, 1, s.reloads)
	})
}

func TestEditsToIncludedAndNewFilesAreSeen(t *testing.T) {
	main := "include: ../lib/sub.yaml\ntrees: {T: {type: Subtree, tree: Sub}}"
	watching(t, []string{"ai"}, []string{"ai/a.yaml", main, "lib/sub.yaml", "trees: {Sub: {type: Sequence, children: {type: Idle, name: A}}}"}, func(s *studio) {
		s.save("lib/sub.yaml", "include: later.yaml\ntrees: {Sub: {type: Sequence, children: {type: Wait, name: B}}}")
		assert.Empty(t, s.frames(10))
		require.ErrorContains(t, s.err, "lib/sub.yaml:1:10")
		s.save("lib/later.yaml", "format: 1")
		assert.Equal(t, swapped, s.frames(10))

		s.save("ai/new/b.yml", "trees: {U: {type: Idle}}")
		s.frames(10)
		assert.Len(t, s.library.Trees(), 3)
	})
}

func TestABrokenFileLeavesTheOldTreeRunning(t *testing.T) {
	watching(t, nil, []string{"a.yaml", runs("A")}, func(s *studio) {
		good := s.library.MustTree("T")
		for i, broken := range []string{"trees:\n  T: {type: Sequence}", "trees:\n  T:", "\ntrees: {T: [}"} {
			s.save("a.yaml", broken)
			assert.Empty(t, s.frames(30))
			require.ErrorContains(t, s.err, "a.yaml:2:")
			assert.Equal(t, i+1, s.reloads, "a broken file is read once")
			assert.Same(t, good, s.library.MustTree("T"))
		}
		require.NoError(t, os.Remove(s.path("a.yaml")))
		assert.Empty(t, s.frames(30))
		require.ErrorContains(t, s.err, "no tree files")
		assert.Equal(t, 4, s.reloads)

		s.save("a.yaml", runsWait("B"))
		assert.Equal(t, swapped, s.frames(10))
		assert.NoError(t, s.err)
	})
}

func TestAgentsFollowATreeThatLeavesTheFilesAndReturns(t *testing.T) {
	watching(t, nil, []string{"a.yaml", runs("A")}, func(s *studio) {
		s.save("a.yaml", "format: 1")
		assert.Empty(t, s.frames(10))
		_, ok := s.library.Tree("T")
		assert.False(t, ok)
		runtime.GC()
		s.save("a.yaml", runsWait("B"))
		assert.Equal(t, swapped, s.frames(10))
	})
}

func TestAThousandReloadsLeakNothing(t *testing.T) {
	text := func(edit int) []byte {
		return fmt.Appendf(nil, `
keys: {Danger: bool, Target: entity, Job: {type: tree, default: Sub}}
trees:
  T:
    type: Selector
    children:
      - {type: Idle, decorators: [{type: IsSet, key: Danger, aborts: both}, {type: Cooldown, time: %[1]ds}]}
      - {type: DynamicSubtree, slot: Job}
  Sub: {type: Wait, name: Rest, time: 1000h}
  Renamed%[1]d: {type: Idle}`, edit)
	}
	fsys := files("a.yaml", string(text(0)))
	library, err := treefile.NewRegistry().Load(fsys)
	require.NoError(t, err)
	g := play(library.MustTree("T"))
	require.Equal(t, "enter Rest", g.step(1))

	var replaced []weak.Pointer[bt.Tree]
	heapAfter := func(reloads int) int64 {
		for i := range reloads {
			if i%50 == 0 {
				replaced = append(replaced, weak.Make(library.MustTree("T")), weak.Make(library.MustTree("Sub")))
			}
			fsys["a.yaml"].Data = text(reloads + i/2) // every other reload has no edit
			require.NoError(t, library.Reload(g.system))
			require.Empty(t, g.step(1))
		}
		var stats runtime.MemStats
		for range 2 {
			runtime.GC()
			require.NoError(t, library.Reload(g.system))
		}
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	goroutines, before := runtime.NumGoroutine(), heapAfter(100)
	assert.Less(t, heapAfter(1000)-before, int64(100<<10))
	assert.LessOrEqual(t, runtime.NumGoroutine(), goroutines)
	for _, tree := range replaced {
		assert.Nil(t, tree.Value())
	}
	assert.Same(t, library.MustTree("T"), g.agent.Tree())
}
