package btdebug

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/nodes/spatial"
)

func TestEveryBuiltinHasItsIconAndItsTraits(t *testing.T) {
	for _, d := range append(nodes.Definitions(), spatial.Space{}.Definitions()...) {
		impl := reflect.New(reflect.TypeOf(d.Prototype)).Interface()
		if drawn, ok := impl.(interface{ Icon() string }); ok {
			assert.Contains(t, icons, drawn.Icon(), d.Name)
		}
		assert.Implements(t, (*interface{ Traits() bt.Traits })(nil), impl, d.Name)
	}
}

func TestWrapBreaksAtSpacesOrElseAnywhere(t *testing.T) {
	assert.Equal(t, []string{"aaa bb", "cccc"}, wrap("aaa bb cccc", 4))
	assert.Equal(t, []string{"敵を探", "す"}, wrap("敵を探す", 2))
	assert.Equal(t, []string{"aaaaaaaaaa", "b"}, wrap("aaaaaaaaaa b", 4))
	assert.Empty(t, wrap("", 4))
}
