package reference

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWorkedScenarios(t *testing.T) { runFolder(t, "../../../testdata/scenarios") }

func TestRandomScenarios(t *testing.T) {
	const folder = "../../../../shared/random-scenarios"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the random scenarios are not here")
	}
	runFolder(t, folder)
}

func runFolder(t *testing.T, folder string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(folder, "*.yaml"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			s, err := Load(path)
			require.NoError(t, err)
			require.Equal(t, s.Expect, Run(s))
		})
	}
}
