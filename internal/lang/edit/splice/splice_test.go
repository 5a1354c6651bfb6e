package splice_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/edittest"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

func changed(t testing.TB, text string, change func(top *splice.Value)) string {
	d, err := splice.Parse([]byte(text))
	require.NoError(t, err)
	change(d.Top.Value)
	data, _, err := d.Save()
	require.NoError(t, err)
	return string(data)
}

func pair(name, text string) *splice.Value {
	m := splice.NewMapping(true)
	m.Insert(0, splice.NewField(name, splice.NewText(text)))
	return m
}

func TestChanges(t *testing.T) {
	setA := func(text string) func(*splice.Value) {
		return func(v *splice.Value) { v.Field("a").Set(splice.NewLiteral(text)) }
	}
	remove := func(i int) func(*splice.Value) {
		return func(v *splice.Value) { v.Get("a").Remove(v.Get("a").Entries[i]) }
	}
	insert := func(i int) func(*splice.Value) {
		return func(v *splice.Value) { v.Get("a").Insert(i, &splice.Entry{Value: pair("n", "new")}) }
	}
	aToB := func(v *splice.Value) {
		e := v.Get("a").Entries[0]
		v.Get("a").Remove(e)
		v.Get("b").Insert(0, e)
	}
	note := func(text string) func(*splice.Value) {
		return func(v *splice.Value) { v.Get("a").Entries[0].SetNote(text) }
	}
	for _, c := range []struct {
		name, before, after string
		change              func(*splice.Value)
	}{
		{"quotes stay", "a:   'x'  # c\n", "a:   'it''s'  # c\n", setA("it's")},
		{"an anchor stays", "a: &t 1\nb: *t\n", "a: &t 2\nb: *t\n", setA("2")},
		{"an alias gives way", "b: &t 1\na: *t\n", "b: &t 1\na: 2\n", setA("2")},
		{"a null is filled", "a:  # c\nb: 1", "a: 2  # c\nb: 1", setA("2")},
		{"a block scalar stays one", "a: | # c\n    x\nb: 1\n", "a: | # c\n    y\n    z z\nb: 1\n", setA("y\nz z\n")},
		{"folds stay", "a: >-\n  x +\n  y\n", "a: >-\n  x +\n  long\n", setA("x + long")},
		{"JSON gets a number", `{"a":"x"}`, `{"a":3}`, setA("3")},
		{"JSON gets text", `{"a": 3}`, `{"a": "3s"}`, setA("3s")},
		{"the anchor moves to its alias", "a:\n  - &n\n    x: 1\n  - 2\nb:\n- *n\n- *n\n", "a:\n  - 2\nb:\n- &n\n  x: 1\n- *n\n", remove(0)},
		{"and into a merge", "a: [&n {x: 1}]\nb: {<<: *n}\n", "a: []\nb: {<<: &n {x: 1}}\n", remove(0)},
		{"a heading stays, a note goes", "a:\n  # h\n\n  # n\n  - 1\n  - 2\n", "a:\n  # h\n\n  - 2\n", remove(0)},
		{"the first in brackets", "a: [ 1, 2 ]\n", "a: [ 2 ]\n", remove(0)},
		{"the last of many lines", "a: [\n  1, # one\n  2 # two\n]\n", "a: [\n  1 # one\n]\n", remove(1)},
		{"blank lines part items", "a:\n- 1\n\n- 2\n", "a:\n- {n: new}\n\n- 1\n\n- 2\n", insert(0)},
		{"braces are padded", "a: [{ x: 1 }]", "a: [{ x: 1 }, { n: new }]", insert(1)},
		{"spread JSON", "{\n\t\"a\": [\n\t\t1\n\t]\n}", "{\n\t\"a\": [\n\t\t1,\n\t\t{\n\t\t\t\"n\": \"new\"\n\t\t}\n\t]\n}", insert(1)},
		{"mixed line ends", "a:\r\n- 1\n- 2\r\n", "a:\r\n- 1\n- {n: new}\r\n- 2\r\n", insert(1)},
		{"a move indents anew", "a:\n    # n\n    - x: |\n        t\n      y: 2 # c\n    - 0\nb:\n- 1\n", "a:\n    - 0\nb:\n# n\n- x: |\n    t\n  y: 2 # c\n- 1\n", aToB},
		{"a block enters brackets", "a:\n- x: p, q\n- 0\nb: [1]\n", "a:\n- 0\nb: [{x: \"p, q\"}, 1]\n", aToB},
		{"a note goes above", "a:\n  - x: 1\n", "a:\n  # one\n  #\n  # two\n  - x: 1\n", note("one\n\ntwo")},
		{"a note stays beside", "a:\n  - x: 1  # old\n", "a:\n  - x: 1  # new\n", note("new")},
		{"a note is removed", "a:\n  # old\n  - x: 1  # old\n", "a:\n  - x: 1\n", note("")},
		{"a note cannot break out", "a:\n- 1\n", "a:\n# x\n# b: 1 c: 2\n- 1\n", note("x\rb: 1\u2028c: 2")},
	} {
		t.Run(c.name, func(t *testing.T) { assert.Equal(t, c.after, changed(t, c.before, c.change)) })
	}
}

