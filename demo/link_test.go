package main

import (
	"context"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/assets"
	"github.com/kinome/kinome/demo/internal/scene"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/kinome/kinome/editor"
	"github.com/kinome/kinome/internal/debugger/record"
)

// startEditor serves a copy of the demo's trees, with one word changed in the guards', and gives its port.
func startEditor(t *testing.T, from, to string) string {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, assets.Trees))
	path := filepath.Join(folder, "trees", "guards.yaml")
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(string(text), from, to)), 0o666))
	ctx, stop := context.WithCancel(context.Background())
	ready, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		defer close(ready)
		ended <- editor.Serve(ctx, editor.Options{Folder: folder, Ready: func(page string) { ready <- page }})
	}()
	t.Cleanup(func() {
		stop()
		require.NoError(t, <-ended)
	})
	page, err := url.Parse(<-ready)
	require.NoError(t, err)
	require.NotEmpty(t, page.Port())
	return page.Port()
}

func TestALinkChangesNoTrace(t *testing.T) {
	t.Parallel()
	_, want, _ := demo("-headless -updates 180")
	status, got, stderr := demo("-headless -updates 180 -link=" + startEditor(t, "", ""))
	require.Zero(t, status, stderr)
	require.Contains(t, stderr, "demo: linked to the editor")
	require.Equal(t, want, got)
}

func TestTheEditorsTreesReplaceTheEmbeddedOnes(t *testing.T) {
	t.Parallel()
	_, trace, stderr := demo("-headless -updates 180 -link=" + startEditor(t, "name: Patrol", "name: Amble"))
	require.Contains(t, trace, "Aki enter Amble", stderr)
}

func TestAnInterruptedRunIsStillRecorded(t *testing.T) {
	t.Parallel()
	trees, err := scene.LoadTrees("")
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "run.rec")
	s := &session{options: options{record: path}, trees: trees, stage: stage.New(scene.All[0], trees, stage.Options{})}
	require.NoError(t, s.recording(func() error {
		s.stage.Update(stage.Input{})
		s.interrupts <- os.Interrupt
		return playHeadless(s, io.Discard) // which has no end of its own
	}))
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	recording, err := record.Open(data)
	require.NoError(t, err)
	require.NotEmpty(t, recording.Agents)
}
