package treefile_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

func drawn(t *testing.T, root string) string {
	t.Helper()
	library := load(t, treefile.NewRegistry(), "keys: {A: bool, B: bool}\ntrees: {T: "+root+"}")
	return btdebug.Text(library.MustTree("T"))
}

// What is between « and » is disabled, and the tree must be the one without it.
func TestWhatIsDisabledIsAsThoughItWereNotThere(t *testing.T) {
	for _, root := range []string{
		"{type: Sequence, children: [«{type: Idle, disabled: true},» {type: Wait}]}",
		"{type: Sequence, children: [{type: Wait, disabled: false}, «{type: Unfinished, disabled: yes, children: [{time: 5}]}»]}",
		"{type: Idle, decorators: [«{type: IsSet, key: Gone, disabled: true},» {type: Invert}], services: [«{type: Look, disabled: true}»]}",
		"{type: RandomSelector, weights: [1, «2,» 3, «4»], children: [{type: Wait}, «{type: Idle, disabled: true},» {type: Idle}, «{disabled: true}»]}",
		"{type: UtilitySelector, scores: [«9,» 3], children: [«{type: Idle, disabled: true},» {type: Wait}]}",
		"{type: Check, condition: {type: And, conditions: [«{type: IsSet, key: A, disabled: true},» {type: IsSet, key: B}]}}",
	} {
		with, without := strings.NewReplacer("«", "", "»", "").Replace(root), regexp.MustCompile("«[^»]*»").ReplaceAllString(root, "")
		assert.Equal(t, drawn(t, without), drawn(t, with), root)
	}
}

func TestWhatIsDisabledAndCannotGoIsRefused(t *testing.T) {
	const off, then, otherwise = "{type: Idle, name: Off, disabled: true}", "{type: Idle, name: Then}", "{type: Idle, name: Else}"
	for root, want := range map[string]string{
		off: "",
		"{type: IfElse, children: [" + off + ", " + then + ", " + otherwise + "]}":                                                        "enter Else",
		"{type: Selector, children: [{type: Sequence, children: [" + off + ", " + off + "]}, " + otherwise + "]}":                         "enter Else",
		"{type: SimpleParallel, children: [" + then + ", " + off + "]}":                                                                   "enter Then",
		"{type: IfElse, children: [{type: Check, condition: {type: IsSet, not: true, disabled: true}}, " + then + ", " + otherwise + "]}": "enter Else",
	} {
		assert.Equal(t, want, play(load(t, treefile.NewRegistry(), "trees: {T: "+root+"}").MustTree("T")).step(2), root)
	}
}

func TestGoDisablesNodesToo(t *testing.T) {
	score := func(n float64) func(*bt.Context) float64 { return func(*bt.Context) float64 { return n } }
	choice := nodes.UtilitySelector("", nodes.UtilityOptions{}, score(9), score(1), score(2))
	best, worse, better := nodes.Idle().Named("Best"), nodes.Idle().Named("Worse"), nodes.Idle().Named("Better")
	never := bt.If("Never", func(*bt.Context) bool { return false })
	tree := bt.MustCompile(nil, choice.Of(best.Disabled(), worse, better.With(never.Disabled())))
	assert.Equal(t, "enter Better", play(tree).step(1))
	assert.Equal(t, "enter Best", play(bt.MustCompile(nil, choice.Of(best, worse, better))).step(1), "the node is still whole")
	assert.Equal(t, "Best: refused by Disabled", whyOf(bt.MustCompile(nil, best.Disabled()))[:25])
}

func whyOf(tree *bt.Tree) string {
	g := play(tree)
	g.step(1)
	return btdebug.Why(g.agent, tree.Root())
}