func TestTextStaysText(t *testing.T) {
	for _, text := range []string{
		"", " ", "null", "~", "true", "No", "12", "1e3", "0x1f", "2001-01-01", "<<", "a: b", "a #b", "- a", "*a", "&a", "!a", "[a", "a]", "a, b", "{a}", "|", ">=",
		"a\nb: c", "a\r", "\ta", `"a'`, `a\`, "---", "? a", "a:", "%a", "@a", "\x00\x1b\u0085\u2028\ufeff", "😀", "a\u00a0",
	} {
		for _, file := range []string{"a: x\n", "{a: x}\n", "a: 'x'\n", "a: |\n  x\n", `{"a": "x"}`} {
			out := changed(t, file, func(v *splice.Value) {
				v.Field("a").Set(splice.NewText(text))
				v.Insert(1, splice.NewField("b", pair(text, text)))
			})
			var got map[string]any
			require.NoError(t, yaml.Unmarshal([]byte(out), &got), out)
			assert.Equal(t, map[string]any{"a": text, "b": map[string]any{text: text}}, got, out)
		}
	}
}

func TestWhatWouldBeMisreadIsRefused(t *testing.T) {
	// The kept blank line belongs to the text, and would be lost with the entry below it.
	d, err := splice.Parse([]byte("a: |+\n  x\n\nb: 1\n"))
	require.NoError(t, err)
	d.Top.Value.Remove(d.Top.Value.Field("b"))
	_, _, err = d.Save()
	assert.ErrorContains(t, err, "nothing was changed")

	d, err = splice.Parse([]byte("a: &n [1]\n"))
	require.NoError(t, err)
	d.Top.Value.Get("a").Insert(0, &splice.Entry{Value: d.Top.Value.Get("a")})
	_, _, err = d.Save()
	assert.ErrorContains(t, err, "inside its own anchor")
}

func lists(v *splice.Value, into []*splice.Value) []*splice.Value {
	if v.Kind == document.List && !slices.Contains(into, v) {
		into = append(into, v)
	}
	for _, e := range v.Entries {
		into = lists(e.Value, into)
	}
	return into
}

// Save checks the meaning. This checks that it need not refuse, and that no comment is lost.
func TestAnyItemMovesToAnyList(t *testing.T) {
	files := edittest.Files(t)
	for _, variant := range edittest.Variants {
		t.Run(variant.Name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, 2))
			for _, name := range slices.Sorted(maps.Keys(files)) {
				data := variant.Of(files[name])
				d, err := splice.Parse(data)
				require.NoError(t, err, name)
				saved, d, err := d.Save()
				require.NoError(t, err, name)
				require.Equal(t, data, saved, name)
				moves := 1
				if strings.HasSuffix(name, "odd.yaml") {
					moves = 60
				}
				for range moves {
					d = moveAnItem(t, random, d)
				}
			}
		})
	}
}

func moveAnItem(t *testing.T, random *rand.Rand, d *splice.Document) *splice.Document {
	all := lists(d.Top.Value, nil)
	if len(all) == 0 {
		return d
	}
	from, to := all[random.IntN(len(all))], all[random.IntN(len(all))]
	if len(from.Entries) == 0 {
		return d
	}
	e := from.Entries[random.IntN(len(from.Entries))]
	if slices.Contains(lists(e.Value, nil), to) {
		return d
	}
	from.Remove(e)
	to.Insert(random.IntN(len(to.Entries)+1), e)
	_, saved, err := d.Save()
	require.NoError(t, err, "%s\nwas to become\n%s", d.Text(), splice.Format(d.Top.Value))
	require.Equal(t, strings.Count(d.Text(), "#"), strings.Count(saved.Text(), "#"), "%s\nbecame\n%s", d.Text(), saved.Text())
	return saved
}
