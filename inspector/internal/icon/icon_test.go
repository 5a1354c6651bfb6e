package icon

import (
	"image"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func coverage(picture *image.Alpha) float64 {
	sum := 0.0
	for _, alpha := range picture.Pix {
		sum += float64(alpha) / 255
	}
	return sum / float64(len(picture.Pix))
}

func TestEveryIconIsVisibleAndUnlikeTheOthers(t *testing.T) {
	seen := map[string]string{}
	for word := range catalogue {
		picture := Draw(word, 14)
		assert.Greater(t, coverage(picture), 0.04, word)
		assert.Less(t, coverage(picture), 0.6, word)
		assert.Empty(t, seen[string(picture.Pix)], "%s looks like another", word)
		seen[string(picture.Pix)] = word
	}
	for word := range synonyms {
		assert.True(t, Has(word), word)
		assert.NotContains(t, catalogue, word)
	}
	assert.False(t, Has("teapot"))
}

func TestBuiltInNodesHaveIcons(t *testing.T) {
	for _, kind := range []bt.Kind{bt.KindTask, bt.KindComposite, bt.KindDecorator, bt.KindService} {
		assert.True(t, Has(kind.String()), kind)
	}
	checked := 0
	for _, definition := range nodes.Definitions() {
		prototype := reflect.Indirect(reflect.ValueOf(definition.Prototype))
		pointer := reflect.New(prototype.Type())
		pointer.Elem().Set(prototype)
		if node, ok := pointer.Interface().(interface{ Icon() string }); ok {
			assert.True(t, Has(node.Icon()), "%s wants the icon %q", definition.Name, node.Icon())
			checked++
		}
	}
	assert.Greater(t, checked, 20)
}

func TestDiscCoversACircle(t *testing.T) {
	assert.InDelta(t, 3.1416/4, coverage(Disc(32)), 0.01)
}
