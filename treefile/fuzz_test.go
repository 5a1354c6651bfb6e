package treefile_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/scenario"
	"github.com/kinome/kinome/treefile"
)

// FuzzLoad checks that any text either gives trees that run, or problems that each have a place.
func FuzzLoad(f *testing.F) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		return string(data)
	}
	r, _ := gameRegistry()
	common := read("testdata/format1/common.yaml")
	for _, seed := range []string{clean, cleanAsJSON, gameTree, common, read("testdata/format1/guard.yaml"), string(r.Catalogue())} {
		f.Add(seed)
	}
	for _, pattern := range []string{"../testdata/scenarios/l*.yaml", "../internal/scenario/testdata/*.yaml"} {
		paths, err := filepath.Glob(pattern)
		require.NoError(f, err)
		for _, path := range paths {
			f.Add(read(path))
		}
	}
	builtins := treefile.NewRegistry()
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))

	f.Fuzz(func(t *testing.T, text string) {
		fsys := files("a.yaml", text, "common.yaml", common)
		check := func(trees []*bt.Tree, err error) {
			if err != nil {
				var problems bt.Problems
				require.ErrorAs(t, err, &problems)
				for _, p := range problems {
					require.True(t, p.Origin.File != "" && p.Origin.Line > 0 && p.Origin.Column > 0 && p.Cause != "", "%#v", p)
				}
			}
			for _, tree := range trees[:min(len(trees), 3)] {
				require.NotEmpty(t, btdebug.Text(tree))
				play(tree).step(3)
			}
		}
		for _, registry := range []*treefile.Registry{builtins, r} {
			if library, err := registry.Load(fsys, "a.yaml"); err != nil {
				check(nil, err)
			} else {
				check(library.Trees(), nil)
			}
		}
		if file, err := scenario.OpenFS(fsys, "a.yaml"); err != nil {
			check(nil, err)
		} else {
			check(file.Trees, nil)
		}
	})
}
