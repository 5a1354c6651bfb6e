package nodes_test

import (
	"context"
	"fmt"
	"hash/fnv"
	"log/slog"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// sample is one use of a built-in node. Its place is the node A, or A's first decorator.
type sample struct {
	node        bt.Node
	description string
}

func on(d bt.Decorator) bt.Node { return nodes.Wait(steps(2), step).With(d) }

// samples has every node of the package but those for messages, by its name in files.
func samples() map[string]sample {
	all := firstSamples()
	maps.Copy(all, laterSamples())
	return all
}

// laterSamples are apart, so that the pinned hash of the first stays.
func laterSamples() map[string]sample {
	return map[string]sample{
		"Push":    {nodes.Push(Items, bt.From(Count)), "$Count onto Items"},
		"Pop":     {nodes.Pop(Items, Limit), "the first of Items into Limit"},
		"Remove":  {nodes.Remove(Items, bt.Const(1)), "1 from Items"},
		"ForEach": {on(nodes.ForEach(Items, Limit).Aborts(bt.LowerPriority)), "Limit in Items"},
		"Resume":  {on(nodes.Resume(nodes.ResumeOptions{Within: bt.Const(time.Second), ResetOn: Flag})), "go on after an abort within 1.0s, unless Flag changes"},
	}
}

func firstSamples() map[string]sample {
	quiet := nodes.LogOptions{Logger: slog.New(dropping{slog.DiscardHandler}), Keys: []bt.AnyKey{Count, X, Spot}}
	set, few := nodes.IsSet(Flag), nodes.Compare(Count, "<", 3)
	three := []bt.Node{work("", 1).With(set), nodes.Wait(steps(2), step), work("", 2).With(nodes.Invert())}
	return map[string]sample{
		"Wait":               {nodes.Wait(time.Second), "1.0s"},
		"WaitBlackboardTime": {nodes.WaitBlackboardTime(Rest), "$Rest"},
		"Idle":               {nodes.Idle(), "until aborted"},
		"FinishWithResult":   {nodes.FinishWithResult(bt.Failed), "failed"},
		"SetKey":             {nodes.SetKey(Count, 1000), "Count = 1000"},
		"ClearKey":           {nodes.ClearKey(Count), "Count"},
		"Add":                {nodes.Add(X, 0.1), "0.1 to X"},
		"Timestamp":          {nodes.Timestamp(Rest), "Rest = now"},
		"Log":                {nodes.Log("hello", quiet), "hello"},
		"Check":              {nodes.Check(few), "Count < 3"},
		"SetTagCooldown":     {nodes.SetTagCooldown(Tag, step, nodes.TagCooldownOptions{Extend: true}), "extend Tag by 0.1s"},

		"IsSet":                {on(set.Aborts(bt.Both)), "Flag"},
		"If":                   {on(nodes.If(bt.Computed("Count < 3", func(c *bt.Context) bool { return Count.Get(c) < 3 }, Count)).Aborts(bt.Both)), "Count < 3"},
		"Compare":              {on(nodes.Compare(Flag, "==", true).Aborts(bt.Both)), "Flag == true"},
		"CompareKeys":          {on(nodes.CompareKeys(X, "<=", Y).Aborts(bt.Both)), "X <= Y"},
		"And":                  {on(nodes.And(set, few).Aborts(bt.Both)), "(Flag) and (Count < 3)"},
		"Or":                   {on(nodes.Or(set, few).Aborts(bt.Both)), "(Flag) or (Count < 3)"},
		"Not":                  {on(nodes.Not(set).Aborts(bt.Both)), "Flag"},
		"HasComponent":         {on(nodes.HasComponent(bodyTag).Aborts(bt.Both)), "RigBody"},
		"Chance":               {on(nodes.Chance(0.75)), "pass with probability 0.75"},
		"Cooldown":             {on(nodes.Cooldown(5 * time.Second).Aborts(bt.LowerPriority)), "lock for 5.0s after execution and return Failed"},
		"TagCooldown":          {on(nodes.TagCooldown(Tag, steps(3)).Aborts(bt.LowerPriority)), "lock Tag for 0.3s after execution and return Failed"},
		"SetTagCooldownOnExit": {on(nodes.SetTagCooldownOnExit(Tag, Rest)), "lock Tag for $Rest after execution"},
		"TimeLimit":            {on(nodes.TimeLimit(steps(2))), "fail after 0.2s"},
		"Delay":                {on(nodes.Delay(250 * time.Millisecond)), "start after 0.25s"},
		"RunLimit":             {on(nodes.RunLimit(Count).Aborts(bt.LowerPriority)), "at most $Count times"},
		"Token":                {on(nodes.Token("melee", 2).Aborts(bt.LowerPriority)), "at most 2 of melee"},
		"Loop":                 {on(nodes.Loop(3, bt.Failed)), "3 rounds, or until failed"},
		"While":                {on(nodes.While(set)), "Flag"},
		"ForceSuccess":         {on(nodes.ForceSuccess()), "always return Succeeded"},
		"ForceFailure":         {on(nodes.ForceFailure()), "always return Failed"},
		"Invert":               {on(nodes.Invert()), "swap Succeeded and Failed"},
		"Hold":                 {on(nodes.Hold(Flag)), "Flag while running"},
		"OnExit":               {on(nodes.OnExit("", func(*bt.Context, bt.Result) {})), "call a function on leaving"},

		"RandomSelector": {nodes.RandomSelector("", bt.From(X), bt.Const(0.3), bt.Const(0.7)).Of(three...), "weights $X, 0.3, 0.7"},
		"RandomSequence": {nodes.RandomSequence("").Of(three...), "equal chances"},
		"UtilitySelector": {
			nodes.UtilitySelector("", nodes.UtilityOptions{Interval: step, Margin: 0.1}, bt.From(X), bt.From(Y), bt.Const(0.5)).Of(three...),
			"highest of $X, $Y, 0.5, every 0.1s, margin 0.1",
		},
		"Race":   {nodes.Race("").Of(three...), "the first to finish decides"},
		"IfElse": {nodes.IfElse("").Of(three...), "the first child picks the second or the third"},
	}
}

// crowd runs a node on several agents, whose keys change and whose branch is aborted now and then.
type crowd struct {
	*rig
	agents []bt.Agent
}

func crowdRoot(n bt.Node) bt.Node { return guarded(bt.Selector("").Of(n.Named("A"), work("Other", 3))) }

func newCrowd(t *testing.T, n bt.Node) crowd {
	c := crowd{rig: untraced(t, schema, crowdRoot(n))}
	c.agents = []bt.Agent{c.agent}
	for i := range 4 {
		c.agents = append(c.agents, c.spawn(fmt.Sprint(i, ".")))
	}
	return c
}

// sharedItems is given to every agent, so that a node that changed it would show in the traces.
var sharedItems = []int{1, 2, 1}

// play makes writes that depend only on the update's number.
func (c crowd) play(updates int) {
	for range updates {
		for i, agent := range c.agents {
			n := c.update + 3*i
			Go.Set(agent, n%13 != 12)
			Flag.Set(agent, n%7 < 4)
			Count.Set(agent, n/5%6)
			X.Set(agent, float64(n/2%5)/4)
			Y.Set(agent, float64(n/3%4)/3)
			Rest.Set(agent, steps(n%4))
			if n%5 == 0 {
				Items.Set(agent, sharedItems[:n%4])
			}
		}
		c.run(1)
	}
}

func (c crowd) place() *bt.Place {
	if node := c.tree.Find("A"); len(node.Decorators()) == 0 {
		return node
	}
	return c.decorator("A")
}

func TestEveryDefinitionHasASampleAndHelp(t *testing.T) {
	all := samples()
	for _, d := range nodes.Definitions() {
		assert.NotEmpty(t, d.Help, d.Name)
		for _, p := range bt.Properties(d.Prototype) {
			assert.NotEmpty(t, p.Help, "%s.%s", d.Name, p.Name)
		}
		if !strings.Contains(d.Name, "Message") && assert.Contains(t, all, d.Name) {
			assert.Equal(t, d.Kind, newCrowd(t, all[d.Name].node).place().Kind(), d.Name)
			delete(all, d.Name)
		}
	}
	assert.Len(t, all, 1, "only OnExit has no definition")
}

func TestEveryNodeShowsItself(t *testing.T) {
	for name, s := range samples() {
		c := newCrowd(t, s.node)
		place := c.place()
		assert.Equal(t, name+": "+s.description, place.Description())
		assert.True(t, place.HasHook("Icon"), name)
		var lines []string
		for range 30 {
			c.play(1)
			c.agent.Timer(place)
			basic, detailed := c.agent.Values(place, bt.Basic), c.agent.Values(place, bt.Detailed)
			assert.Subset(t, detailed, basic, name)
			lines = append(lines, basic...)
		}
		assert.NotEmpty(t, lines, name)
	}
}

func TestNoNodeAllocatesOnceWarm(t *testing.T) {
	all := samples()
	all["Token for an entity"] = sample{node: on(nodes.Token(Spot, 1).Aborts(bt.LowerPriority))}
	for name, s := range all {
		c := newCrowd(t, s.node)
		spots := c.world.CreateMany(2, bodyTag)
		for i, agent := range c.agents {
			Spot.Set(agent, spots[i%2])
		}
		c.play(500)
		assert.Zero(t, testing.AllocsPerRun(1, func() { c.play(200) }), name)
	}
}

func TestEveryNodeIsLeftAsOftenAsItIsEntered(t *testing.T) {
	for name, s := range samples() {
		c := newCrowd(t, s.node)
		c.system.Trace(c.record)
		c.play(100)
		for _, agent := range c.agents {
			Go.Set(agent, false)
		}
		c.run(1).expectAsleep()
		lines := len(c.lines)
		entries := c.entries()
		assert.Contains(t, entries, "A", name)
		assert.Equal(t, lines, 2*len(entries), name)
	}
}

// traceOf plays a node, and calls between before each update.
func traceOf(t *testing.T, n bt.Node, between func(*crowd)) []string {
	c := newCrowd(t, n)
	c.system.Trace(c.record)
	for range 120 {
		between(&c)
		c.play(1)
	}
	return c.lines
}

func TestExtraLooksChangeNothing(t *testing.T) {
	for name, s := range samples() {
		assert.Equal(t, traceOf(t, s.node, func(*crowd) {}), traceOf(t, s.node, func(c *crowd) {
			for _, agent := range c.agents {
				agent.Passes(c.place())
				agent.Values(c.place(), bt.Detailed)
				agent.Recheck()
			}
		}), name)
	}
}

// A change of this hash changes every replay and splits peers that run different versions.
func TestTheTraceIsTheSameOnEveryTarget(t *testing.T) {
	assert.Equal(t, "1b48bb082b5931c7", hashOfTraces(t, firstSamples()))
	assert.Equal(t, "01274a8586df32b3", hashOfTraces(t, laterSamples()))
}

func hashOfTraces(t *testing.T, all map[string]sample) string {
	var sum uint64
	for name, s := range all {
		hash := fnv.New64a()
		fmt.Fprint(hash, name, traceOf(t, s.node, func(*crowd) {}))
		sum += hash.Sum64()
	}
	return fmt.Sprintf("%016x", sum)
}

func TestAReloadOfTheSameTreeChangesNothing(t *testing.T) {
	for name, s := range samples() {
		assert.Equal(t, traceOf(t, s.node, func(*crowd) {}), traceOf(t, s.node, func(c *crowd) {
			fresh, err := bt.Compile(schema, crowdRoot(s.node), bt.CompileOptions{Name: "Test"})
			require.NoError(t, err)
			c.system.Reload(c.tree, fresh)
			c.tree = fresh
		}), name)
	}
}

func TestARollbackReplaysTheSameTrace(t *testing.T) {
	for name, s := range samples() {
		var snapshot bt.Snapshot
		assert.Equal(t, traceOf(t, s.node, func(*crowd) {}), traceOf(t, s.node, func(c *crowd) {
			update, lines := c.update, len(c.lines)
			require.NoError(t, c.system.Snapshot(&snapshot), name)
			c.play(4)
			require.NoError(t, c.system.Restore(&snapshot, nil), name)
			c.update, c.lines = update, c.lines[:lines]
		}), name)
	}
}

// dropping takes every record. The standard handlers pool their buffers, which allocates under the race detector.
type dropping struct{ slog.Handler }

func (dropping) Enabled(context.Context, slog.Level) bool { return true }
