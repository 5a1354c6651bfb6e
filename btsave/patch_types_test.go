package btsave

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// patched saves an agent of one tree after an update, and loads it into a game that has others.
func patched(t *testing.T, before *bt.Tree, prepare func(bt.Agent), after ...*bt.Tree) (bt.Agent, []Loss) {
	t.Helper()
	g := newGame(0)
	prepare(g.Attach(g.World().Entry(g.entities[0]), before))
	g.play(1)
	o := g.options()
	o.Trees = after
	losses, err := Loader{Options: o}.Load(g.System, saved(t, g))
	require.NoError(t, err)
	for _, loss := range losses {
		assert.Equal(t, g.entities[0], loss.Entity)
	}
	return g.agent(0), losses
}

func reasonsOf(losses []Loss) (reasons []string) {
	for _, loss := range losses {
		reasons = append(reasons, loss.Reason)
	}
	return reasons
}

// holder is a task whose memory is a T.
type holder[T any] struct{ held *T }

func (h holder[T]) Execute(_ *bt.Context, m *T) bt.Result {
	*m = *h.held
	return bt.InProgress
}

func (h holder[T]) Restored(_ *bt.Context, m *T) { *h.held = *m }

// carries requires that a value becomes another in a key after a load and after a reload, and in memory after a load.
func carries[Old, New any](t *testing.T, value Old, want New, reasons ...string) {
	t.Helper()
	before, after := bt.NewSchema(), bt.NewSchema()
	old, fresh := bt.NewKey[Old](before, "Skill"), bt.NewKey[New](after, "Skill")
	oldTree, freshTree := bt.MustCompile(before, nodes.Idle()), bt.MustCompile(after, nodes.Idle())
	a, losses := patched(t, oldTree, func(a bt.Agent) { old.Set(a, value) }, freshTree)
	assert.Equal(t, want, fresh.Get(a), "after a load")
	assert.Equal(t, reasons, reasonsOf(losses))

	var remembered New
	_, losses = patched(t, bt.MustCompile(nil, bt.NewTask(holder[Old]{&value})), func(bt.Agent) {}, bt.MustCompile(nil, bt.NewTask(holder[New]{&remembered})))
	assert.Equal(t, want, remembered, "in memory")
	assert.Equal(t, reasons, reasonsOf(losses))

	// A key that holds its default would take the new one.
	old.Set(a.System().Attach(a.Entry(), oldTree), value)
	if old.IsSet(a) {
		a.System().Reload(oldTree, freshTree)
		assert.Equal(t, want, fresh.Get(a), "after a reload")
	}
}

func TestNumbersAreCarriedWhereTheyFit(t *testing.T) {
	type level int16
	carries(t, 2, 2.0)
	carries(t, -3.0, int8(-3))
	carries(t, uint8(200), level(200))
	carries(t, 0.1, float32(0.1))
	carries(t, math.Inf(1), float32(math.Inf(1)))
	carries(t, uint64(math.MaxUint64), int64(0), "18446744073709551615 does not fit int64, so it is reset")
	carries(t, 300, uint8(0), "300 does not fit uint8, so it is reset")
	carries(t, -1, uint(0), "-1 does not fit uint, so it is reset")
	carries(t, 2.5, 0, "2.5 does not fit int, so it is reset")
	carries(t, math.NaN(), 0, "NaN does not fit int, so it is reset")
	carries(t, 1e300, float32(0), "1e+300 does not fit float32, so it is reset")
	carries(t, 1<<24+1, float32(1<<24), "16777217 is rounded to 16777216, to fit float32")
}

func TestANumberNeverBecomesWhatItDidNotMean(t *testing.T) {
	carries(t, 2, time.Duration(0), "it was a number, and is now time.Duration, so it is reset")
	carries(t, time.Second, 0.0, "it was a duration, and is now float64, so it is reset")
	carries(t, uint64(1), donburi.Null, "it was a number, and is now storage.Entity, so it is reset")
	carries(t, true, "", "it was a bool, and is now string, so it is reset")
	carries(t, "Idle", (*bt.Tree)(nil), "it was text, and is now *btsystem.Tree, so it is reset")
}

func TestStructsAndListsAreCarriedPartByPart(t *testing.T) {
	type rank struct {
		Level, Gone, Unused int
		title               string
	}
	type grade struct {
		Added bool
		Level float64
		title int //nolint:unused // a load finds it by name
	}
	type elsewhere struct{ X, Y int }
	carries(t, rank{Level: 7}, grade{Level: 7})
	carries(t, rank{7, 1, 0, "Sir"}, grade{Level: 7}, "field title: it was text, and is now int, so it is reset", "field Gone is gone")
	carries(t, rank{Level: 7}, elsewhere{}, "it was a struct, and is now btsave.elsewhere, so it is reset")
	carries(t, []rank{{Level: 1}, {}, {Gone: 2}}, []grade{{Level: 1}, {}, {}}, "element 2: field Gone is gone")
	carries(t, []int{1, 300, 2}, []uint8{1, 2}, "element 1: 300 does not fit uint8, so it is left out")
	carries(t, []int{1}, []string(nil), "it was a list with a number in each place, and is now []string, so it is reset")
	carries(t, [3]int{1}, []float64{1, 0, 0})
	carries(t, []int{1, 2, 3}, [2]int{1, 2}, "it had 3 elements, and has room for the first 2")
	carries(t, map[string]int{"a": 1, "b": -1}, map[string]uint{"a": 1}, "element b: -1 does not fit uint, so it is left out")
	carries(t, map[float64]int{1: 1, 1 + 1e-12: 2}, map[float32]int{1: 1}, "element 1.000000000001 has the same key as another now, so it is left out")
	carries(t, nodes.Mailbox[int]{}.With(4), nodes.Mailbox[float64]{}.With(4))
	carries(t, nodes.Mailbox[int]{}.With(4), nodes.Mailbox[string]{},
		"field messages: it was a list with a number in each place, and is now [8]string, so it is reset")
}

