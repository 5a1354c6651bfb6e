package importer_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btdebug"
	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/treefile/importer"
)

func TestCorpus(t *testing.T) {
	const corpus = "../../../shared/corpus"
	if _, err := os.Stat(corpus); err != nil {
		t.Skip("the corpus is not there")
	}
	for _, folder := range []string{"behavior3", "btcpp"} {
		table, err := os.ReadFile(filepath.Join(corpus, folder, "SOURCES.tsv"))
		require.NoError(t, err)
		rows := strings.Split(strings.TrimSpace(string(table)), "\n")
		require.Greater(t, len(rows), 1)
		header := strings.Split(rows[0], "\t")
		for _, row := range rows[1:] {
			cells := strings.Split(row, "\t")
			for _, poll := range []bool{false, true} {
				t.Run(cells[0]+"/poll="+strconv.FormatBool(poll), func(t *testing.T) {
					path := filepath.Join(corpus, folder, cells[0])
					result, err := importer.Import(path, importer.Options{Poll: poll})
					require.NoError(t, err)
					assert.Equal(t, cells[slices.Index(header, "trees")], strconv.Itoa(result.Trees))
					assert.Equal(t, cells[slices.Index(header, "nodes")], strconv.Itoa(result.Nodes))
					checkDrawAndRun(t, result)
					checkNamesSurvive(t, path, result)
				})
			}
		}
	}
}

func checkDrawAndRun(t *testing.T, result *importer.Result) {
	t.Helper()
	file, err := scenario.OpenFS(filesOf("imported.yaml", string(result.YAML)), "imported.yaml")
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(file.Trees), max(result.Trees, 1))
	for _, tree := range file.Trees {
		assert.Contains(t, btdebug.Text(tree), tree.Root().Name())
	}
	assert.NotEmpty(t, svgElements(t, btdebug.SVG(file.Trees...)))
	play(t, result, "", "", 50)
}

// The name of an XML node, or a title that is not ASCII, is found without a parser.
var writtenName = regexp.MustCompile(`<[A-Z]\w+\s+name="([^"&]+)"|"title":\s*"([^\x00-\x7f]+)"`)

func checkNamesSurvive(t *testing.T, path string, result *importer.Result) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	trees, _, _ := strings.Cut(string(text), `"custom_nodes"`)
	for _, match := range writtenName.FindAllStringSubmatch(trees, -1) {
		assert.Contains(t, string(result.YAML), match[1]+match[2])
	}
}
