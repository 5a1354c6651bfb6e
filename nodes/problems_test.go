package nodes_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestBadInputDoesNotCompile(t *testing.T) {
	keys := bt.NewSchema(schema)
	boxed := bt.NewKey[struct{ V any }](keys, "Boxed")
	two := []bt.Node{pass(""), pass("")}
	for want, root := range map[string]bt.Node{
		"a negative time":                         nodes.Wait(-time.Second),
		"property deviation is -100ms":            nodes.Wait(time.Second, -step),
		"abort mode self; use none or lower":      on(nodes.Cooldown(step).Aborts(bt.Self)),
		"abort mode none; use self":               on(nodes.TimeLimit(step).Aborts(bt.None)),
		`starts-on: "in-progress" is not allowed`: on(nodes.Cooldown(step, nodes.CooldownOptions{StartsOn: []bt.Result{bt.InProgress}})),
		`"aborted" is not allowed`:                on(nodes.Loop(2, bt.Aborted)),
		"use one of: succeeded, failed":           nodes.FinishWithResult(bt.InProgress),
		"count is 0; give it at least 1":          on(nodes.Loop(0)),
		"count is -1; give it at least 0":         on(nodes.RunLimit(-1)),
		"size is 0; give it at least 1":           on(nodes.Token("melee", 0)),
		"it has no group":                         on(nodes.Token("", 1)),
		"probability is 1.5; give it at most 1":   on(nodes.Chance(1.5)),
		"all its weights are 0":                   nodes.RandomSelector("", weights(0, 0)...).Of(two...),
		"weights is -1; give it at least 0":       nodes.RandomSequence("", weights(-1, 1)...).Of(two...),
		"weights is NaN":                          nodes.RandomSelector("", weights(math.NaN(), 1)...).Of(two...),
		"1 weights for 2 children":                nodes.RandomSelector("", weights(1)...).Of(two...),
		"scores is NaN":                           nodes.UtilitySelector("", nodes.UtilityOptions{}, 1, math.NaN()).Of(two...),
		"3 scores for 2 children":                 nodes.UtilitySelector("", nodes.UtilityOptions{}, X, Y, X).Of(two...),
		"score 1 is a nil function":               nodes.UtilitySelector[func(*bt.Context) float64]("", nodes.UtilityOptions{}, nil).Of(pass("")),
		"give it a test, a branch":                nodes.IfElse("").Of(pass("")),
		`op: "=" is not allowed`:                  on(nodes.Compare(Count, "=", 1)),
		`bool, which has no order for "<"`:        on(nodes.Compare(Flag, "<", true)),
		"cannot be compared":                      on(nodes.CompareKeys(boxed, "==", boxed)),
		"use a number or a duration":              nodes.Add(Spot, 1),
		"it has no conditions":                    on(nodes.And()),
		"cannot be nested":                        on(nodes.Not(nodes.Cooldown(step))),
		"its function is nil":                     on(nodes.OnExit("CleanUp", nil)),
		"property key is missing":                 on(nodes.IsSet(nil)),
		"property entity is a zero Key":           on(nodes.Token(bt.Key[donburi.Entity]{}, 1, nodes.TokenOptions{Purpose: "x"})),
		"0 component types":                       on(nodes.HasComponent(nil)),
	} {
		_, err := bt.Compile(keys, root)
		assert.ErrorContains(t, err, want)
	}
}

func TestMisusePanics(t *testing.T) {
	assert.PanicsWithValue(t, "nodes: Wait's deviation was given 2 times; give it at most once",
		func() { nodes.Wait(step, step, step) })
	assert.Panics(t, func() { nodes.SetTagCooldown(Tag, step, nodes.TagCooldownOptions{StartsOn: []bt.Result{bt.Failed}}) })
}
