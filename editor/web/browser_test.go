//go:build browser

package web

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/stretchr/testify/require"
)

// TestInChromium runs test/*.test.ts against the real command. ONLY=pattern chooses among them by name.
func TestInChromium(t *testing.T) {
	scripts, err := filepath.Glob("test/*.test.ts")
	require.NoError(t, err)
	require.NotEmpty(t, scripts)
	flags := []string{"--test-reporter=spec"}
	if only := os.Getenv("ONLY"); only != "" {
		flags = append(flags, "--test-name-pattern="+only)
	}
	run := node(t, scripts, flags...)
	run.Stdout, run.Stderr = t.Output(), t.Output()
	require.NoError(t, run.Run())
}

// BenchmarkInChromium reports the figures of docs/editor.md.
func BenchmarkInChromium(b *testing.B) {
	measure := node(b, []string{"test/measure.ts"})
	measure.Stderr = os.Stderr
	output, err := measure.Output()
	require.NoError(b, err)
	var figures map[string]float64
	require.NoError(b, json.Unmarshal(output, &figures))
	b.ReportMetric(0, "ns/op")
	for unit, figure := range figures {
		b.ReportMetric(figure, unit)
	}
}

// node prepares one process, and so one browser, for all the scripts.
func node(tb testing.TB, scripts []string, flags ...string) *exec.Cmd {
	here, err := os.Getwd()
	require.NoError(tb, err)
	require.DirExists(tb, "node_modules/playwright-core", "run npm ci in editor/web first")
	kinome, bundled := filepath.Join(tb.TempDir(), "kinome.exe"), filepath.Join(tb.TempDir(), "scripts.cjs")
	output, err := exec.Command("go", "build", "-o", kinome, "../../cmd/kinome").CombinedOutput()
	require.NoError(tb, err, "%s", output)

	var imports strings.Builder
	for _, script := range scripts {
		fmt.Fprintf(&imports, "import %q;\n", "./"+filepath.ToSlash(script))
	}
	result := api.Build(api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: imports.String(), ResolveDir: here},
		Bundle: true, Platform: api.PlatformNode, Packages: api.PackagesExternal,
		Sourcemap: api.SourceMapInline, Outfile: bundled, Write: true,
	})
	require.Empty(tb, result.Errors)

	command := exec.CommandContext(tb.Context(), "node", append(flags, "--enable-source-maps", bundled)...)
	command.Env = append(os.Environ(), "KINOME="+kinome, "NODE_PATH="+filepath.Join(here, "node_modules"))
	return command
}
