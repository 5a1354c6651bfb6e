package treefile_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/treefile"
)

// files makes a file system from names and texts in turn.
func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return fsys
}

func load(t *testing.T, r *treefile.Registry, text string) *treefile.Library {
	t.Helper()
	library, err := r.Load(files("a.yaml", text))
	require.NoError(t, err)
	return library
}

// problemsOf gives each problem as "file:line:column cause; remedy".
func problemsOf(t *testing.T, err error) []string {
	t.Helper()
	var problems bt.Problems
	require.ErrorAs(t, err, &problems)
	var lines []string
	for _, p := range problems {
		lines = append(lines, fmt.Sprintf("%s:%d:%d %s; %s", p.Origin.File, p.Origin.Line, p.Origin.Column, p.Cause, p.Remedy))
	}
	return lines
}

// game is a world with one agent, whose trace it records.
type game struct {
	system *bt.System
	agent  bt.Agent
	lines  []string
}

func play(tree *bt.Tree) *game {
	world := donburi.NewWorld()
	g := &game{system: bt.New(world)}
	g.system.Trace(func(e bt.Event) {
		if line, ok := btdebug.Line(e); ok {
			g.lines = append(g.lines, line)
		}
	})
	g.agent = g.system.Attach(world.Entry(world.Create(components.Agent, components.Blackboard, components.NodeMemory)), tree)
	return g
}

// step makes updates of 100 ms, and returns the trace since the last call.
func (g *game) step(updates int) string {
	for range updates {
		g.system.Update(100 * time.Millisecond)
	}
	trace := strings.Join(g.lines, ", ")
	g.lines = nil
	return trace
}

func keyOf[T any](t *testing.T, tree *bt.Tree, name string) bt.Key[T] {
	t.Helper()
	untyped, ok := tree.Schema().Key(name)
	require.True(t, ok, "no key %s", name)
	key, ok := bt.As[T](untyped)
	require.True(t, ok, "%s is a %v", name, untyped.Type())
	return key
}
