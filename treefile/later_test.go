package treefile_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
	"github.com/kinome/kinome/treefile"
)

// laterBuiltins lists the built-in types that the first release did not have.
func laterBuiltins(t *testing.T) (names []string) {
	for _, typ := range catalogue.New().Types() {
		if typ.Yields() {
			names = append(names, typ.Name)
		}
	}
	require.Contains(t, names, "RandomPoint")
	return names
}

type ownTask struct{ Disabled, Own bool }

func (ownTask) Execute(*bt.Context) bt.Result { return bt.InProgress }

func TestALaterBuiltinYieldsToAGamesTypeOfItsName(t *testing.T) {
	ours := slices.Concat(nodes.Definitions(), spatial.Space{}.Definitions())
	for _, name := range laterBuiltins(t) {
		before, after := treefile.NewRegistry(), treefile.NewRegistry()
		before.Add(name, "", ownTask{})
		before.Define(ours...)
		after.Define(ours...)
		after.Add(name, "", ownTask{})
		text := "trees: {T: {type: " + name + ", name: Mine, own: true}}\n"
		for _, r := range []*treefile.Registry{before, after} {
			assert.Equal(t, "enter Mine", play(load(t, r, text).MustTree("T")).step(1), name)
		}

		spaced := treefile.NewRegistry()
		spaced.Define(ours...)
		for _, own := range []string{"stubs: {" + name + ": {}}", "stubs: {Mine: {}}", "types: {" + name + ": {kind: task, properties: {own: bool}}}"} {
			_, err := scenario.OpenFS(files("a.yaml", text+own, "game.yaml", string(spaced.Catalogue())), "a.yaml", "game.yaml")
			assert.NoError(t, err, own)
		}
	}
}

func TestALaterFieldYieldsToAPropertyOfItsName(t *testing.T) {
	for _, kind := range catalogue.Kinds {
		for _, field := range catalogue.CommonFields(kind)[len(catalogue.ReservedFields(kind)):] {
			shapes := map[bt.Kind]string{bt.KindTask: "{%s}", bt.KindComposite: "{%s, children: {type: Idle}}",
				bt.KindDecorator: "{type: Idle, decorators: {%s}}", bt.KindService: "{type: Idle, services: {%s}}"}
			tree := "trees: {T: " + fmt.Sprintf(shapes[kind], "type: Own, "+field+": true") + "}\n"
			for _, own := range []string{"stubs: {Own: {}}", fmt.Sprintf("types: {Own: {kind: %s, properties: {%s: bool}}}", catalogue.KindName(kind), field)} {
				file, err := scenario.OpenFS(files("a.yaml", tree+own), "a.yaml")
				if assert.NoError(t, err, tree+own) {
					assert.Contains(t, btdebug.Text(file.Trees[0]), "Own", tree+own)
				}
			}
		}
	}
	r := treefile.NewRegistry()
	r.Add("Own", "", ownTask{})
	assert.Equal(t, true, load(t, r, "trees: {T: {type: Own, disabled: true}}").MustTree("T").Root().Property("disabled"))
}
