package bttest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/nodes"
)

var (
	spotKeys = bt.NewSchema()
	wanted   = bt.NewKey[bool](spotKeys, "Wanted")
	count    = bt.NewKey[int](spotKeys, "Count")
)

func many(c *bt.Context) bool { return count.Get(c) > 3 }

// logged is a test that collects its log as well.
type logged struct {
	failures
	log string
}

func (l *logged) Logf(format string, args ...any) { l.log += fmt.Sprintf(format, args...) }

type heldUntilMany struct{}

func (heldUntilMany) Ready(c *bt.Context) bool {
	c.WakeAt(bt.Never)
	return many(c)
}

func TestAKeyThatIsReadButNotObservedIsNamed(t *testing.T) {
	gated := func(d bt.Decorator) bt.Node { return bt.Selector("").Of(nodes.Idle().With(d), nodes.Idle()) }
	score := func(c *bt.Context) float64 { return float64(count.Get(c)) }
	sleep := func(c *bt.Context) bt.Result {
		many(c)
		c.WakeAt(bt.Never)
		return bt.InProgress
	}
	for name, c := range map[string]struct {
		top      bt.Node
		warnings int
	}{
		"a gate":          {gated(bt.If("Many", many, wanted).Aborts(bt.Both)), 1},
		"a Self observer": {gated(bt.If("Many", many, wanted).Not().Aborts(bt.Self)), 1},
		"a nested one":    {gated(nodes.And(bt.If("Many", many, wanted)).Aborts(bt.Both)), 1},
		"a sleeping task": {bt.Do("Sleep", sleep), 1},
		"a Ready hook":    {gated(bt.NewDecorator(heldUntilMany{})), 1},
		"a choice":        {nodes.UtilitySelector("", nodes.UtilityOptions{}, score).Of(nodes.Idle()), 1},

		"observed":       {gated(bt.If("Many", many, count).Aborts(bt.Both)), 0},
		"polled":         {gated(bt.If("Many", many).Aborts(bt.Both)), 0},
		"no observer":    {gated(bt.If("Many", many, wanted)), 0},
		"a ticking task": {bt.Do("Tick", func(c *bt.Context) bt.Result { many(c); return bt.InProgress }), 0},
	} {
		t.Run(name, func(t *testing.T) {
			var test logged
			run := bttest.New(&test, bt.MustCompile(spotKeys, c.top))
			run.Update()
			run.Agent.Recheck()
			run.Update()
			assert.Empty(t, test.text)
			run.ExpectRunning("Something else")
			const warning = "reads Count, which it does not observe"
			assert.Equal(t, c.warnings, strings.Count(test.log, warning), test.log)
			assert.Equal(t, c.warnings, strings.Count(test.text, warning), test.text)
		})
	}
}
