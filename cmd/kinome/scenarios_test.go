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

func TestAWaitWithTimeAndUpdatesGetsAWarning(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": "trees: {T: {type: Wait, time: 1s, updates: 2}}"})
	assert.Contains(t, kinome(t, "check", "a.yaml").err, "time has no effect on a Wait that counts updates")
}

func TestExpressionsReadFieldsThatAreDeclaredByHand(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": `
key-types: {body: {fields: {speed: float}}}
components: {Body: body}
trees: {T: {type: Idle, name: Still, decorators: [{type: If, expr: self.Body.Speed == 0}]}}`})
	assert.Equal(t, "1 enter Still\n", kinome(t, "run", "a.yaml").out)
}
