package btdebug_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

type picture struct {
	width, height int
	elements      map[string]int
	texts, titles []string
}

func parse(t *testing.T, svg []byte) picture {
	p := picture{elements: map[string]int{}}
	inTitle := false
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return p
		}
		require.NoError(t, err)
		switch token := token.(type) {
		case xml.StartElement:
			p.elements[token.Name.Local]++
			inTitle = token.Name.Local == "title"
			if token.Name.Local == "svg" {
				p.width, _ = strconv.Atoi(token.Attr[1].Value)
				p.height, _ = strconv.Atoi(token.Attr[2].Value)
			}
		case xml.CharData:
			if text := strings.TrimSpace(string(token)); text != "" && inTitle {
				p.titles = append(p.titles, text)
			} else if text != "" {
				p.texts = append(p.texts, text)
			}
		}
	}
}

func TestSVGStacksDecoratorsAboveAndServicesBelow(t *testing.T) {
	top := idle("Flee").With(bt.Every(step, "Look", func(*bt.Context) {}).EveryEntry(), nodes.IsSet(danger).Aborts(bt.Self).OnValueChange())
	tree, err := bt.Compile(keys, top, bt.CompileOptions{Name: "Guard"})
	require.NoError(t, err)
	assert.Equal(t, []string{
		"Guard", "IsSet", "Danger", "aborts self, on value change", "Flee", "Idle: until aborted", "Look", "every 100ms", "on every entry", "1",
	}, parse(t, btdebug.SVG(tree)).texts)
}

func TestNamesStayText(t *testing.T) {
	plain := parse(t, btdebug.SVG(bt.MustCompile(keys, root(idle("Plain")))))
	for name, shown := range map[string]string{
		`</text><b a="1">&lt;`: `</text><b a="1">&lt;`,
		"]]> %s %!d":           "]]> %s %!d",
		"敵を探す 🙂":               "敵を探す 🙂",
		"دورية Охрана":         "دورية Охрана",
		"a\nb\x00\x1b[2J":      `a\nb\x00\x1b[2J`,
		"a\u202eb\uffff\xff":   `a\u202eb\uffff` + "\ufffd",
	} {
		tree := bt.MustCompile(keys, root(idle(name)))
		drawn := parse(t, btdebug.SVG(tree))
		assert.Contains(t, drawn.texts, shown)
		assert.Equal(t, plain.elements, drawn.elements)
		assert.Equal(t, "tree Root\nRoot (Selector)\n└─ "+shown+" (Idle: until aborted)\n", btdebug.Text(tree))
	}
}

func TestSVGWrapsLongTextAndLosesNone(t *testing.T) {
	name := strings.Repeat("長", 90)
	drawn := parse(t, btdebug.SVG(bt.MustCompile(keys, root(idle(name)))))
	assert.Less(t, drawn.width, 600)
	assert.Contains(t, strings.Join(drawn.texts, ""), name)
	assert.Contains(t, drawn.titles, name+" (Idle: until aborted)")
}

func TestSVGTurnsAWideTreeSideways(t *testing.T) {
	top := root()
	for i := range 200 {
		top = top.Of(idle(fmt.Sprint("Task", i)))
	}
	drawn := parse(t, btdebug.SVG(bt.MustCompile(keys, top)))
	assert.Less(t, drawn.width, 600)
	assert.Greater(t, drawn.height, 200*50)
}

func TestTextMarksSubtreesAndDrawsThemInPlace(t *testing.T) {
	rest, err := bt.Compile(keys, bt.Sequence("").Of(wait("Sit")), bt.CompileOptions{Name: "Rest"})
	require.NoError(t, err)
	assert.Equal(t, `tree Root
Root (Selector)
├─ Rest (Sequence), subtree Rest
│  │   decorator IsSet: not (Danger), aborts both
│  └─ Sit (Wait: 1.0s)
└─ DynamicSubtree: runs $Job
       decorator Slot: Job holds a tree, aborts self, on value change
`, btdebug.Text(bt.MustCompile(keys, root(bt.Call(rest).With(gate(danger).Not()), bt.Dynamic(job)))))
}
