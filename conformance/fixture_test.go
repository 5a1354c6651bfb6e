package conformance

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

// parade has every node of package nodes side by side, each in mid-run at update 4.
// The committed save knows it as it is, so add to it only at the end.
func parade() *bt.Tree {
	wait := func(name string, ticks time.Duration) bt.Node { return nodes.Wait(ticks * tick).Named(name) }
	three := func(n bt.Node, name string) bt.Node {
		return n.Named(name).Of(wait(name+"A", 2), wait(name+"B", 2), wait(name+"C", 2))
	}
	hungry := nodes.Compare(food, nodes.Less, 50)
	acts := []bt.Node{
		nodes.Wait(9*tick, tick).Named("Wait"),
		nodes.WaitBlackboardTime(nap).Named("Nap"),
		nodes.Idle().Named("Limited").With(nodes.TimeLimit(7*tick), nodes.Hold(busy)),
		wait("Delayed", 1).With(nodes.Delay(6 * tick)),
		wait("Cooling", 1).With(nodes.Cooldown(8 * tick)),
		wait("Tagged", 1).With(nodes.TagCooldown(rest, 8*tick)),
		wait("Rally", 2).With(nodes.SetTagCooldownOnExit(rally, 9*tick)),
		wait("Twice", 2).With(nodes.RunLimit(2)),
		bt.Sequence("Rounds").Of(wait("Round", 1).With(nodes.Loop(6))),
		wait("While", 3).With(nodes.While(hungry), nodes.Invert()),
		wait("Drink", 5).With(nodes.Token("Pond", 1)),
		wait("Lucky", 1).With(nodes.Chance(0.5), nodes.ForceFailure()),
		three(nodes.RandomSequence(""), "Shuffle"),
		nodes.RandomSelector("Lottery").Of(wait("Blank", 2).With(nodes.ForceFailure()), wait("Dud", 2).With(nodes.ForceFailure()), wait("Prize", 5)),
		three(nodes.UtilitySelector("", nodes.UtilityOptions{Interval: 3 * tick}, bt.Const(0.5), bt.From(mood), bt.Const(0.1)), "Utility"),
		three(nodes.Race(""), "Race"),
		three(nodes.IfElse(""), "IfElse"),
		nodes.WaitForMessage(call, nodes.MessageOptions{Into: heard}).Named("Listen").With(nodes.Delay(5 * tick)),
		wait("Answer", 2).With(nodes.OnMessage(meet, friend).Aborts(bt.None), nodes.ForceSuccess()),
		bt.Sequence("Chores").Of(
			nodes.Add(food, 1), nodes.SetKey(alarm, true), nodes.ClearKey(alarm), nodes.Timestamp(stamp),
			nodes.Log("hello", nodes.LogOptions{Logger: slog.New(slog.DiscardHandler)}), nodes.SetTagCooldown(rally, tick),
			nodes.SendMessage(call, bt.From(food), nodes.Recipient{}), wait("Break", 2), nodes.FinishWithResult(bt.Succeeded),
		),
		wait("Wary", 4).With(nodes.Or(nodes.And(hungry, nodes.Not(nodes.IsSet(alarm))), nodes.HasComponent(striped)).Aborts(bt.Self)),
		bt.Sequence("Checked").Of(nodes.Check(nodes.CompareKeys(food, nodes.GreaterOrEqual, heard)), wait("Passed", 3)).
			With(nodes.And(hungry), nodes.Not(nodes.IsSet(alarm)), nodes.IsSet(nap), hungry,
				nodes.CompareKeys(food, nodes.GreaterOrEqual, heard), nodes.HasComponent(striped)),
	}
	return sideBySide(zooKeys, acts...)
}

// secondParade is the same for the nodes and options that the first lacks.
func secondParade() *bt.Tree {
	wait := func(name string, ticks time.Duration) bt.Node { return nodes.Wait(ticks * tick).Named(name) }
	combo := bt.Sequence("Combo").Of(wait("Jab", 1), wait("Hook", 1).With(nodes.Loop(3)))
	return sideBySide(annexKeys,
		bt.Selector("Fight").Of(combo.With(nodes.TimeLimit(3*tick), nodes.Resume(nodes.ResumeOptions{Within: bt.Const(9 * tick)})), wait("Reel", 3)),
		wait("Peck", 2).With(nodes.ForEach(crumbs, heard)),
		bt.Sequence("Stock").Of(nodes.Push(crumbs, bt.Const(7)), wait("Store", 5), nodes.Pop(crumbs, food), nodes.Remove(crumbs, bt.Const(2))),
		nodes.WaitUpdates(7).Named("Turns"),
		bt.Sequence("Stale").Of(nodes.SendMessage(call, bt.Const(1), nodes.Recipient{}), wait("Fresh", 9).With(nodes.IsSet(call).Aborts(bt.Self))),
		wait("Locked", 1).With(nodes.CooldownWith(6*tick, nodes.CooldownSettings{StartsLocked: true})),
		wait("Watch", 9).With(spatial.Meter(fear, spatial.MeterOptions{Rise: bt.Const(1.5)}).Interval(2*tick), nodes.Compare(fear, nodes.Less, 1).Aborts(bt.Self)),
	)
}

