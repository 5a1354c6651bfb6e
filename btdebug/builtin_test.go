package btdebug

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kinome/kinome/nodes"
)

func TestTheTableOfBuiltinsAgreesWithTheNodes(t *testing.T) {
	actual := map[string]string{"Selector": "selector", "Sequence": "sequence", "Parallel": "parallel", "SimpleParallel": "parallel"}
	for _, d := range nodes.Definitions() {
		if impl, ok := reflect.New(reflect.TypeOf(d.Prototype)).Interface().(interface{ Icon() string }); ok {
			actual[d.Name] = impl.Icon()
		}
	}
	for name, icon := range builtinIcons {
		assert.Equal(t, actual[name], icon, name)
	}
}

func TestWrapBreaksAtSpacesOrElseAnywhere(t *testing.T) {
	assert.Equal(t, []string{"aaa bb", "cccc"}, wrap("aaa bb cccc", 4))
	assert.Equal(t, []string{"敵を探", "す"}, wrap("敵を探す", 2))
	assert.Equal(t, []string{"aaaaaaaaaa", "b"}, wrap("aaaaaaaaaa b", 4))
	assert.Empty(t, wrap("", 4))
}
