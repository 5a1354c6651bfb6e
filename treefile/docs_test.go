package treefile_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/treefile"
)

var update = flag.Bool("update", false, "rewrite docs/nodes.md")

func TestTheNodeReferenceIsCurrent(t *testing.T) {
	const path = "../docs/nodes.md"
	want := treefile.NewRegistry().Reference()
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
	}
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, want, string(bytes.ReplaceAll(got, []byte("\r"), nil)), "run: go test ./treefile -run Reference -update")
}

func TestTheReferenceDescribesAGamesTypes(t *testing.T) {
	r, _ := gameRegistry()
	assert.Contains(t, r.Reference(), "### Strike\n\nHits \\<the> target \\| hard.\n\n| Property | Takes | Default | Meaning |\n|---|---|---|---|\n"+
		"| `damage` | int, at least 0, at most 100; or `$Key` | `10` | Health taken. |\n")
}

func TestEveryFileInTheManualLoads(t *testing.T) {
	page, err := os.ReadFile("../docs/files.md")
	require.NoError(t, err)
	scenarios, err := os.ReadFile("../docs/testing.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```yaml\r?\n(.*?)```").FindAllStringSubmatch(string(page)+string(scenarios), -1)
	require.GreaterOrEqual(t, len(blocks), 5)
	guard := blocks[0][1]
	for _, block := range blocks[1:] {
		file, err := scenario.OpenFS(files("a.yaml", block[1], "guard.yaml", guard), "a.yaml")
		require.NoError(t, err)
		if file.HasExpect() {
			assert.NoError(t, file.Test(scenario.Mode{}))
		}
	}
}

func validator(t *testing.T, schema []byte) func(text string) error {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("tree.json", document))
	compiled, err := compiler.Compile("tree.json")
	require.NoError(t, err)
	return func(text string) error {
		var value any
		require.NoError(t, yaml.Unmarshal([]byte(text), &value))
		return compiled.Validate(value)
	}
}

func TestTheJSONSchemaAcceptsGoodFiles(t *testing.T) {
	t.Parallel()
	validatorFor := func(catalogues ...string) func(string) error {
		registry, err := scenario.Registry(catalogues...)
		require.NoError(t, err)
		return validator(t, registry.JSONSchema())
	}
	builtins, demo := validatorFor(), validatorFor("../assets/catalogue.yaml")
	for pattern, validate := range map[string]func(string) error{
		"../testdata/scenarios/*.yaml": builtins, "testdata/format1/*.yaml": builtins, "../internal/lang/scenario/testdata/*.yaml": builtins,
		"../assets/trees/*.yaml": demo, "../assets/*.yaml": demo,
	} {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.NoError(t, validate(string(text)), path)
		}
	}
}

func TestTheJSONSchemaKnowsAGamesTypes(t *testing.T) {
	r, _ := gameRegistry()
	validate := validator(t, r.JSONSchema())
	assert.NoError(t, validate(gameTree))
	assert.NoError(t, validate(string(r.Catalogue())))
	for _, node := range []string{
		"{type: Strike, damge: 1}", "{type: Strike, damage: 101}", "{type: Wait, time: 5}", "{type: Volley, mood: clam}", "{name: A}",
		"{type: Sequence, children: [{type: Idle, decorators: [{type: Once, aborts: self}]}]}",
		"{root: {type: Check, condition: {type: IsSet}}}", "{type: Idle, children: []}",
	} {
		assert.Error(t, validate("trees: {T: "+node+"}"), node)
	}
}
