package main

import (
	"log"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

// reload always succeeds, whatever its properties.
type reload struct {
	Ammo   bt.Key[int] `key:"written"`
	Rounds int
}

func (reload) Execute(*bt.Context) bt.Result { return bt.Succeeded }
func (reload) Traits() bt.Traits             { return bt.Traits{Always: bt.Succeeded} }

// guard never ends by default, but does if it is given a time.
type guard struct{ Time time.Duration }

func (guard) Execute(*bt.Context) bt.Result { return bt.InProgress }

func (g guard) Traits() bt.Traits {
	if g.Time == 0 {
		return bt.Traits{Ends: bt.EndsNever}
	}
	return bt.Traits{Ends: bt.EndsByItself}
}

type inLight struct{}

func (inLight) Check(*bt.Context) bool { return true }

func TestAGamesTraitsReachTheCommandLineThroughItsCatalogue(t *testing.T) {
	registry := treefile.NewRegistry()
	registry.Add("Reload", "", reload{})
	registry.Add("Guard", "", guard{})
	registry.Add("InLight", "", inLight{})
	inFolder(t, map[string]string{"game.yaml": string(registry.Catalogue()), "a.yaml": `format: 1
trees:
  Main:
    type: Sequence
    decorators: [{type: InLight, aborts: self}]
    children: [{type: Guard, time: 1s}, {type: Subtree, tree: Arm, map: {Ammo: 2}}]
  Arm:
    keys: {Ammo: int}
    root: {type: Selector, children: [{type: Reload, ammo: Ammo}, {type: Idle}]}
`})
	r := kinome(t, "check", "a.yaml", "-c", "game.yaml")
	assert.Contains(t, r.err, "it maps Ammo to a constant, but Reload changes that key")
	assert.Contains(t, r.err, "because Reload comes before it in a Selector and never fails")
	assert.Equal(t, "1 file checked: 0 errors, 2 warnings\n", r.out, r.err)
	assert.Contains(t, kinome(t, "draw", "a.yaml", "-c", "game.yaml").out, "decorator InLight, aborts self, polled\n")
}

func TestDeclaredTypesAreJudgedByTheirTraitsAlone(t *testing.T) {
	const failing, failingIn = "{type: FinishWithResult, result: failed}", "{type: FinishWithResult, result: failed, decorators: [{type: Own}]}"
	for name, c := range map[string]struct{ declared, composite, first, message string }{
		"a composite":           {"{kind: composite}", "Own", failing, ""},
		"a decorator":           {"{kind: decorator, aborts: none}", "Sequence", failingIn, ""},
		"an inverter":           {"{kind: decorator, traits: {inverts: true, complete: true}}", "Selector", failingIn, "never fails"},
		"an endless repeater":   {"{kind: decorator, traits: {ends: never, complete: true}}", "Selector", failingIn, "never ends"},
		"an endless task":       {"{kind: task, traits: {ends: never}}", "Sequence", "{type: Own}", "never ends"},
		"a misspelt trait":      {"{kind: task, traits: {end: never}}", "Sequence", "{type: Own}", `"ends"`},
		"a misspelt trait word": {"{kind: task, traits: {always: succeedd}}", "Sequence", "{type: Own}", "succeeded"},
	} {
		t.Run(name, func(t *testing.T) {
			inFolder(t, map[string]string{"a.yaml": "format: 1\ntypes: {Own: " + c.declared + "}\n" +
				"trees: {Main: {type: " + c.composite + ", children: [" + c.first + ", {type: Wait}]}}\n"})
			said := kinome(t, "check", "a.yaml").err
			assert.Contains(t, said, c.message)
			assert.Equal(t, c.message == "", said == "", said)
		})
	}
}

func TestControlCharactersAreShownAsEscapes(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": `format: 1
trees: {Main: {type: Idle, name: "A\e[2J"}}
run: {updates: 1}
expect: "1 enter A\e[2J"
`})
	assert.Equal(t, `1 enter A\x1b[2J`+"\n", kinome(t, "run", "a.yaml").out)
	assert.Equal(t, exitSuccess, kinome(t, "test", "a.yaml").code, "an expect may hold the character itself")

	var terminal strings.Builder
	log.New(escapedLog{&terminal}, "", 0).Print("a\x1b[2J\nb")
	assert.Equal(t, `a\x1b[2J\nb`+"\n", terminal.String())
}
