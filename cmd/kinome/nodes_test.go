package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNodesListsBuiltinsAndAGamesTypes(t *testing.T) {
	assert.Regexp(t, `(?s)Composites\n.*  Selector .*Tasks\n.*  Wait .*Decorators\n.*  Cooldown .*Services\n`, kinome(t, "nodes").out)
	assert.NotContains(t, kinome(t, "nodes").out, "Strike")
	assert.Regexp(t, `Strike +Hits the target\.`, kinome(t, "nodes", "-c", gameCatalogue).out)
	assert.Contains(t, kinome(t, "nodes", "--markdown").out, "### Wait\n")
}

func TestNodesDescribesAType(t *testing.T) {
	r := kinome(t, "nodes", "strike", "-c", gameCatalogue)
	assert.Regexp(t, `(?s)^Strike\n.*\n  damage +int, at least 0.* 10 +Health taken\.\n$`, r.out)
	assert.NotContains(t, r.out, "|")
	assert.Equal(t, outcome{code: exitFailure, err: "there is no node type \"Wiat\"; did you mean \"Wait\"?\n"}, kinome(t, "nodes", "Wiat"))
}

func TestSchemaIsJSONThatKnowsAGamesTypes(t *testing.T) {
	r := kinome(t, "schema", "-c", gameCatalogue)
	assert.Equal(t, exitSuccess, r.code)
	assert.True(t, json.Valid([]byte(r.out)))
	assert.Contains(t, r.out, `"damage"`)
	assert.NotContains(t, kinome(t, "schema").out, `"damage"`)
}
