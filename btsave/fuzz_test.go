package btsave

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// survive loads a save that may be bad. If it is taken, the game must go on and save again.
func survive(t *testing.T, data []byte, trees ...*bt.Tree) {
	g := newGame(0)
	o := g.options()
	o.Trees = append(o.Trees, trees...)
	if Load(g.System, data, o) != nil {
		require.Zero(t, g.Stats().Agents)
		return
	}
	g.play(25)
	for agent := range g.Agents() {
		if alarm.In(agent) {
			alarm.Set(agent, true)
		}
	}
	g.play(5)
	again, err := Save(g.System, o)
	require.NoError(t, err)
	require.NoError(t, Load(g.System, again, o))
	for _, e := range g.entities {
		g.Remove(e)
	}
}

// FuzzLoad seals what it is given, so that mutations get past the checksum.
func FuzzLoad(f *testing.F) {
	data := saved(f, midGame())
	f.Add(data[len(magic)+2 : len(data)-4])
	f.Fuzz(func(t *testing.T, body []byte) { survive(t, seal(body)) })
}

func TestNonsenseInExecutionStateIsHarmless(t *testing.T) {
	leaf := nodes.Wait(2*step).With(nodes.IsSet(alarm).Not().Aborts(bt.Self), nodes.Loop(2))
	gated := bt.Sequence("").With(nodes.IsSet(alarm).Aborts(bt.Both).OnValueChange()).Of(leaf, leaf.With(nodes.Delay(step)))
	tree := bt.MustCompile(keys, bt.Selector("Tangle").Of(gated, bt.Selector("").Of(gated, bt.Parallel("", 1).Of(
		bt.SimpleParallel("", bt.Delayed).Of(leaf, bt.Dynamic(job)), nodes.Race("").Of(leaf, leaf), nodes.RandomSequence("").Of(leaf, leaf),
	))))
	g := midGame()
	g.Attach(g.World().Entry(g.entities[2]), tree)
	g.play(1)
	data, random := saved(t, g), rand.New(rand.NewPCG(1, 2))
	for range 600 {
		f, err := unseal(data)
		require.NoError(t, err)
		places := f.Records[len(f.Records)-1].Places
		for range 1 + random.IntN(20) {
			p := &places[random.IntN(len(places))]
			switch small := uint8(random.IntN(6)); random.IntN(4) {
			case 0:
				p.Entered, p.Steps, p.Listening, p.Dirty, p.Timed = small&1 != 0, small&2 != 0, small&4 != 0, true, small > 2
			case 1:
				p.Flags, p.Entered = uint16(random.Uint32()), true
			case 2:
				p.Follow, p.Link, p.Flags = small, random.IntN(len(places)+2)-1, p.Flags^uint16(random.IntN(8))
			case 3:
				p.Detail, p.Passed, p.Last, p.Marks = small, uint8(random.IntN(5)), small, small
			}
		}
		survive(t, seal(must(toCBOR.Marshal(f))), tree)
	}
}

func TestExtremeClocksAreHarmless(t *testing.T) {
	data, random := saved(t, midGame()), rand.New(rand.NewPCG(3, 4))
	for range 600 {
		f, err := unseal(data)
		require.NoError(t, err)
		c, r := f.Clock, &f.Records[random.IntN(len(f.Records))]
		times := []*time.Duration{&c.Now, &c.Exact, &r.Now, &r.Base, &r.Anchor, &r.Alarm, &r.Since}
		counts := []*int{&c.Updates, &c.Budget, &c.ResumeAt, &r.Interval, &r.ServedIn}
		*times[random.IntN(len(times))] = []time.Duration{0, 1, bt.Never - 2, bt.Never - 1, bt.Never}[random.IntN(5)]
		*counts[random.IntN(len(counts))] = []int{0, 1, 2, math.MaxInt - 1, math.MaxInt, math.MinInt}[random.IntN(6)]
		r.Scale = []float64{0, 1, math.SmallestNonzeroFloat64, math.MaxFloat64}[random.IntN(4)]
		survive(t, seal(must(toCBOR.Marshal(f))))
	}
}