type (
	// mood is how enums are usually written, and the others are what patches make of it.
	mood     int
	grown    uint8  // has new words, which move the others; its UnmarshalText takes an old spelling
	careless int    // has lost a word, and neither method checks anything
	printed  int    // has no UnmarshalText
	listed   int    // has only Choices
	spelt    string // has only Choices
)

var (
	moods      = []string{"calm", "combat", "flee"}
	grownMoods = []string{"asleep", "calm", "alert", "combat", "run"}
	fewerMoods = []string{"flee", "calm"}
)

func parseWord[T ~int | ~uint8](into *T, word string, words []string) error {
	if !slices.Contains(words, word) {
		return errors.New("no such word")
	}
	*into = T(slices.Index(words, word))
	return nil
}

func (m mood) MarshalText() ([]byte, error)     { return []byte(moods[m]), nil }
func (m *mood) UnmarshalText(text []byte) error { return parseWord(m, string(text), moods) }
func (m grown) MarshalText() ([]byte, error)    { return []byte(grownMoods[m]), nil }
func (m careless) MarshalText() ([]byte, error) { return []byte(fewerMoods[m]), nil }
func (m printed) MarshalText() ([]byte, error)  { return []byte(grownMoods[m]), nil }
func (listed) Choices() []string                { return grownMoods }
func (spelt) Choices() []string                 { return fewerMoods }

func (m *grown) UnmarshalText(text []byte) error {
	return parseWord(m, string(bytes.ReplaceAll(text, []byte("flee"), []byte("run"))), grownMoods)
}

func (m *careless) UnmarshalText(text []byte) error {
	*m = careless(max(slices.Index(fewerMoods, string(text)), 0))
	return nil
}

func TestEnumsGoByWord(t *testing.T) {
	const calm, combat, flee = mood(0), mood(1), mood(2)
	carries(t, combat, grown(3))
	carries(t, calm, grown(1))
	carries(t, flee, grown(4))
	carries(t, flee, careless(0))
	carries(t, combat, careless(0), `btsave.careless has no word "combat", so it is reset`)
	carries(t, combat, printed(3))
	carries(t, combat, listed(3))
	carries(t, listed(3), combat)
	carries(t, flee, spelt("flee"))
	carries(t, combat, spelt(""), `btsave.spelt has no word "combat", so it is reset`)
	carries(t, combat, "combat")
	carries(t, "combat", combat)
	carries(t, combat, 1)
	carries(t, mood(-1), mood(-1))
	carries(t, 9, mood(9), "9 is kept, though btsave.mood has no word for it")

	type plan[T any] struct {
		Now   T
		Later [2]T
	}
	carries(t, plan[mood]{}, plan[grown]{1, [2]grown{1, 1}})
	carries(t, []mood{flee, combat, calm}, []careless{0, 1}, `element 1: btsave.careless has no word "combat", so it is left out`)
	carries(t, map[mood]mood{calm: combat}, map[grown]grown{1: 3})
}

// withoutForms gives a save as the first release wrote it, with only the names of its keys' types.
func withoutForms(t *testing.T, data []byte) []byte {
	f, err := unseal(data)
	require.NoError(t, err)
	f.Forms = nil
	for _, shape := range f.Shapes {
		for i := range shape.Keys {
			shape.Keys[i].Form = 0
		}
	}
	return seal(must(toCBOR.Marshal(f)))
}

func carriesWithoutForms[Old, New any](t *testing.T, value Old, want New, lost int) {
	t.Helper()
	before, after := bt.NewSchema(), bt.NewSchema()
	old, fresh := bt.NewKey[Old](before, "Skill"), bt.NewKey[New](after, "Skill")
	g := newGame(0)
	old.Set(g.Attach(g.World().Entry(g.entities[0]), bt.MustCompile(before, nodes.Idle())), value)
	o := g.options()
	o.Trees = []*bt.Tree{bt.MustCompile(after, nodes.Idle())}
	losses, err := Loader{Options: o}.Load(g.System, withoutForms(t, saved(t, g)))
	require.NoError(t, err)
	assert.Equal(t, want, fresh.Get(g.agent(0)))
	assert.Len(t, losses, lost)
}

func TestSavesWithoutFormsCarryWhatTheyCanTell(t *testing.T) {
	type rank struct{ Level int }
	type grade struct{ Level float64 }
	type id uint64
	carriesWithoutForms(t, rank{7}, grade{7}, 0)
	carriesWithoutForms(t, []rank{{7}}, []grade{{7}}, 0)
	carriesWithoutForms(t, 2, 2.0, 0)
	carriesWithoutForms(t, rank{7}, struct{ X int }{}, 1)
	carriesWithoutForms(t, time.Second, 0, 1)
	carriesWithoutForms(t, id(1), donburi.Null, 1)
	carriesWithoutForms(t, nodes.Mailbox[int]{}.With(1), nodes.Mailbox[donburi.Entity]{}, 1)
	carriesWithoutForms(t, mood(1), grown(1), 0)
	carriesWithoutForms(t, mood(2), careless(2), 1)
}
