package spatial_test

import (
	"os"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/lang/scenario"
)

func TestTheManualsScenariosPassWithNoGame(t *testing.T) {
	page, err := os.ReadFile("../../docs/senses.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```yaml\r?\n(.*?)```").FindAllSubmatch(page, -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		file, err := scenario.OpenFS(fstest.MapFS{"senses.yaml": {Data: block[1]}}, "senses.yaml")
		require.NoError(t, err)
		for _, mode := range []scenario.Mode{{}, {Restore: true}, {Reload: true}} {
			assert.NoError(t, file.Test(mode))
		}
	}
}
