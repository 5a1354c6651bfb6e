package treefile_test

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/treefile"
)

const clean = `format: 1
keys:
  危険: {type: bool, default: true}
trees:
  Страж:
    type: Selector
    children:
      - type: Wait
        name: نوم😴
        time: 1.5s
        decorators:
          - {type: IsSet, key: 危険, not: true, aborts: lower-priority}
          - {type: Cooldown, time: 2m, starts-on: [succeeded]}
`

const cleanAsJSON = "\t{\n\t\"$schema\": \"./tree.json\", \"format\": 1.0,\n\t" + `"keys":{"\u5371\u967a":{"type":"bool","default":true}},
"trees": {"Страж": {"type": "Selector", "children": [{"type": "Wait", "name": "نوم\ud83d\ude34", "time": "1.5s", "decorators": [
{"type": "IsSet", "key": "$危険", "not": true, "aborts": "lower-priority"}, {"type": "Cooldown", "time": "2m", "starts-on": ["succeeded"]}]}]}}}`

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestFilesAsPeopleSaveThemLoadAsTheCleanFileDoes(t *testing.T) {
	edited := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	want := btdebug.Text(load(t, treefile.NewRegistry(), clean).MustTree("Страж"))
	for name, text := range map[string]string{
		"byte order mark": "\ufeff" + clean,
		"CRLF":            edited("\n", "\r\n"),
		"CR":              edited("\n", "\r"),
		"UTF-16 LE":       inUTF16("\ufeff"+edited("\n", "\r\n"), binary.LittleEndian),
		"UTF-16 BE":       inUTF16("\ufeff"+clean, binary.BigEndian),
		"UTF-16, no mark": inUTF16(clean, binary.LittleEndian),
		"JSON":            cleanAsJSON,
		"JSON in UTF-16":  inUTF16("\ufeff"+cleanAsJSON, binary.LittleEndian),
		"comments":        "# top\n" + edited("\n", " \t# note\n\n"),
		"document marks":  "%YAML 1.1\n---\n" + clean + "...\n---\n",
		"no last newline": strings.TrimSpace(clean),
		"no format":       edited("format: 1\n", ""),
		"anchors":         "x-slow: &slow {type: Wait, time: 1.5s, name: other}\nx-two: &two 2m\n" + edited("type: Wait", "<<: *slow", "        time: 1.5s\n", "", "2m", "*two"),
		"yes and on":      edited("default: true", "default: Yes", "not: true", "not: on"),
		"LowerPriority":   edited("lower-priority", "LowerPriority", "succeeded", "Succeeded", "starts-on", "startsOn"),
		"lower_priority":  edited("lower-priority", "lower_priority", "succeeded", "SUCCEEDED", "starts-on", "starts_on"),
		"spaced units":    edited("1.5s", "1.5 s", "2m", "1 min 60 seconds"),
		"no-break space":  edited("1.5s", "1500\u00a0MS"),
		"list of one":     edited("[succeeded]", "succeeded"),
		"other type name": edited("type: bool", "type: Boolean"),
	} {
		t.Run(name, func(t *testing.T) {
			tree := load(t, treefile.NewRegistry(), text).MustTree("Страж")
			assert.Equal(t, want, btdebug.Text(tree))
			assert.Equal(t, true, keyOf[bool](t, tree, "危険").Default())
			wait := tree.Find("نوم😴")
			assert.Equal(t, 1500*time.Millisecond, wait.Property("time"))
			assert.Equal(t, bt.LowerPriority, wait.Decorators()[0].AbortMode())
			assert.True(t, wait.Decorators()[0].Negated())
			assert.Equal(t, 2*time.Minute, wait.Decorators()[1].Property("time"))
		})
	}
}

func TestConstantsKeepTheirMeaning(t *testing.T) {
	for declaration, want := range map[string]any{
		"int, default: 010": 10, "int, default: 0x10": 16, "int, default: 1_000": 1000, "int, default: 3.0": 3, `int, default: "−4"`: -4,
		"uint64, default: 18446744073709551615": uint64(1<<64 - 1), "float, default: 1e3": 1000.0, "float32, default: .5": float32(0.5),
		"string, default: no": "no", "string, default: 1.10": "1.10", "string, default: $$5": "$5", "string, default: $": "$",
		"duration, default: 0": time.Duration(0), "duration, default: never": bt.Never, "duration, default: 5 ms": 5 * time.Millisecond,
		"int, default: +3": 3, "int, default: 0o17": 15, "int, default: -0X1F": -31, "uint8, default: +3": uint8(3), "float, default: 0xFF": 255.0,
		"float, default: 0o17": 15.0, "float, default: 1_000.5": 1000.5, "float, default: -.INF": math.Inf(-1),
		"list<int>, default: [1, 2]": []int{1, 2},
	} {
		tree := load(t, treefile.NewRegistry(), "keys: {K: {type: "+declaration+"}}\ntrees: {T: {type: Idle}}").MustTree("T")
		assert.Equal(t, want, tree.Schema().Keys()[0].Default(), declaration)
	}
}

func TestADeclaredRangeIsWrittenAsAnyNumberIs(t *testing.T) {
	const types = "types: {S: {kind: task, properties: {a: {type: int, min: 0x10, max: .inf}, b: {type: duration, min: 1 s, max: never}}}}\n"
	for fields, want := range map[string]string{"a: 16, b: never": "", "a: 15": "at least 16", "b: 999ms": "at least 1s"} {
		_, err := scenario.OpenFS(files("a.yaml", types+"trees: {T: {type: S, "+fields+"}}"), "a.yaml")
		if want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, want)
		}
	}
}
