package btdebug_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// lint leaves out the warnings of unused keys, which name no node.
func lint(top bt.Node) []bt.Problem {
	var problems []bt.Problem
	for _, p := range btdebug.Lint(bt.MustCompile(keys, top)) {
		if p.Path != "" {
			problems = append(problems, p)
		}
	}
	return problems
}

func delayed(background bt.Node) bt.Node {
	return bt.SimpleParallel("Both", bt.Delayed).Of(wait("Walk"), background)
}

// skipper stands for a game's decorator that sets a child override.
type skipper struct{}

func (skipper) Exit(c *bt.Context, _ bt.Result) { c.SetChildOverride(1) }

var (
	cooldown = nodes.Cooldown(time.Second)
	forever  = nodes.Loop(nodes.Forever)
)

func TestLintFindsMistakes(t *testing.T) {
	for name, c := range map[string]struct {
		top                 bt.Node
		path, cause, remedy string
	}{
		"after a Wait in a Selector": {root(wait("A"), game("B"), game("C")),
			"Root/B", "it and all after it can never run, because A comes before it in a Selector and never fails", "give A a condition"},
		"after ForceSuccess around a condition": {root(game("A").With(nodes.ForceSuccess(), nodes.IsSet(near)), game("B")),
			"Root/B", "never fails", "give A a condition"},
		"after a Sequence of sure steps": {root(bt.Sequence("A").Of(wait("W"), nodes.SetKey(near, true)), game("B")),
			"Root/B", "never fails", "move it to the end"},
		"after an endless loop": {bt.Sequence("S").Of(game("A").With(forever), game("B")),
			"S/B", "never ends", "let A end"},
		"after a retry without limit": {root(game("A").With(nodes.Loop(nodes.Forever, bt.Succeeded)), game("B")),
			"Root/B", "never fails", "give A a condition"},
		"after an inverted Wait": {bt.Sequence("S").Of(wait("A").With(nodes.Invert()), game("B")),
			"S/B", "never succeeds", "use a Selector"},
		"after a Parallel that cannot succeed": {bt.Sequence("S").Of(bt.Parallel("A", 0).Of(game("X"), idle("Y")), game("B")),
			"S/B", "never succeeds", "let A succeed"},
		"opposite conditions": {root(game("A").With(nodes.IsSet(near), nodes.IsSet(near).Not())),
			"Root/A", "needs both IsSet (Near) and not IsSet (Near)", "remove one"},
		"the same condition twice": {root(wait("A").With(gate(near)), game("B").With(gate(near), gate(target))),
			"Root/B", "A outranks it, passes whenever it would", "put it before A"},

		"an idle background":    {delayed(idle("Hum")), "Both", "its background Hum ends, and that never ends", "finish: immediate"},
		"a looping background":  {delayed(game("Hum").With(nodes.IsSet(near), forever)), "Both", "never ends", "finish: immediate"},
		"an endless later step": {delayed(bt.Sequence("Hum").Of(wait("A"), idle("B"))), "Both", "never ends", "finish: immediate"},

		"a cooldown beside a gate": {root(game("Attack").With(gate(target), cooldown), idle("Chase")),
			"Root/Attack:Cooldown", "beside a gate but has no abort mode, so once it has refused Attack, nothing tries that again while Chase runs",
			"give it aborts: lower-priority, or put a TimeLimit on Chase"},
		"a condition beside a gate": {root(game("Attack").With(nodes.IsSet(near), gate(target)), game("Chase")),
			"Root/Attack:IsSet", "until Chase ends", "aborts: lower-priority"},
		"a Self condition beside a gate": {root(game("Attack").With(nodes.IsSet(near).Aborts(bt.Self), gate(target)), idle("Chase")),
			"Root/Attack:IsSet", "aborts only self", "aborts: both"},
		"a cooldown beneath a gate": {root(bt.Selector("Combat").With(gate(target)).Of(game("Attack").With(cooldown), game("Chase")), idle("Patrol")),
			"Root/Combat/Attack:Cooldown", "beneath the gate of Combat", "give it aborts: lower-priority"},
		"a condition beneath a gate": {root(bt.Selector("Combat").With(gate(target)).Of(game("Attack").With(nodes.IsSet(near)), game("Chase").With(forever))),
			"Root/Combat/Attack:IsSet", "while Chase runs", "give it aborts: lower-priority"},
		"a condition on the first step": {root(bt.Sequence("Attack").With(gate(target)).Of(game("Hit").With(nodes.IsSet(near))), idle("Chase")),
			"Root/Attack/Hit:IsSet", "while Chase runs", "move it up to Attack"},
		"a cooldown on a step": {root(bt.Sequence("Attack").With(gate(target)).Of(wait("Aim"), game("Hit").With(cooldown)), idle("Chase")),
			"Root/Attack/Hit:Cooldown", "while Chase runs", "move it up to Attack"},
	} {
		t.Run(name, func(t *testing.T) {
			problems := lint(c.top)
			require.Len(t, problems, 1)
			assert.Equal(t, c.path, problems[0].Path)
			assert.Contains(t, problems[0].Cause, c.cause)
			assert.Contains(t, problems[0].Remedy, c.remedy)
		})
	}
}

