package btdebug_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

const randomTrees = 200

var switches = []bt.Key[bool]{danger, target, near}

// grower makes random trees whose nodes all have different names, and write no keys.
type grower struct {
	*rand.Rand
	count int
}

func pick[T any](g *grower, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *grower) node(depth int, mayHaveGate bool) bt.Node {
	g.count++
	name := fmt.Sprint("N", g.count)
	n := pick(g, idle(name), slow(name), nodes.Wait(2*step).Named(name), finish(name, bt.Failed), finish(name, bt.Succeeded))
	if depth > 0 && g.IntN(4) > 0 {
		kind := g.IntN(9)
		n = []bt.Node{bt.Parallel(name, 0), bt.SimpleParallel(name, bt.Delayed), nodes.Race(name), bt.Sequence(name), bt.Sequence(name), bt.Selector(name)}[min(kind, 5)]
		n = n.Of(g.node(depth-1, kind >= 5), g.node(depth-1, kind >= 5))
		if kind >= 3 {
			n = n.Of(g.node(depth-1, kind >= 5))
		}
	}
	for range g.IntN(3) {
		n = n.With(g.decorator(mayHaveGate))
	}
	return n
}

func (g *grower) decorator(mayHaveGate bool) bt.Decorator {
	mode := pick(g, bt.None, bt.Self, bt.LowerPriority, bt.Both, bt.Both)
	if !mayHaveGate {
		mode &= bt.Self
	}
	isSet := nodes.IsSet(pick(g, switches...)).Aborts(mode)
	if g.IntN(3) > 0 {
		read := pick(g, switches...)
		careless := bt.If("Careless", func(c *bt.Context) bool { return read.Get(c) }, pick(g, switches...)).Aborts(mode)
		return pick(g, isSet, isSet.Not(), isSet, isSet.Not(), isSet.OnValueChange(), careless)
	}
	return pick(g, nodes.Cooldown(3*step).Aborts(mode&bt.LowerPriority), nodes.ForceSuccess(), nodes.ForceFailure(), nodes.Invert(),
		nodes.Loop(2), forever, nodes.TimeLimit(4*step), nodes.Delay(step), nodes.Chance(0.5))
}

func randomTree(seed uint64) *bt.Tree {
	g := &grower{Rand: rand.New(rand.NewPCG(seed, 0))}
	return bt.MustCompile(keys, root(g.node(2, true), g.node(2, true), g.node(1, true)))
}

func eachPlace(n *bt.Place, visit func(*bt.Place)) {
	visit(n)
	for _, d := range n.Decorators() {
		visit(d)
	}
	for _, child := range n.Children() {
		eachPlace(child, visit)
	}
}

// play flips keys at random. It calls look before each update, and what look gives with that update's trace.
func play(tree *bt.Tree, seed uint64, look func(bt.Agent) func(trace string)) (whole string) {
	a, random := spawn(tree), rand.New(rand.NewPCG(seed, 1))
	var trace string
	a.System().Trace(func(e bt.Event) {
		if line, ok := btdebug.Line(e); ok {
			trace += line + "\n"
		}
		if e.Kind == bt.EventAbort { // a node that is aborted between rounds has no exit line
			trace += "exit " + e.Place.Name() + " by abort\n"
		}
	})
	for range 25 {
		if key := switches[random.IntN(len(switches))]; random.IntN(2) == 0 {
			key.Set(a, !key.Get(a))
		}
		trace = ""
		check := look(a)
		a.System().Update(time.Duration(random.IntN(2)) * step)
		check(trace)
		whole += trace
	}
	return whole
}

func notLooking(bt.Agent) func(string) { return func(string) {} }

func TestAskingChangesNothing(t *testing.T) {
	for seed := range uint64(randomTrees / 4) {
		tree := randomTree(seed)
		asked := play(tree, seed, func(a bt.Agent) func(string) {
			eachPlace(a.Root(), func(p *bt.Place) { btdebug.Why(a, p) })
			btdebug.Dump(a, bt.Detailed)
			return notLooking(a)
		})
		require.Equal(t, play(tree, seed, notLooking), asked, "seed %d", seed)
	}
}

func TestAskingInTheMiddleOfATurnChangesNothing(t *testing.T) {
	for seed := range uint64(randomTrees / 10) {
		tree := randomTree(seed)
		asked := play(tree, seed, func(a bt.Agent) func(string) {
			cancel := a.System().Trace(func(bt.Event) { eachPlace(a.Root(), func(p *bt.Place) { btdebug.Why(a, p) }) })
			return func(string) { cancel() }
		})
		require.Equal(t, play(tree, seed, notLooking), asked, "seed %d", seed)
	}
}

var (
	waitsUntil = regexp.MustCompile(`so it waits until (\w+) ends`)
	outranks   = regexp.MustCompile(`: (\w+) outranks it($|\n)`)
	interrupts = regexp.MustCompile(`interrupts (\w+) in the next turn`)
	aborts     = regexp.MustCompile(`(?s)^(\w+): .* aborts it in the next turn`)
)

func TestWhatWhySaysComesTrue(t *testing.T) {
	tested := map[*regexp.Regexp]int{}
	for seed := range uint64(randomTrees) {
		tree := randomTree(seed)
		play(tree, seed, func(a bt.Agent) func(string) {
			whys := map[*bt.Place]string{}
			eachPlace(a.Root(), func(p *bt.Place) { whys[p] = btdebug.Why(a, p) })
			return func(trace string) {
				for p, why := range whys {
					for _, claim := range []*regexp.Regexp{waitsUntil, outranks, interrupts, aborts} {
						if match := claim.FindStringSubmatch(why); match != nil {
							tested[claim]++
							if !cameTrue(claim, p, tree.Find(match[1]), a, trace) {
								t.Fatalf("seed %d: %s\n%s%s", seed, why, btdebug.Text(tree), trace)
							}
						}
					}
				}
			}
		})
	}
	assert.Len(t, tested, 4)
}

func cameTrue(claim *regexp.Regexp, p, other *bt.Place, a bt.Agent, trace string) bool {
	disturbed := !a.State(other).Entered || a.State(other).Aborting || strings.Contains(trace, "exit "+other.Name()+" ")
	if claim == interrupts || claim == aborts {
		return disturbed
	}
	return disturbed || !strings.Contains(trace, "enter "+p.Name()+"\n")
}

func TestWhatLintSaysCanNeverRunNeverDoes(t *testing.T) {
	claims := 0
	for seed := range uint64(randomTrees) {
		tree := randomTree(seed)
		trace := play(tree, seed, notLooking) + play(tree, seed+randomTrees, notLooking)
		for _, p := range btdebug.Lint(tree) {
			if strings.Contains(p.Cause, "can never run") {
				claims++
				require.NotContains(t, trace, "enter "+tree.Find(p.Path).Name()+"\n", "seed %d: %v\n%s", seed, p, btdebug.Text(tree))
			}
		}
	}
	assert.Greater(t, claims, randomTrees/2)
}
