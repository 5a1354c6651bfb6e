package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNodeScenariosPassInEveryMode(t *testing.T) {
	const folder = "../../testdata/node-scenarios"
	for _, args := range [][]string{{"test"}, {"test", "--crowd", "5"}, {"test", "--restore"}, {"test", "--reload"}, {"check"}} {
		r := kinome(t, append(args, folder)...)
		assert.Zero(t, r.code, r.out)
		assert.Empty(t, r.err, "not even a warning")
	}
}

func TestCheckSaysWhatWasProbablyMeant(t *testing.T) {
	for node, advice := range map[string]string{
		"Wait, time: 1s, updates: 2":                              "time has no effect on a Wait that has updates",
		"Idle, services: {type: Meter, key: F, rise: 1, fall: 2}": "fall has no effect on a Meter without while",
		"Idle, services: {type: Meter, key: F}":                   "this Meter has no rate",
		`Idle, decorators: {type: If, expr: "'F' == 'f'"}`:        "this condition reads nothing, so it is always false",
		"Log, message: it is $(F) now":                            `the key "F" is not filled in inside a text`,
		"Wait, time: $F * 2s":                                     "to work it out, write $(F * 2s)",
		"UtilitySelector, scores: 1 - F, children: {type: Idle}":  "to work it out, write $(1 - F)",
	} {
		inFolder(t, map[string]string{"a.yaml": "keys: {F: float}\ntrees: {T: {type: " + node + "}}"})
		assert.Contains(t, kinome(t, "check", "a.yaml").err, advice)
	}
}

func TestExpressionsReadFieldsThatAreDeclaredByHand(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": `
key-types: {body: {fields: {speed: float}}}
components: {Body: body}
trees: {T: {type: Idle, name: Still, decorators: [{type: If, expr: self.Body.Speed == 0}]}}`})
	assert.Equal(t, "1 enter Still\n", kinome(t, "run", "a.yaml").out)
}
