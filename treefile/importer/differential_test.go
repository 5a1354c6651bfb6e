package importer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// generator makes random BehaviorTree.CPP 4 trees.
type generator struct {
	*rand.Rand
	kinds    []string
	pre      []string
	stubs    []string
	subtrees []string
}

var (
	sequential = []string{"Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "AsyncSequence", "SequenceWithMemory", "IfThenElse", "TryCatch",
		"Inverter", "ForceSuccess", "ForceFailure", "Repeat", "RetryUntilSuccessful", "KeepRunningUntilFailure", "Delay", "RunOnce", "SubTree"}
	onEntry = []string{"_failureIf", "_successIf", "_skipIf"}
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func (g *generator) test() string { return pick(g.Rand, "", "!") + pick(g.Rand, "a", "b", "c") }

func (g *generator) node(depth int) *ticked {
	n := &ticked{kind: pick(g.Rand, g.kinds...), count: 1 + g.IntN(2), limit: 1 + g.IntN(2)}
	if g.IntN(5) == 0 {
		n.pre, n.preTest = pick(g.Rand, g.pre...), g.test()
	}
	if depth == 0 || g.IntN(5) == 0 {
		return g.leaf(n)
	}
	children := 1
	switch n.kind {
	case "WhileDoElse":
		n.children, children = []*ticked{{kind: "ScriptCondition", test: g.test()}}, 1+g.IntN(2)
	case "Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "AsyncSequence", "SequenceWithMemory", "IfThenElse", "TryCatch", "Parallel", "ParallelAll":
		children = 2 + g.IntN(2)
	}
	for range children {
		n.children = append(n.children, g.node(depth-1))
	}
	return n
}

func (g *generator) leaf(n *ticked) *ticked {
	switch n.kind = pick(g.Rand, "Action", "Action", "Action", "ScriptCondition", "ScriptCondition", "Sleep", "AlwaysFailure"); n.kind {
	case "ScriptCondition":
		n.test = g.test()
	case "Action":
		n.name, n.count = fmt.Sprint("A", len(g.stubs)), g.IntN(4)
		n.results = []string{pick(g.Rand, "succeeded", "failed"), pick(g.Rand, "succeeded", "failed"), "succeeded"}
		g.stubs = append(g.stubs, n.stub())
	}
	return n
}

func (n *ticked) stub() string {
	after := ""
	if n.count > 0 {
		after = fmt.Sprintf("after: %d00ms, ", n.count)
	}
	return fmt.Sprintf("%s: {%sresult: [%s]}", n.name, after, strings.Join(n.results, ", "))
}

func (g *generator) xml(n *ticked) string {
	attributes := map[string]string{
		"Action": `ID="` + n.name + `"`, "ScriptCondition": `code="` + n.test + `"`,
		"Repeat": fmt.Sprintf(`num_cycles="%d"`, n.count), "RetryUntilSuccessful": fmt.Sprintf(`num_attempts="%d"`, n.count),
		"Sleep": fmt.Sprintf(`msec="%d00"`, n.count), "Timeout": fmt.Sprintf(`msec="%d00"`, n.count), "Delay": fmt.Sprintf(`delay_msec="%d00"`, n.count),
		"Parallel": fmt.Sprintf(`success_count="%d" failure_count="%d"`, n.count, n.limit), "ParallelAll": fmt.Sprintf(`max_failures="%d"`, n.limit),
	}[n.kind]
	if n.pre != "" {
		attributes += fmt.Sprintf(` %s="%s"`, n.pre, n.preTest)
	}
	var inner string
	for _, child := range n.children {
		inner += g.xml(child)
	}
	if n.kind == "SubTree" {
		id := fmt.Sprint("S", len(g.subtrees))
		g.subtrees = append(g.subtrees, fmt.Sprintf(`<BehaviorTree ID="%s">%s</BehaviorTree>`, id, inner))
		attributes, inner = attributes+` _autoremap="true" ID="`+id+`"`, ""
	}
	return fmt.Sprintf("<%s %s>%s</%[1]s>", n.kind, attributes, inner)
}

// TestNoDifferenceGoesUnnoted compares imported trees that have no note with a plain interpreter of the source.
// Observers act before the ticks of an update, as their note says, so they are not mixed with nodes that tick side by side.
func TestNoDifferenceGoesUnnoted(t *testing.T) {
	const trees, ticks = 200, 25
	for name, c := range map[string]struct {
		kinds, pre []string
		poll       bool
	}{
		"observers": {kinds: append([]string{"Timeout", "WhileDoElse"}, sequential...), pre: append([]string{"_while"}, onEntry...)},
		"gates":     {kinds: []string{"ReactiveSequence", "ReactiveFallback", "ReactiveFallback", "Sequence", "Fallback", "Inverter", "ForceSuccess", "SubTree"}, pre: append([]string{"_while"}, onEntry...)},
		"polling":   {kinds: append([]string{"Parallel", "ParallelAll"}, sequential...), pre: onEntry, poll: true},
	} {
		t.Run(name, func(t *testing.T) {
			compared := 0
			for seed := range uint64(trees) {
				g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), kinds: c.kinds, pre: c.pre}
				if g.compare(t, c.poll, ticks) {
					compared++
				}
			}
			t.Logf("%d of %d trees had no note", compared, trees)
			require.Greater(t, compared, trees/3)
		})
	}
}

func (g *generator) compare(t *testing.T, poll bool, ticks int) bool {
	t.Helper()
	marker := func(name string) *ticked {
		n := &ticked{kind: "Action", name: name, count: 1, results: []string{"succeeded"}}
		g.stubs = append(g.stubs, n.stub())
		return n
	}
	// The first test gives the tree all the keys, and the markers keep a round from ending at once.
	keys := &ticked{kind: "ScriptCondition", test: "a || b || c || !a"}
	root := &ticked{kind: "Fallback", children: []*ticked{{kind: "Sequence", children: []*ticked{keys, g.node(3), marker("Ok")}}, marker("No")}}
	source := `<root BTCPP_format="4" main_tree_to_execute="T"><BehaviorTree ID="T">` + g.xml(root) + `</BehaviorTree>`
	source += strings.Join(g.subtrees, "") + "</root>"
	result := importText(t, source, poll)
	// A yield shows only where something is ticked beside the node.
	if slices.ContainsFunc(differences(result), func(note string) bool { return poll || !strings.Contains(note, yields) }) {
		return false
	}
	w := &world{keys: map[string]bool{keys.test: true}}
	var events []string
	for w.now = 1; w.now <= ticks; w.now++ {
		if key := pick(g.Rand, "a", "b", "c", "", ""); key != "" {
			w.keys[key] = !w.keys[key]
			events = append(events, fmt.Sprintf("{update: %d, set: {%s: %t}}", w.now, key, w.keys[key]))
		}
		if w.tickOnce(root) != running {
			w.tickOnce(root)
		}
	}
	got := play(t, result, strings.Join(g.stubs, ", "), strings.Join(events, ", "), ticks)
	got = slices.DeleteFunc(got, func(event string) bool { return strings.HasSuffix(event, "!") })
	require.Equal(t, strings.Join(w.trace, " "), strings.Join(got, " "), "%s\n%s\n%s\n%s", source, g.stubs, events, result.YAML)
	return true
}
