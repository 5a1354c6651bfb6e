package treefile_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/treefile"
)

// lines formats n lines, each with its number and the next.
func lines(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

func oversized() map[string]fstest.MapFS {
	one := func(text string) fstest.MapFS { return files("a.yaml", text) }
	manyFiles := one("include: 0.yaml")
	for i := range 1100 {
		manyFiles[fmt.Sprint(i, ".yaml")] = &fstest.MapFile{Data: fmt.Appendf(nil, "include: %d.yaml", i+1)}
	}
	const nested = "{type: Sequence, children: ["
	return map[string]fstest.MapFS{
		"8 MiB":          one(strings.Repeat("# padding\n", 1<<20)),
		"160000 entries": one("x-list: [" + strings.Repeat("a,", 2<<20) + "]"),
		"600 levels":     one(strings.Repeat("[", 100_000)),
		"256 nodes deep": one("trees: {T: " + strings.Repeat(nested, 280) + "{type: Idle}" + strings.Repeat("]}", 280) + "}"),
		"aliases expand": one("x-0: &a0 {type: Idle}\n" +
			lines(40, "x-%[2]d: &a%[2]d {type: Sequence, children: [*a%[1]d, *a%[1]d]}") + "trees: {T: *a40}"),
		"nested too deeply": one("x-0: &a0 []\n" + lines(3, "x-%[2]d: &a%[2]d "+strings.Repeat("[", 400)+"*a%[1]d"+strings.Repeat("]", 400))),
		"65000 nodes": one("trees:\n  T0: {type: Idle}\n" +
			lines(80, "  T%[2]d: {type: Sequence, children: [{type: Subtree, tree: T%[1]d}, {type: Subtree, tree: T%[1]d}]}")),
		"subtrees are nested too deeply": one("trees:\n" + lines(5000, "  T%d: {type: Subtree, tree: T%d}") + "  T5000: {type: Idle}"),
		"extend each other too deeply":   one("schemas:\n" + lines(5000, "  S%d: {extends: S%d}") + "  S5000: {}"),
		"200000 keys":                    one("keys:\n" + lines(3000, "  K%[1]d: int") + "trees:\n" + lines(3000, "  T%[1]d: {keys: {A: int}, root: {type: Idle}}")),
		"300000 nodes, attachments": one("trees:\n  T0: {type: Idle, decorators: [" + strings.Repeat("{type: Invert},", 200) + "]}\n" +
			lines(2000, "  T%[2]d: {type: Subtree, tree: T0}")),
		"200 characters":  one("trees: {T: {type: Sequence, name: " + strings.Repeat("a", 1<<20) + ", children: [" + strings.Repeat("{type: Sequence},", 2000) + "]}}"),
		"%TAG directives": one(lines(100_000, "%%TAG !a%d! x%d") + "---\nformat: 1"),
		"no children": one("trees: {T: " + strings.Repeat("{type: Sequence, name: "+strings.Repeat("a", 50)+", children: [", 250) +
			strings.Repeat("{type: Sequence},", 20_000) + strings.Repeat("]}", 250) + "}"),
		"too many files": manyFiles,
		"only 1000 problems": one("keys:\n" + lines(5000, "  Key%[1]d: int") + "trees:\n  T:\n    type: Sequence\n    children:\n" +
			lines(5000, "    - {type: ClearKey, key: Kye%[1]d}")),
	}
}

func TestFilesPastTheLimitsAreRefusedInLittleMemory(t *testing.T) {
	for want, fsys := range oversized() {
		t.Run(want, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := treefile.NewRegistry().Load(fsys, "a.yaml")
			runtime.ReadMemStats(&after)
			require.ErrorContains(t, err, want)
			assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(200<<20))
		})
	}
}

func tenThousandNodes() fstest.MapFS {
	branch := "    - type: Sequence\n      children:\n" + strings.Repeat(`      - type: Wait
        name: Rest
        time: 1s
        decorators:
          - {type: IsSet, key: Tired, aborts: self}
`, 99)
	return files("a.yaml", "keys: {Tired: bool}\ntrees:\n  T:\n    type: Selector\n    children:\n"+strings.Repeat(branch, 100))
}

func TestLargeAndDeepFilesLoad(t *testing.T) {
	library, err := treefile.NewRegistry().Load(tenThousandNodes())
	require.NoError(t, err)
	assert.Len(t, library.MustTree("T").Root().Children()[99].Children(), 99)

	deep := "trees: {T: " + strings.Repeat("{type: Sequence, children: [", 255) + "{type: Idle, name: Leaf}" + strings.Repeat("]}", 255) + "}"
	assert.Equal(t, "enter Leaf", play(load(t, treefile.NewRegistry(), deep).MustTree("T")).step(1))
}

func BenchmarkLoadTenThousandNodes(b *testing.B) {
	registry, fsys := treefile.NewRegistry(), tenThousandNodes()
	for b.Loop() {
		library, err := registry.Load(fsys)
		require.NoError(b, err)
		library.MustTree("T").Root()
	}
}

func BenchmarkRefuse(b *testing.B) {
	for name, fsys := range oversized() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := treefile.NewRegistry().Load(fsys, "a.yaml")
				require.Error(b, err)
			}
		})
	}
}
