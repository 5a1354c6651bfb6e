package document

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(t *testing.T, text string) (*Node, *Report) {
	t.Helper()
	p := Parser{Report: &Report{}}
	top := p.Parse("a.yaml", []byte(text))
	require.NoError(t, p.Report.Err(), text)
	return top, p.Report
}

func textAt(text string, s Span) string {
	offset := func(line, column int) int {
		lines := strings.SplitAfter(text, "\n")
		return len(strings.Join(lines[:line-1], "")) + len(string([]rune(lines[line-1])[:column-1]))
	}
	return text[offset(s.Line, s.Column):offset(s.EndLine, s.EndColumn)]
}

// In each file, the value of v is between « and ».
func TestAProblemSpansItsValue(t *testing.T) {
	for _, marked := range []string{
		"v: «word»  # note\nw: 1", "v: «two wörds, and more»\n", "v: «'it''s, }'» # x", `v: «"a\"b"»`,
		"{v: «a b» , w: 1}", "v: «[1, {a: '}'}, # ]\n  2]»\nw: 1", "v:\n  «a: 1\n  b: [2]»\n# note\nw: 1", "v:\n«- a\n- b: c»\nw: 1",
		"v: «|\n  a: [\n\n  b»\nw: 1", "v: «one\n  'two»\nw: 1", "v: «&x 5»\nw: 1", "x: &x [1, 2]\nv:\n  «- *x»\nw: 1", `{"v":«{"a":1}»}`,
		"%YAML 1.2\n---\nv: «a#b»",
	} {
		_, rest, _ := strings.Cut(marked, "«")
		want, _, _ := strings.Cut(rest, "»")
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		top, report := parse(t, text)
		report.Add(top.Get("v"), "cause", "")
		assert.Equal(t, want, textAt(text, report.Problems()[0].Span), marked)
	}
}

func TestAProblemInAnAnchorTellsOfTheAlias(t *testing.T) {
	const text = "x: &wait {time: &five 5}\nv: *wait"
	top, report := parse(t, text)
	report.Duration(top.Get("v").Get("time"), "time")
	p := report.Problems()[0]
	assert.Equal(t, "*wait", textAt(text, *p.Alias))
	assert.Equal(t, []string{"5", "5s"}, []string{textAt(text, p.Fix.Span), p.Fix.Text}, "the fix keeps the anchor")
}

func TestMarksInCommentsAndTextAreNoEntries(t *testing.T) {
	marks := strings.Repeat("a, [b], {c}, - d? ", 50)
	for _, text := range []string{
		"a: b # x: " + marks, "a: " + marks, `a: "\" x: ` + marks + `"`, "a: 'x: " + marks + "'", "a: |\n  x: " + marks + "\n\n  - " + marks,
		"a: b\n  " + marks, "{a: '" + marks + "'}", "# " + marks + "\n---\na: >-\n " + marks,
	} {
		assert.Equal(t, 1, estimateEntries([]byte(text)), text)
	}
	for _, hiding := range []string{"a: it's\n", "a: b\n  'c\n", "a: |\n  '\n", "a: b#\n", "x:\n- a: |\n  ", "a: [b\n 'c]\n", "# '\n"} {
		assert.Greater(t, estimateEntries([]byte(hiding+"z: ["+strings.Repeat("1,", 100)+"]")), 100, hiding)
	}
}

func TestMendKeepsWhatCanBeReadInItsPlace(t *testing.T) {
	for broken, want := range map[string]string{
		"a: 1\nb: 2\n":                              "a: 1\nb: 2\n",
		"a:\n  - {b: [1\n  - c\nd: 1":               "a:\n  - {b: [1]}\n  - c\nd: 1",
		"a: \"open\nb: 2":                           "a: \"open\"\nb: 2",
		"a:\n  b: 1\n\tc: 2\nd: 1":                  "a:\n  b: 1\n\nd: 1",
		"a: 1\nhalf\nb: 2":                          "a: 1\n\nb: 2",
		"a: *gone\nb: 2\nc: !x 1\nd: 3":             "\nb: 2\n\nd: 3",
		"a: caf\xe9\r\nb: 2":                        "a: caf\ufffd\nb: 2",
		"<<<<<<< A\na: 1\n=======\nb: 1\n>>>>>>> B": "\na: 1\n\nb: 1\n",
		"# nothing":                                 "",
	} {
		assert.Equal(t, strings.TrimRight(want, "\n"), strings.TrimRight(string(Mend([]byte(broken))), "\n"), broken)
	}
}
