package nodes_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

const fileKeys = `{Go: {type: bool, default: true}, Flag: bool, Count: int, Limit: int, X: float, Y: float,
  Text: string, Rest: duration, Spot: entity, Tag: cooldown, Items: list<int>}`

// loadTree puts a node where newCrowd does.
func loadTree(fields string) (*bt.Tree, error) {
	text := fmt.Sprintf(`keys: %s
trees:
  Test:
    type: Selector
    children:
      - type: Sequence
        decorators: [{type: IsSet, key: Go, aborts: both}]
        children:
          - type: Selector
            children: [{name: A, %s}, {type: Wait, name: Other, time: 300ms}]
      - type: Idle
`, fileKeys, fields)
	library, err := treefile.NewRegistry().Load(fstest.MapFS{"test.yaml": {Data: []byte(text)}})
	if err != nil {
		return nil, err
	}
	return library.MustTree("Test"), nil
}

func decorated(fields string) string {
	return "type: Wait, time: 200ms, deviation: 100ms, decorators: [{" + fields + "}]"
}

func TestEveryNodeRunsFromAFileAsFromGo(t *testing.T) {
	const (
		set   = "{type: IsSet, key: Flag}"
		few   = `{type: Compare, key: Count, op: "<", value: 3}`
		three = ", children: [{type: Wait, time: 100ms, decorators: [" + set + "]}, " +
			"{type: Wait, time: 200ms, deviation: 100ms}, {type: Wait, time: 200ms, decorators: [{type: Invert}]}]"
	)
	properties := map[string]string{
		"Wait":                 ", time: 1s",
		"WaitBlackboardTime":   ", key: Rest",
		"FinishWithResult":     ", result: failed",
		"SetKey":               ", key: Count, value: 1000",
		"ClearKey":             ", key: Count",
		"Add":                  ", key: X, amount: 0.1",
		"Timestamp":            ", key: Rest",
		"Log":                  ", message: hello, level: debug, keys: [Count, X]",
		"Check":                ", condition: " + few,
		"SetTagCooldown":       ", tag: Tag, time: 100ms, extend: true",
		"If":                   ", expr: Count < 3, aborts: both",
		"IsSet":                ", key: Flag, aborts: both",
		"Compare":              ", key: Flag, value: true, aborts: both",
		"CompareKeys":          `, key: X, op: "<=", other: Y, aborts: both`,
		"And":                  ", aborts: both, conditions: [" + set + ", " + few + "]",
		"Or":                   ", aborts: both, conditions: [" + set + ", " + few + "]",
		"Not":                  ", aborts: both, condition: " + set,
		"HasComponent":         ", component: RigBody, aborts: both",
		"Chance":               ", probability: 0.75",
		"Cooldown":             ", aborts: lower-priority",
		"TagCooldown":          ", tag: Tag, time: 300ms, aborts: lower-priority",
		"SetTagCooldownOnExit": ", tag: Tag, time: $Rest",
		"TimeLimit":            ", time: 200ms",
		"Delay":                ", time: 250ms",
		"RunLimit":             ", count: $Count, aborts: lower-priority",
		"Token":                ", group: melee, size: 2, aborts: lower-priority",
		"Loop":                 ", until: failed",
		"While":                ", condition: " + set,
		"Push":                 ", list: Items, value: $Count",
		"Pop":                  ", list: Items, into: Limit",
		"Remove":               ", list: Items, value: 1",
		"ForEach":              ", in: Items, into: Limit, aborts: lower-priority",
		"Resume":               ", within: 1s, reset-on: Flag",
		"Hold":                 ", key: Flag",
		"RandomSelector":       ", weights: [$X, 0.3, 0.7]",
		"UtilitySelector":      ", scores: [$X, $Y, 0.5], interval: 100ms, margin: 0.1",
	}
	for _, d := range nodes.Definitions() {
		s, ok := samples()[d.Name]
		if !ok {
			continue // a message node
		}
		fields := "type: " + d.Name + properties[d.Name]
		switch d.Kind {
		case bt.KindDecorator:
			fields = decorated(fields)
		case bt.KindComposite:
			fields += three
		}
		tree, err := loadTree(fields)
		if !assert.NoError(t, err, d.Name) {
			continue
		}
		fromFile := traceOf(t, s.node, func(c *crowd) {
			c.tree = tree
			for _, agent := range c.agents {
				c.system.Attach(c.world.Entry(agent.Entity()), tree)
			}
			require.Equal(t, d.Name+": "+s.description, c.place().Description())
		})
		assert.Equal(t, traceOf(t, s.node, func(*crowd) {}), fromFile, d.Name)
	}
}

func TestOtherSpellingsInFiles(t *testing.T) {
	for fields, want := range map[string]string{
		"type: Loop, count: forever":                           "Loop: forever",
		"type: Loop, count: $Count":                            "Loop: $Count rounds",
		"type: Token, entity: $Spot":                           "Token: at most 1 for Spot",
		"type: Cooldown, starts-on: [succeeded, aborted]":      "Cooldown: lock for 5.0s after it ends as succeeded or aborted and return Failed",
		"type: HasComponent, component: RigBody, entity: Spot": "HasComponent: Spot has RigBody",
	} {
		tree, err := loadTree(decorated(fields))
		require.NoError(t, err)
		assert.Equal(t, want, tree.Find("A").Decorators()[0].Description())
	}
}

func TestMismatchedTypesInFiles(t *testing.T) {
	for _, fields := range []string{
		"type: SetKey, key: Count, value: $X",
		"type: Add, key: Count, amount: $X",
		decorated("type: Compare, key: Count, value: $X"),
		decorated("type: CompareKeys, key: Count, other: X"),
	} {
		_, err := loadTree(fields)
		assert.ErrorContains(t, err, "float", fields)
	}
}
