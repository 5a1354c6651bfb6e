package treefile_test

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/treefile"
)

var (
	word      = regexp.MustCompile(`[$\w.<>-]*\w>?`)
	oddValues = []string{"~", "[]", "{}", "[[]]", "[~]", `""`, "-1", "0", "1e400", ".nan", "-.inf", "9223372036854775807", "never", "-1s", "$", "none", "any", "condition"}
)

// reworded swaps a few words for others. Changes of single bytes seldom get past the YAML parser.
func reworded(text string, seed uint64, vocabulary []string) string {
	random := rand.New(rand.NewPCG(seed, 0))
	for range min(seed, 1+seed%3) {
		words := word.FindAllStringIndex(text, -1)
		if len(words) == 0 {
			break
		}
		at, from := words[random.IntN(len(words))], [][]string{vocabulary, oddValues}[random.IntN(2)]
		text = text[:at[0]] + from[random.IntN(len(from))] + text[at[1]:]
	}
	return text
}

// Whatever a file gives a built-in's property, it is refused or it runs.
func TestEveryPropertyTakesOrRefusesEveryValue(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	const keys = "keys: {B: bool, I: int, F: float, S: string, D: duration, E: entity, T: tree, V: vec2, L: list<vec2>, C: cooldown, M: message<int>}\n"
	values := slices.Concat(oddValues, strings.Fields("$B $I $F $S $D $E $T $V $L $C $M 1 1s true [1,2] [[1,2]]"),
		[]string{"{type: IsSet, key: B}", "{type: Invert}", "{type: Cooldown}", "Other"})
	shapes := map[bt.Kind]string{
		bt.KindTask: "{%s}", bt.KindComposite: "{%s, children: [{type: Wait, time: 0s}, {type: Idle}]}",
		bt.KindDecorator: "{type: Wait, time: 0s, decorators: {%s}}", bt.KindService: "{type: Idle, services: {%s}}",
	}
	r := treefile.NewRegistry()
	tryOut := func(typ *catalogue.Type, fields map[string]string) (problems int) {
		text := "type: " + typ.Name
		for name, value := range fields {
			text += ", " + name + ": " + value
		}
		text = keys + "trees: {Other: {type: Idle}, Main: " + fmt.Sprintf(shapes[typ.Kind], text) + "}"
		library, err := r.Load(files("a.yaml", text))
		if err == nil {
			assert.NotPanics(t, func() { btdebug.Text(library.MustTree("Main")); play(library.MustTree("Main")).step(3) }, text)
		}
		list, _ := errors.AsType[bt.Problems](err)
		return len(list)
	}
	for _, typ := range catalogue.New().Types() {
		// The first pass finds a value for each property that the others need beside them.
		fewest := map[string]string{}
		for range 2 {
			for _, p := range typ.Properties {
				best, least := maps.Clone(fewest), tryOut(typ, fewest)
				for _, value := range values {
					fields := maps.Clone(fewest)
					fields[p.Name] = value
					if count := tryOut(typ, fields); count < least {
						best, least = fields, count
					}
				}
				fewest = best
			}
			if len(fewest) == 0 {
				break
			}
		}
	}
}

// FuzzLoad checks that any text either gives trees that run, or problems that each have a place.
func FuzzLoad(f *testing.F) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		return string(data)
	}
	r, _ := gameRegistry()
	common := read("testdata/format1/common.yaml")
	seeds := []string{clean, cleanAsJSON, gameTree, common, read("testdata/format1/guard.yaml"), string(r.Catalogue())}
	for _, pattern := range []string{"../testdata/scenarios/l*.yaml", "../internal/lang/scenario/testdata/*.yaml"} {
		paths, err := filepath.Glob(pattern)
		require.NoError(f, err)
		for _, path := range paths {
			seeds = append(seeds, read(path))
		}
	}
	for _, seed := range seeds {
		f.Add(seed, uint64(0))
	}
	vocabulary := slices.Concat(word.FindAllString(strings.Join(seeds, " "), -1), oddValues)
	builtins := treefile.NewRegistry()
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))

	f.Fuzz(func(t *testing.T, text string, edits uint64) {
		text = reworded(text, edits, vocabulary)
		t.Log(text)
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
