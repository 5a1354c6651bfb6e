package manual

import (
	"fmt"
	"io/fs"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/internal/lang/stubs"
)

var yamlBlock = regexp.MustCompile("(?s)```yaml\n(.*?)```")

// passesCleanly wants no warning, and the same run when it is saved or reloaded after every update.
func passesCleanly(t *testing.T, fsys fs.FS, path string, catalogues ...string) {
	registry, err := stubs.Registry(fsys, catalogues...)
	require.NoError(t, err)
	checked := scenario.CheckFS(fsys, path, registry)
	require.Empty(t, checked.Problems)
	for _, mode := range []scenario.Mode{{}, {Restore: true}, {Reload: true}} {
		assert.NoError(t, checked.File.Test(mode), "%+v", mode)
	}
}

func TestRecipesPassAsPrinted(t *testing.T) {
	blocks := yamlBlock.FindAllStringSubmatch(read(t, "docs/cookbook.md"), -1)
	require.NotEmpty(t, blocks)
	for i, block := range blocks {
		t.Run(fmt.Sprint("recipe ", i+1), func(t *testing.T) {
			passesCleanly(t, fstest.MapFS{"recipe.yaml": {Data: []byte(block[1])}}, "recipe.yaml")
		})
	}
}

func TestTheExamplesScenariosPass(t *testing.T) {
	for _, folder := range []string{"examples/colony", "examples/roguelike"} {
		t.Run(folder, func(t *testing.T) {
			passesCleanly(t, repository, folder+"/scenarios.yaml", folder+"/catalogue.yaml")
		})
	}
}
