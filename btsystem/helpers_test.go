package btsystem_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/nodes"
)

const step = 100 * time.Millisecond

var (
	board = bt.NewSchema()
	flag  = bt.NewKey[bool](board, "Flag")
	count = bt.NewKey[int](board, "Count")
	other = bt.NewKey[int](board, "Other")
	ratio = bt.NewKey[float64](board, "Ratio")
	whom  = bt.NewKey[donburi.Entity](board, "Whom")
	slot  = bt.NewKey[*bt.Tree](board, "Slot")

	body = donburi.NewComponentType[int]()
)

func treeOf(root bt.Node) *bt.Tree { return bt.MustCompile(board, root) }
func idle(name string) bt.Node     { return nodes.Idle().Named(name) }

// start gives an agent on which no update has run yet.
func start(t *testing.T, root bt.Node) *bttest.Run {
	return bttest.New(t, treeOf(root), bttest.Options{Components: []donburi.IComponentType{body}})
}

func spawn(s *bt.System, tree *bt.Tree) bt.Agent {
	return s.Attach(s.World().Entry(s.World().Create(body)), tree)
}

// once is a task that calls fn and succeeds.
func once(name string, fn func(*bt.Context)) bt.Node {
	return bt.Do(name, func(c *bt.Context) bt.Result {
		fn(c)
		return bt.Succeeded
	})
}

// reacting runs Calm, or Alert while the flag is set.
func reacting() bt.Node {
	return bt.Selector("").Of(idle("Alert").With(nodes.IsSet(flag).Aborts(bt.Both)), idle("Calm"))
}

// journal collects what hooks have to say.
type journal struct{ lines []string }

func (j *journal) say(words ...any) {
	j.lines = append(j.lines, strings.TrimSpace(fmt.Sprintln(words...)))
}

// expect compares what was said since the last call.
func (j *journal) expect(t *testing.T, lines ...string) {
	t.Helper()
	assert.Equal(t, lines, j.lines)
	j.lines = nil
}

func panicOf(fn func()) (text string) {
	defer func() {
		if value := recover(); value != nil {
			text = fmt.Sprint(value)
		}
	}()
	fn()
	return ""
}
