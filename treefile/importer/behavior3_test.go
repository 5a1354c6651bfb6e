package importer_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// checkJSON gives conditions the key x to follow, through a property of the node "ok".
func checkJSON(t *testing.T, behaviours []behaviour) {
	t.Helper()
	for _, b := range behaviours {
		t.Run(b.name, func(t *testing.T) {
			tree, other, hasOther := strings.Cut(b.tree, " | ")
			main := jsonTree("Root", "MemPriority(MemSequence("+tree+" ok:x={{x}}) no)")
			main["properties"] = map[string]any{"x": false}
			trees := []any{main}
			if hasOther {
				sub := jsonTree("Sub", other)
				if trees = append(trees, sub); strings.Contains(other, "{{n}}") {
					sub["properties"] = map[string]any{"n": 3}
				}
			}
			b.check(t, marshal(t, map[string]any{"trees": trees}))
		})
	}
}

const (
	followsX = "IsX: {passes: $x}, "
	spins    = "not within the same tick"
)

func TestBehavior3(t *testing.T) {
	const flips = "{update: 2, set: {x: true}}, {update: 4, set: {x: false}}"
	checkJSON(t, []behaviour{
		{name: "Sequence", tree: "Sequence(Inverter(IsX) A)", stubs: followsX + "A: " + endless, events: flips, trace: "1A 2A! 2no"},
		{name: "Sequence of actions", tree: "Sequence@Chores(A B)", stubs: "B: " + slow, trace: "1Chores 1A 1A+ 1B 2B+ 2Chores+ 2ok",
			note: `Sequence "Chores": while a later child runs, it does not try again A`},
		{name: "Sequence of actions, polled", poll: true, tree: "Sequence(A B)", stubs: "B: " + slow, trace: "1A 1A+ 1B 2A 2A+ 2B+ 2ok"},
		{name: "Priority", tree: "Priority(Sequence(IsX A) B)", stubs: followsX + "A: " + endless + ", B: " + endless, events: flips,
			trace: "1B 2B! 2A 4A! 4B", note: "only when the opening conditions turn true"},
		{name: "Priority over a MemSequence", tree: "Priority(MemSequence(IsX A) B)", stubs: followsX + "A: " + endless + ", B: " + endless,
			events: flips, trace: "1B 2B! 2A", note: "only when the opening conditions turn true"},
		{name: "Priority over a branch that cannot fail", tree: "Priority(Sequence(IsX Runner) B)", stubs: followsX + "B: " + endless,
			events: flips, trace: "1B 2B! 4B"},
		{name: "Priority over a subtree", tree: "Priority(Sub:x={{x}} B) | Sequence(IsX:k={{x}} Runner)", stubs: followsX + "B: " + endless,
			events: flips, trace: "1B 2B! 4B"},
		{name: "MemSequence", tree: "MemSequence(Inverter(IsX) A)", stubs: followsX + "A: " + slow, events: flips, trace: "1IsX 1IsX- 1A 2A+ 2ok"},
		{name: "MemPriority", tree: "MemPriority(IsX A)", stubs: followsX + "A: " + slowFail, events: flips, trace: "1IsX 1IsX- 1A 2A- 2no"},
		{name: "Repeater", tree: "Repeater:maxLoop=3(A)", stubs: "A: {after: 100ms, result: [failed, succeeded]}",
			trace: "1A 2A- 2A 3A+ 3A 4A- 4no"},
		{name: "Repeater without end", tree: "Repeater:maxLoop=(A)", stubs: "A: {after: 300ms}", trace: "1A 4A+ 4A 7A+ 7A", note: spins},
		{name: "Repeater of 0", tree: "Repeater:maxLoop=0(A)", trace: "1ok"},
		{name: "RepeatUntilFailure", tree: "RepeatUntilFailure(A)", stubs: "A: {result: [succeeded, failed]}", trace: "1A 1A+ 2A 2A- 2no", note: spins},
		{name: "RepeatUntilSuccess", tree: `RepeatUntilSuccess:maxLoop="2"(A)`, stubs: "A: " + fail, trace: "1A 1A- 1A 1A- 1no"},
		{name: "Limiter", tree: "RepeatUntilFailure(Limiter:maxLoop=2(A))", stubs: "A: " + slow, trace: "1A 2A+ 2A 3A+ 3no", note: spins},
		{name: "Limiter counts refusals", tree: "Repeater:maxLoop=3(MemPriority(Limiter:maxLoop=2(IsX) B))", stubs: followsX, trace: "1IsX 1IsX- 1B 1B+ 1IsX 1IsX- 1B 1B+ 1B 1B+ 1ok"},
		{name: "Limiter does not count aborts", tree: "Priority(Sequence(IsX Runner) Limiter:maxLoop=1(B))", stubs: followsX + "B: " + endless, events: flips, trace: "1B 2B! 4B"},
		{name: "a pre-empted MemSequence", tree: "Priority(Sequence(IsX Runner) MemSequence(A B))", stubs: followsX + "B: " + endless, events: flips,
			trace: "1A 1A+ 1B 2B! 4A 4A+ 4B", note: "MemSequence: after an earlier sibling has run in its place"},
		{name: "a MemSequence that only a condition ends", tree: "Priority(IsX MemSequence(A B))", stubs: followsX + "B: " + endless, events: flips, trace: "1A 1A+ 1B 2B! 2ok"},
		{name: "a count that is no number", tree: "Repeater:maxLoop=2d6(A)", events: "{update: 1, set: {maxLoop: 2}}", trace: "1A 1A+ 1A 1A+ 1ok", note: `maxLoop is "2d6"`},
		{name: "a subtree's time that is no number", tree: "Sub | Wait:milliseconds=1s", events: "{update: 1, set: {milliseconds: 150ms}}", trace: "3ok", note: `milliseconds is "1s"`},
		{name: "a negative time", tree: "Wait:milliseconds=-5", trace: "2ok", note: "not a time of 0 or more"},
		{name: "MaxTime", tree: "MaxTime:maxTime=150(A)", stubs: "A: " + endless, trace: "1A 3A! 3no", note: "ticks it once more"},
		{name: "Wait", tree: "Wait:milliseconds=250", trace: "4ok", note: "exactly on time"},
		{name: "Wait of no time", tree: "Wait", trace: "2ok"},
		{name: "Succeeder", tree: "Succeeder", trace: "1ok"},
		{name: "Failer", tree: "Failer", trace: "1no"},
		{name: "Runner", tree: "Runner", trace: ""},
		{name: "no children", tree: "Priority()", trace: "1no", note: "it has no children"},
		{name: "a game's decorator", tree: "Shaky:odds=2(A)", trace: "1A 1A+ 1ok"},
	})
}

