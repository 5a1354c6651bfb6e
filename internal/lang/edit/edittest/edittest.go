// Package edittest gives the tests of edits their files: the project's own, as people also save them.
package edittest

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"
)

// Root returns the folder of the module.
func Root(t testing.TB) string {
	dir, err := os.Getwd()
	require.NoError(t, err)
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		require.NotEqual(t, dir, filepath.Dir(dir), "the test does not run inside the module")
		dir = filepath.Dir(dir)
	}
}

// Files returns the project's tree files by their paths from Root.
func Files(t testing.TB) map[string][]byte {
	root, files := Root(t), map[string][]byte{}
	for _, folder := range []string{
		"assets/trees", "cmd/kinome/testdata", "examples/*", "internal/lang/edit/edittest/testdata",
		"internal/lang/scenario/testdata", "testdata/scenarios", "treefile/testdata/format1",
	} {
		paths, err := filepath.Glob(filepath.Join(root, folder, "*.yaml"))
		require.NoError(t, err)
		require.NotEmpty(t, paths, folder)
		for _, path := range paths {
			name := filepath.ToSlash(path[len(root)+1:])
			files[name], err = os.ReadFile(path)
			require.NoError(t, err)
		}
	}
	return files
}

// A Variant writes a file again in another way.
type Variant struct {
	Name string
	Of   func(data []byte) []byte
}

// Variants are the ways in which editors, tools and people save the same trees.
var Variants = []Variant{
	{"as it is", func(data []byte) []byte { return data }},
	{"CRLF", crlf},
	{"CR", replace(`\n`, "\r")},
	{"mixed line ends", replace(`(\n.*\n.*)\n`, "$1\r\n")},
	{"BOM", func(data []byte) []byte { return append([]byte("\ufeff"), data...) }},
	{"UTF-16LE", func(data []byte) []byte { return inUTF16(binary.LittleEndian, crlf(data)) }},
	{"UTF-16BE", func(data []byte) []byte { return inUTF16(binary.BigEndian, data) }},
	{"no last line end", replace(`([}\]])\n$`, "$1")},
	{"trailing spaces", replace(`([:}\]])\n`, "$1  \n")},
	{"comments", replace(`(?m)^( *)(- (?:\{.*\}|type: \w+))$`, "$1# above\n$1$2 # beside")},
	{"blank lines", replace(`(?m)^( *- \{?type)`, "\n$1")},
	{"quotes", replace(`type: (\w+)([,}\n])`, "'type': '$1'$2")},
	{"padded braces", replace(`\{(type[^{}\n]*)\}`, "{ $1 }")},
	{"block style", recode(yaml.Marshal)},
	{"JSON", recode(func(v any) ([]byte, error) { return json.MarshalIndent(v, "", "  ") })},
	{"JSON with tabs", recode(func(v any) ([]byte, error) { return json.MarshalIndent(v, "", "\t") })},
	{"JSON on one line", recode(json.Marshal)},
}

var crlf = replace(`\n`, "\r\n")

func replace(pattern, with string) func([]byte) []byte {
	compiled := regexp.MustCompile(pattern)
	return func(data []byte) []byte { return compiled.ReplaceAll(data, []byte(with)) }
}

func inUTF16(order binary.AppendByteOrder, data []byte) (out []byte) {
	for _, unit := range utf16.Encode([]rune("\ufeff" + string(data))) {
		out = order.AppendUint16(out, unit)
	}
	return out
}

func recode(marshal func(any) ([]byte, error)) func([]byte) []byte {
	return func(data []byte) []byte {
		var value any
		if err := yaml.Unmarshal(data, &value); err != nil {
			panic(err)
		}
		out, err := marshal(value)
		if err != nil {
			panic(err)
		}
		return out
	}
}

// Changed returns the lines that only one of two texts has, by their longest common subsequence.
func Changed(before, after string) (removed, added []string) {
	a, b := strings.Split(before, "\n"), strings.Split(after, "\n")
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	common := make([][]int, len(a)+1)
	for i := len(a); i >= 0; i-- {
		common[i] = make([]int, len(b)+1)
		for j := len(b) - 1; j >= 0 && i < len(a); j-- {
			common[i][j] = max(common[i+1][j], common[i][j+1])
			if a[i] == b[j] {
				common[i][j] = common[i+1][j+1] + 1
			}
		}
	}
	for i, j := 0, 0; i < len(a) || j < len(b); {
		switch {
		case i < len(a) && j < len(b) && a[i] == b[j]:
			i, j = i+1, j+1
		case j == len(b) || i < len(a) && common[i+1][j] >= common[i][j+1]:
			removed, i = append(removed, a[i]), i+1
		default:
			added, j = append(added, b[j]), j+1
		}
	}
	return removed, added
}

// Spelling describes a file's encoding and the kinds of line end that it has.
func Spelling(data []byte) (kinds []string) {
	narrow := bytes.ReplaceAll(data, []byte{0}, nil)
	bare := bytes.ReplaceAll(narrow, []byte("\r\n"), nil)
	for _, kind := range []struct {
		name string
		has  bool
	}{
		{"BOM", bytes.HasPrefix(data, []byte("\ufeff"))},
		{"UTF-16LE", bytes.HasPrefix(data, []byte{0xff, 0xfe})},
		{"UTF-16BE", bytes.HasPrefix(data, []byte{0xfe, 0xff})},
		{"CRLF", len(bare) < len(narrow)},
		{"CR", bytes.Contains(bare, []byte("\r"))},
		{"LF", bytes.Contains(bare, []byte("\n"))},
	} {
		if kind.has {
			kinds = append(kinds, kind.name)
		}
	}
	return kinds
}