func TestLintLeavesSensibleTreesAlone(t *testing.T) {
	combat := func(children ...bt.Node) bt.Node {
		return root(bt.Selector("Combat").With(gate(target)).Of(children...), idle("Patrol"))
	}
	for name, top := range map[string]bt.Node{
		"a game's task may fail":           root(game("A"), game("B")),
		"even if it is called Wait":        root(game("Wait"), game("B")),
		"a condition outside ForceSuccess": root(game("A").With(nodes.IsSet(near), nodes.ForceSuccess()), game("B")),
		"a time limit ends Idle":           root(idle("A").With(nodes.TimeLimit(time.Second)), game("B")),
		"an optional endless step":         bt.Sequence("S").Of(idle("A").With(nodes.ForceSuccess(), nodes.TimeLimit(time.Second)), game("B")),
		"a loop with a count":              bt.Sequence("S").Of(game("A").With(nodes.Loop(3)), game("B")),
		"a child override":                 root(wait("A").With(bt.NewDecorator(skipper{})), game("B")),
		"the narrower condition first":     root(wait("A").With(gate(near), gate(target)), game("B").With(gate(near))),
		"different thresholds":             root(wait("A").With(nodes.Compare(health, "<", 10)), wait("B").With(nodes.Compare(health, "<", 50))),
		"a random order":                   nodes.RandomSelector("R").Of(wait("A"), wait("B")),

		"an immediate finish":             bt.SimpleParallel("Both", bt.Immediate).Of(wait("Walk"), idle("Hum")),
		"a background that aborts itself": delayed(idle("Hum").With(nodes.IsSet(near).Aborts(bt.Self))),

		"a cooldown in the gate":       root(game("Attack").With(gate(target), cooldown.Aborts(bt.LowerPriority)), idle("Chase")),
		"no gate at all":               root(game("Attack").With(nodes.IsSet(target), cooldown), game("Chase")),
		"nothing of lower priority":    root(game("Attack").With(gate(target), cooldown)),
		"what cannot join a gate":      root(game("Attack").With(gate(target), nodes.Chance(0.5), nodes.RunLimit(2), nodes.TimeLimit(time.Second)), idle("Chase")),
		"a choice between short moves": combat(game("Slam").With(cooldown), wait("Swipe")),
		"a chase with a time limit":    combat(game("Slam").With(cooldown), idle("Chase").With(nodes.ForceSuccess(), nodes.TimeLimit(time.Second))),
		"a plain choice":               combat(game("Reload").With(nodes.IsSet(near)), game("Shoot")),
		"either this or that":          combat(game("Reload").With(nodes.IsSet(near)), game("Shoot").With(nodes.IsSet(near).Not())),
		"a check on a later step":      combat(bt.Sequence("S").Of(game("Approach"), game("Hit").With(nodes.IsSet(near)))),
		"an optional step":             combat(bt.Sequence("S").Of(game("Taunt").With(nodes.ForceSuccess(), cooldown), game("Hit"))),
	} {
		t.Run(name, func(t *testing.T) { assert.Empty(t, lint(top)) })
	}
}

func TestLintFindsUnusedKeysOnlyWhereItCanSeeEveryUse(t *testing.T) {
	schema := bt.NewSchema()
	rest, windup := bt.NewKey[time.Duration](schema, "Rest"), bt.NewKey[time.Duration](schema, "Windup")
	resting, striking := bt.MustCompile(schema, nodes.Wait(rest)), bt.MustCompile(schema, nodes.Wait(windup))

	problems := btdebug.Lint(resting)
	require.Len(t, problems, 1)
	assert.Equal(t, `no node uses the key "Windup"`, problems[0].Cause)
	assert.Empty(t, btdebug.Lint(resting, striking))
	assert.Empty(t, btdebug.Lint(bt.MustCompile(schema, bt.Call(striking).Map(windup, rest))))
	assert.Empty(t, btdebug.Lint(bt.MustCompile(schema, game("ReadsAnything"))))
}

func TestLintSaysWhenItStopsListing(t *testing.T) {
	problems := lint(root(slices.Repeat([]bt.Node{game("Attack").With(gate(target), cooldown)}, 500)...))
	require.Len(t, problems, 201)
	assert.Equal(t, "only 200 warnings are listed", problems[200].Cause)
}

func TestLintWarnsOnceOfASubtreeFromAFile(t *testing.T) {
	inner := bt.MustCompile(keys, root(wait("A"), game("B").At(bt.Origin{File: "inner.yaml", Line: 7, Column: 3})))
	problems := btdebug.Lint(inner, bt.MustCompile(keys, bt.Sequence("").Of(bt.Call(inner), bt.Call(inner))))
	require.Len(t, problems, 1)
	assert.True(t, strings.HasPrefix(problems[0].Error(), "inner.yaml:7:3: "), problems[0])
}