func TestBehavior3ErrorEndsTheWholeTree(t *testing.T) {
	const restarts = "1A 4A+ 4A 7A+ 7A"
	const stubs = "A: {after: 300ms}"
	checkJSON(t, []behaviour{
		{name: "Error", tree: "A MemPriority(Repeater(Error) B)", stubs: stubs, trace: restarts, note: "ERROR"},
		{name: "in a subtree", tree: "A Sub | Inverter(Error)", stubs: stubs, trace: restarts, note: "ERROR"},
		{name: "a decorator with no child", tree: "A Inverter", stubs: stubs, trace: restarts, note: "ERROR"},
		{name: "maxLoop 0", tree: "A RepeatUntilSuccess:maxLoop=0(B)", stubs: stubs, trace: restarts, note: "ERROR"},
		{name: "bot_army", tree: "sequence(A error)", stubs: stubs, trace: restarts, note: "error"},
	})
}

func TestErrorEndsATreeThatNeverRuns(t *testing.T) {
	result := importText(t, marshal(t, jsonTree("Main", "Priority(Error Succeeder@After)")), false)
	assert.Empty(t, play(t, result, "", "", 1))
}

func TestCustomNamesOverrideBuiltIns(t *testing.T) {
	tree := jsonTree("Main", "Wait:milliseconds=500")
	tree["custom_nodes"] = []any{map[string]any{"name": "Wait", "category": "action"}}
	result := importText(t, marshal(t, tree), false)
	assert.Contains(t, string(result.YAML), "{type: CustomWait, name: Wait, milliseconds: 500}")
	assert.Contains(t, notesOf(result), `declared as "CustomWait"`)
}

func TestBotArmy(t *testing.T) {
	checkJSON(t, []behaviour{
		{name: "sequence and runner", tree: "sequence(runner@Go.a[1] B)", stubs: "B: " + slow, trace: "1Go.a(1) 1Go.a(1)+ 1B 2B+ 2ok"},
		{name: "select and negate", tree: "select(negate(A) B)", stubs: "B: " + slow, trace: "1A 1A+ 1B 2B+ 2ok"},
		{name: "always_fail", tree: "always_fail(A)", trace: "1A 1A+ 1no"},
		{name: "always_succeed", tree: "always_succeed(A)", stubs: "A: " + fail, trace: "1A 1A- 1ok"},
		{name: "repeat_n", tree: "repeat_n:n=2(A)", stubs: "A: " + slowFail, trace: "1A 2A- 2A 3A- 3ok"},
		{name: "repeat_until_fail", tree: "repeat_until_fail(A)", stubs: "A: {result: [succeeded, failed]}", trace: "1A 1A+ 2A 2A- 2ok", note: spins},
		{name: "repeat_until_succeed", tree: "repeat_until_succeed(A)", stubs: "A: {result: [failed, succeeded]}", trace: "1A 1A- 2A 2A+ 2ok", note: spins},
		{name: "random runs one child", tree: "random(A A)", stubs: "A: " + fail, trace: "1A 1A- 1no"},
		{name: "random_weighted", tree: "random_weighted(A:weight=0 B:weight=2)", trace: "1B 1B+ 1ok"},
		{name: "wait", tree: "sequence(wait@wait[0.3])", trace: "1wait(0.3) 4wait(0.3)+ 4ok"},
		{name: "succeed_rate", tree: "sequence(succeed_rate@r[1] succeed_rate@r[0])", trace: "1r(1) 1r(1)+ 1no"},
		{name: "log", tree: `sequence(log@log["hi"])`, trace: `1log("hi") 1log("hi")+ 1ok`},
		{name: "done", tree: "sequence(done)", trace: "1done 1done+ 1ok", note: "stop the agent"},
		{name: "a tree's property", tree: "Sub | repeat_n:n={{n}}(A)", trace: "1A 1A+ 1A 1A+ 1A 1A+ 1ok"},
		{name: "a caller overrides it", tree: "Sub:n=1 | repeat_n:n={{n}}(A)", trace: "1A 1A+ 1ok"},
	})
}
