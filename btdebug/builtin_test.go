package btdebug

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

func actualIcons() map[string]string {
	actual := map[string]string{"Selector": "selector", "Sequence": "sequence", "Parallel": "parallel", "SimpleParallel": "parallel"}
	for _, d := range append(nodes.Definitions(), spatial.Space{}.Definitions()...) {
		if impl, ok := reflect.New(reflect.TypeOf(d.Prototype)).Interface().(interface{ Icon() string }); ok {
			actual[d.Name] = impl.Icon()
		}
	}
	return actual
}

func TestTheTableOfBuiltinsAgreesWithTheNodes(t *testing.T) {
	actual := actualIcons()
	for name, icon := range builtinIcons {
		assert.Equal(t, actual[name], icon, name)
	}
}

func TestEveryBuiltinIsKnownAndHasItsIcon(t *testing.T) {
	for name, icon := range actualIcons() {
		assert.Equal(t, icon, builtinIcons[name]+keyShowingIcons[name], name)
		assert.Contains(t, icons, icon, name)
	}
}

func TestWrapBreaksAtSpacesOrElseAnywhere(t *testing.T) {
	assert.Equal(t, []string{"aaa bb", "cccc"}, wrap("aaa bb cccc", 4))
	assert.Equal(t, []string{"敵を探", "す"}, wrap("敵を探す", 2))
	assert.Equal(t, []string{"aaaaaaaaaa", "b"}, wrap("aaaaaaaaaa b", 4))
	assert.Empty(t, wrap("", 4))
}
