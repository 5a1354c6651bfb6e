package bttest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/nodes"
)

// failures is a test that only collects what it is told.
type failures struct {
	testing.TB
	text string
}

func (*failures) Helper()                             {}
func (f *failures) Errorf(format string, args ...any) { f.text += fmt.Sprintf(format, args...) }

func failureOf(tree *bt.Tree, expect func(*bttest.Run)) string {
	var f failures
	run := bttest.New(&f, tree)
	run.Update()
	expect(run)
	return f.text
}

func TestWrongExpectationsFail(t *testing.T) {
	for message, expect := range map[string]func(*bttest.Run){
		`running: ["Rest"], expected ["Flee"]`:            func(r *bttest.Run) { r.ExpectRunning("Flee") },
		`running: ["Rest"], expected []`:                  func(r *bttest.Run) { r.ExpectRunning() },
		`Rest: in-progress, expected succeeded`:           func(r *bttest.Run) { r.ExpectResult("Rest", bt.Succeeded) },
		`no node has the name or path "Nap"`:              func(r *bttest.Run) { r.ExpectResult("Nap", bt.InProgress) },
		`"1 enter Rest", expected the end`:                func(r *bttest.Run) { r.ExpectTrace() },
		`line 2 of the trace: the end, expected "1 more"`: func(r *bttest.Run) { r.ExpectTrace("1 enter Rest", "1 more") },
		`the agent is gone`:                               func(r *bttest.Run) { r.Agent.Detach(); r.ExpectRunning("Rest") },
	} {
		assert.Contains(t, failureOf(Guard, expect), message)
	}
}

func TestSharedNameAsksForAPath(t *testing.T) {
	tree := bt.MustCompile(keys, bt.Parallel("", 0).Of(nodes.Idle(), nodes.Idle()))
	assert.Contains(t, failureOf(tree, func(r *bttest.Run) { r.ExpectResult("Idle", bt.InProgress) }), "use a path")
	assert.Empty(t, failureOf(tree, func(r *bttest.Run) {
		r.ExpectRunning("Idle", "Idle")
		r.ExpectResult(tree.Root().Children()[1].Path(), bt.InProgress)
	}))
}

func TestTraceMovesOnAndIgnoresOtherAgents(t *testing.T) {
	run := bttest.New(t, Guard)
	run.System.Attach(run.World.Entry(run.World.Create(Health)), Guard)
	run.Update()
	run.ExpectTrace("1 enter Rest")
	run.Update()
	run.ExpectTrace()
	run.System.Remove(run.Agent.Entity())
	run.ExpectTrace("2 exit Rest aborted")
	assert.Len(t, run.Trace(), 2)
}

func TestAdvanceCountsAsAWaitDoes(t *testing.T) {
	run := bttest.New(t, Guard, bttest.Options{Step: time.Second / 60})
	run.Advance(0)
	assert.Zero(t, run.System.Updates())
	run.Advance(time.Second)
	assert.Equal(t, 60, run.System.Updates())
}

func TestGoldenFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "guard.trace")
	golden := func() string { return failureOf(Guard, func(r *bttest.Run) { r.ExpectGolden(path) }) }

	t.Setenv("KINOME_UPDATE", "")
	assert.Contains(t, golden(), "KINOME_UPDATE=1", "a missing file fails")
	require.NoFileExists(t, path)

	t.Setenv("KINOME_UPDATE", "1")
	assert.Empty(t, golden())
	t.Setenv("KINOME_UPDATE", "")
	assert.Empty(t, golden())

	require.NoError(t, os.WriteFile(path, []byte("\uFEFF1 enter Rest\r\n"), 0o600))
	assert.Empty(t, golden())
	require.NoError(t, os.WriteFile(path, []byte("1 enter Flee\n"), 0o600))
	assert.Contains(t, golden(), `line 1 of the trace: "1 enter Rest", expected "1 enter Flee"`)
}

func TestMisusePanics(t *testing.T) {
	assert.PanicsWithValue(t, "bttest: Options.Step is negative", func() { bttest.New(t, Guard, bttest.Options{Step: -1}) })
	assert.PanicsWithValue(t, "bttest: Advance cannot go back in time", func() { bttest.New(t, Guard).Advance(-1) })
}