// thirdParade has expressions. Its Wait reads its random time long after it was drawn.
func thirdParade() *bt.Tree {
	return loadWithAnnex(`
extends: [annex]
trees:
  Keeper:
    type: Wait
    time: "$(random(100ms, 500ms))"
    decorators: [{type: Delay, time: 500ms}, {type: If, expr: Food < 1, aborts: self}]
`)
}

var parades = map[string]func() *bt.Tree{"every-node-1": parade, "every-node-2": secondParade, "every-node-3": thirdParade}

func sideBySide(keys *bt.Schema, acts ...bt.Node) *bt.Tree {
	root := bt.Parallel("Parade", 0)
	for _, act := range acts {
		root = root.Of(bt.Sequence("").With(nodes.Loop(nodes.Forever)).Of(act))
	}
	return bt.MustCompile(keys, root)
}

func newParade(t *testing.T, tree *bt.Tree) *zoo {
	z := &zoo{t: t, trees: []*bt.Tree{tree}, ran: map[string]bool{}}
	z.newWorld()
	for id := range 3 {
		z.entities = append(z.entities, z.create(id))
	}
	return z
}

func (z *zoo) march(updates int) []string {
	for range updates {
		z.system.Update(tick)
	}
	return slices.DeleteFunc(z.trace, func(line string) bool {
		return strings.Contains(line, " Sequence") || strings.Contains(line, " refuse ")
	})
}

// Saves know nodes by type and memory by field name, so renaming either would lose players' games.
// The files are written if the save is absent. Never replace them: add a pair for a new format.
func TestCommittedSaveOfEveryNodeStillLoads(t *testing.T) {
	for name, build := range parades {
		t.Run(name, func(t *testing.T) { requireSaveLoads(t, build(), "testdata/"+name+".save", "testdata/"+name+".trace") })
	}
}

func requireSaveLoads(t *testing.T, tree *bt.Tree, savePath, tracePath string) {
	data, err := os.ReadFile(savePath)
	if errors.Is(err, fs.ErrNotExist) {
		writeParade(t, tree, savePath, tracePath)
	}
	require.NoError(t, err, "if it was absent, it has been written now")
	want, err := os.ReadFile(tracePath)
	require.NoError(t, err)

	z := newParade(t, tree)
	_, err = btsave.Loader{Options: z.options(), Strict: true}.Load(z.system, data)
	require.NoError(t, err)
	requireSameTrace(t, strings.FieldsFunc(string(want), func(r rune) bool { return r == '\n' || r == '\r' }), z.march(12))
}

// writeParade takes the trace from a game that goes on without a load.
func writeParade(t *testing.T, tree *bt.Tree, savePath, tracePath string) {
	z := newParade(t, tree)
	for _, e := range z.entities {
		nodes.Send(z.system.Attach(z.world.Entry(e), z.trees[0]), meet, z.entities[0])
	}
	z.march(4)
	data, err := btsave.Save(z.system, z.options())
	require.NoError(t, err)
	z.trace = nil
	require.NoError(t, os.WriteFile(savePath, data, 0o600))
	require.NoError(t, os.WriteFile(tracePath, []byte(strings.Join(z.march(12), "\n")+"\n"), 0o600))
}

func TestParadeHasEveryNode(t *testing.T) {
	types := map[string]bool{}
	for _, p := range slices.Concat(placesFrom(parade().Root()), placesFrom(secondParade().Root()), placesFrom(thirdParade().Root())) {
		for _, part := range append(slices.Clone(p.Decorators()), p) {
			types[part.Type()] = true
		}
	}
	for _, d := range nodes.Definitions() {
		assert.True(t, types[d.Name], "%s is missing; add it to the parade, and commit a further save", d.Name)
	}
}
