package btdebug_test

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestALongTextPastedThousandsOfTimesStaysSmall(t *testing.T) {
	schema := bt.NewSchema()
	motto, long := bt.NewKey[string](schema, "Motto"), strings.Repeat("word ", 20_000)
	tree := bt.MustCompile(schema, nodes.SetKey(motto, long).With(nodes.Compare(motto, "!=", long)))
	for range 13 {
		tree = bt.MustCompile(schema, bt.Sequence("Twice").Of(bt.Call(tree), bt.Call(tree)))
	}
	text := btdebug.Text(tree)
	assert.Less(t, len(text), 1<<20)
	assert.Contains(t, text, "└─ … as drawn before\n")
	assert.Less(t, len(btdebug.SVG(tree)), 4<<20)
	assert.Less(t, len(btdebug.Dump(spawn(tree), bt.Detailed)), 1<<20)
	assert.Empty(t, btdebug.Lint(tree))
}

func TestADrawingSaysWhatItLeavesOut(t *testing.T) {
	text := btdebug.Text(bt.MustCompile(keys, root(slices.Repeat([]bt.Node{idle("A")}, 20_004)...)))
	assert.True(t, strings.HasSuffix(text, "└─ … 5 more, past the limit of 20000 places\n"))
}

func TestDrawingsSayWhichObserversArePolled(t *testing.T) {
	dark := bt.If("Dark", func(*bt.Context) bool { return true }).Aborts(bt.Self)
	tree := bt.MustCompile(keys, idle("Hide").With(dark, dark.Interval(time.Second), nodes.IsSet(near).Aborts(bt.Self), dark.Aborts(bt.None)))
	assert.Equal(t, `tree Hide
Hide (Idle: until aborted)
    decorator Dark, aborts self, polled
    decorator Dark, aborts self, polled every 1s
    decorator IsSet: Near, aborts self
    decorator Dark
`, btdebug.Text(tree))
}

func TestNoTextCarriesAControlCharacter(t *testing.T) {
	const evil = "\x1b[2J\r\u009b\nx"
	schema := bt.NewSchema()
	flag, word := bt.NewKey[bool](schema, "F"+evil), bt.NewKey(schema, "W"+evil, evil)
	bt.NewKey[int](schema, "Unused"+evil)
	blind := bt.If(evil, func(c *bt.Context) bool { return word.Get(c) == "" }, flag)
	inner := bt.MustCompile(schema, bt.Sequence(evil).With(nodes.Compare(word, "!=", evil)).Of(idle(evil).With(gate(flag).Aborts(bt.Self)), idle(evil)))
	tree := bt.MustCompile(schema, bt.Selector(evil).Of(bt.Call(inner), idle(evil).With(blind.Aborts(bt.Both)), idle(evil), idle(evil)))

	a := spawn(tree)
	var texts []string
	a.System().Trace(func(e bt.Event) {
		line, _ := btdebug.Line(e)
		texts = append(texts, line)
	})
	a.System().Update(step)
	eachPlace(a.Root(), func(p *bt.Place) { texts = append(texts, strings.Split(btdebug.Why(a, p), "\n  ")...) })
	for _, p := range slices.Concat(btdebug.Lint(tree), btdebug.Lint(inner)) {
		texts = append(texts, p.Cause, p.Remedy)
	}
	for _, whole := range []string{btdebug.Text(tree), btdebug.Dump(a, bt.Detailed), string(btdebug.SVG(tree))} {
		require.NotContains(t, whole, "\nx")
		texts = append(texts, strings.Split(whole, "\n")...)
	}
	for _, text := range texts {
		assert.False(t, strings.ContainsFunc(text, unicode.IsControl), "%q", text)
	}
}
