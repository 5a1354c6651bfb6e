package bttest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

const updateVariable = "KINOME_UPDATE"

// ExpectRunning fails the test unless exactly these tasks are running, in this order.
// A task without a name goes by its type.
func (r *Run) ExpectRunning(names ...string) {
	r.t.Helper()
	if running := r.Running(); !slices.Equal(running, names) {
		r.fail("running: %q, expected %q", running, names)
	}
}

// ExpectResult fails the test unless the last run of a node ended with this result, before
// decorators changed it. InProgress stands for a node that has never ended.
// The node is given by its name or, if several share that, by its path.
func (r *Run) ExpectResult(node string, want bt.Result) {
	r.t.Helper()
	found := slices.DeleteFunc(r.nodes(), func(p *bt.Place) bool { return p.Name() != node && p.Path() != node })
	switch {
	case len(found) == 0:
		r.fail("no node has the name or path %q", node)
	case len(found) > 1:
		r.fail("%d nodes are named %q; use a path, such as %q", len(found), node, found[0].Path())
	case r.Agent.State(found[0]).Last != want:
		r.fail("%s: %v, expected %v", node, r.Agent.State(found[0]).Last, want)
	}
}

// ExpectTrace fails the test unless these are the lines of [Run.Trace] since the
// last call. With no lines, it expects that nothing has happened.
func (r *Run) ExpectTrace(lines ...string) {
	r.t.Helper()
	got := r.trace[r.checked:]
	r.checked = len(r.trace)
	lines = escaped(lines)
	if !slices.Equal(got, lines) {
		r.fail("%s\nall new lines:\n\t%s", firstDifference(got, lines), strings.Join(got, "\n\t"))
	}
}

// ExpectGolden fails the test unless a file holds the whole of [Run.Trace].
// With KINOME_UPDATE=1 in the environment it writes the file instead.
func (r *Run) ExpectGolden(path string) {
	r.t.Helper()
	if os.Getenv(updateVariable) == "1" {
		if err := writeLines(path, r.trace); err != nil {
			r.t.Errorf("bttest: %v", err)
		}
		return
	}
	const remedy = "to accept the new trace, run the test with " + updateVariable + "=1"
	want, err := readLines(path)
	switch {
	case err != nil:
		r.t.Errorf("bttest: %v; %s", err, remedy)
	case !slices.Equal(r.trace, want):
		r.fail("%s: %s; %s", path, firstDifference(r.trace, want), remedy)
	}
}

func (r *Run) fail(format string, args ...any) {
	r.t.Helper()
	state := "the agent is gone"
	if r.Agent.Valid() {
		state = btdebug.Dump(r.Agent, bt.Basic)
	}
	for _, warning := range slices.Backward(r.blind.warnings) {
		state = "warning: " + warning + "\n" + state
	}
	r.t.Errorf("after update %d: %s\n%s", r.System.Updates(), fmt.Sprintf(format, args...), state)
}

// escaped writes control characters as a trace does.
func escaped(lines []string) (list []string) {
	for _, line := range lines {
		list = append(list, display.Escaped(line))
	}
	return list
}

func firstDifference(got, want []string) string {
	i := 0
	for i < min(len(got), len(want)) && got[i] == want[i] {
		i++
	}
	line := func(lines []string) string {
		if i == len(lines) {
			return "the end"
		}
		return fmt.Sprintf("%q", lines[i])
	}
	return fmt.Sprintf("line %d of the trace: %s, expected %s", i+1, line(got), line(want))
}

// readLines accepts a file as git or an editor on Windows may have left it.
func readLines(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	text := strings.TrimPrefix(string(data), "\uFEFF")
	return escaped(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })), err
}

func writeLines(path string, lines []string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o644)
}
