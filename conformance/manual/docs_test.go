package manual

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	repository = os.DirFS("../..")
	goBlock    = regexp.MustCompile("(?s)```go\n(.*?)```")
	link       = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug  = regexp.MustCompile(`[^a-z0-9 _-]`)
)

func read(t *testing.T, name string) string {
	data, err := fs.ReadFile(repository, name)
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func pages(t *testing.T) []string {
	names, err := fs.Glob(repository, "docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	return append(names, "README.md")
}

func unindented(code string) string {
	var out strings.Builder
	for line := range strings.Lines(code) {
		out.WriteString("\n" + strings.TrimSpace(line))
	}
	return out.String() + "\n"
}

func TestGoInTheManualIsCompiled(t *testing.T) {
	var sources []string
	require.NoError(t, fs.WalkDir(repository, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".go" && !strings.Contains(name, "testdata/") {
			sources = append(sources, unindented(read(t, name)))
		}
		return err
	}))
	for _, page := range pages(t) {
		for _, block := range goBlock.FindAllStringSubmatch(read(t, page), -1) {
			code := unindented(block[1])
			found := slices.ContainsFunc(sources, func(source string) bool { return strings.Contains("\n"+source, code) })
			assert.True(t, found, "%s has code that is in no Go file:\n%s", page, block[1])
		}
	}
}

func TestTheBatIsTheExamples(t *testing.T) {
	assert.Contains(t, read(t, "docs/adopting.md"), read(t, "examples/plain/bat.yaml"))
}

func TestNamesInTheManualAreDeclared(t *testing.T) {
	for name, folder := range map[string]string{
		"bt": "btsystem", "btecs": "ecs", "spatial": "nodes/spatial", "nodes": "", "components": "", "treefile": "",
		"btsave": "", "btdebug": "", "bttest": "", "btlink": "", "btrecord": "", "inspector": "",
	} {
		declared, mention := declarations(t, cmp.Or(folder, name)), regexp.MustCompile("`"+name+`\.([A-Z]\w*)`)
		for _, page := range pages(t) {
			for _, found := range mention.FindAllStringSubmatch(read(t, page), -1) {
				assert.True(t, declared[found[1]], "%s names %s.%s", page, name, found[1])
			}
		}
	}
}

func declarations(t *testing.T, folder string) map[string]bool {
	files, err := fs.Glob(repository, folder+"/*.go")
	require.NoError(t, err)
	names := map[string]bool{}
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, read(t, name), parser.SkipObjectResolution)
		require.NoError(t, err)
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				names[node.Name.Name] = names[node.Name.Name] || node.Recv == nil
				return false
			case *ast.TypeSpec:
				names[node.Name.Name] = true
			case *ast.ValueSpec:
				for _, value := range node.Names {
					names[value.Name] = true
				}
			}
			return true
		})
	}
	return names
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, found := range link.FindAllStringSubmatch(withoutCode(read(t, page)), -1) {
			target := page
			if found[1] != "" {
				target = path.Join(path.Dir(page), found[1])
			}
			if _, err := fs.Stat(repository, target); !assert.NoError(t, err, page) || found[2] == "" {
				continue
			}
			var slugs []string
			for _, h := range heading.FindAllStringSubmatch(read(t, target), -1) {
				slugs = append(slugs, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
			}
			assert.Contains(t, slugs, found[2], "%s links to %s", page, target)
		}
	}
}

func withoutCode(text string) string {
	return regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(text, "")
}

func TestReadmeListsEveryPage(t *testing.T) {
	readme := read(t, "README.md")
	for _, page := range pages(t) {
		assert.True(t, page == "README.md" || strings.Contains(readme, "("+page+")"), page)
	}
}
