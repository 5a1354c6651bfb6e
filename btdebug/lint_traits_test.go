package btdebug_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// stated is a game's task that states its traits.
type stated struct{ traits bt.Traits }

func (stated) Execute(*bt.Context) bt.Result { return bt.InProgress }
func (s stated) Traits() bt.Traits           { return s.traits }

// impostor has a built-in's name and icon, and a Traits method that is no hook.
type impostor struct{}

func (impostor) Execute(*bt.Context) bt.Result { return bt.Failed }
func (impostor) Name() string                  { return "Wait" }
func (impostor) Icon() string                  { return "clock" }
func (impostor) Traits() []string              { return []string{"brave"} }

// between observes one of the two keys that it reads.
type between struct{ Low, High bt.Key[int] }

func (b between) Check(c *bt.Context) bool { return b.Low.Get(c) < b.High.Get(c) }
func (b between) Observes() []bt.AnyKey    { return []bt.AnyKey{b.Low} }

// placed leaves out the warnings of unused keys.
func placed(trees ...*bt.Tree) (lines []string) {
	for _, p := range btdebug.Lint(trees...) {
		if p.Path != "" {
			lines = append(lines, p.Path+": "+p.Cause)
		}
	}
	return lines
}

func warnsOnce(t *testing.T, want string, trees ...*bt.Tree) {
	t.Helper()
	lines := placed(trees...)
	require.Len(t, lines, 1)
	assert.Contains(t, lines[0], want)
}

func TestLintGoesByTraitsAndNotByNames(t *testing.T) {
	before := func(first any) *bt.Tree { return bt.MustCompile(keys, root(bt.NewTask(first).Named("A"), game("B"))) }
	warnsOnce(t, "never fails", before(stated{bt.Traits{Always: bt.Succeeded}}))
	warnsOnce(t, "never ends", before(stated{bt.Traits{Ends: bt.EndsNever}}))
	assert.Empty(t, placed(before(stated{})))
	assert.Empty(t, placed(before(impostor{})))

	uses := stated{bt.Traits{Reads: []bt.AnyKey{danger, target, near}, Writes: []bt.AnyKey{job}, Complete: true}}
	problems := btdebug.Lint(bt.MustCompile(keys, bt.NewTask(uses)))
	require.Len(t, problems, 1)
	assert.Equal(t, `no node uses the key "Health"`, problems[0].Cause)
}

func TestLintWarnsOfObserversThatHearNothing(t *testing.T) {
	schema := bt.NewSchema()
	low, high := bt.NewKey[int](schema, "Low"), bt.NewKey[int](schema, "High")
	on := func(list ...bt.Attachment) *bt.Tree { return bt.MustCompile(schema, idle("A").With(list...)) }
	partly := bt.NewDecorator(between{low, high})

	warnsOnce(t, "it reads High, which it does not observe", on(partly.Aborts(bt.Self)))
	assert.Empty(t, placed(on(partly)))
	assert.Empty(t, placed(on(partly.Aborts(bt.Self), nodes.IsSet(high).Aborts(bt.Self))))

	warnsOnce(t, "has no abort mode", on(nodes.IsSet(low).OnValueChange()))
	assert.Empty(t, placed(on(nodes.IsSet(low).OnValueChange().Aborts(bt.Self))))
}

func TestLintWarnsOfAPayloadThatIsTestedTooEarly(t *testing.T) {
	schema := bt.NewSchema()
	hit, damage := nodes.NewMessage[int](schema, "Hit"), bt.NewKey[int](schema, "Damage")
	take, heavy := nodes.OnMessage(hit, damage), nodes.Compare(damage, ">", 5).Aborts(bt.LowerPriority)
	tree := func(n bt.Node) *bt.Tree { return bt.MustCompile(schema, root(n, wait("Roam"))) }

	warnsOnce(t, "does not restart it", tree(wait("Stagger").With(take.OnValueChange())))
	assert.Empty(t, placed(tree(wait("Stagger").With(nodes.OnMessageWith(hit, nodes.OnMessageOptions{Restart: true})))))

	const early = "it tests Damage before OnMessage has written it"
	warnsOnce(t, early, tree(wait("Stagger").With(take, heavy)))
	warnsOnce(t, early, tree(bt.Selector("React").With(take).Of(wait("Stagger").With(heavy))))
	assert.Empty(t, placed(tree(bt.Selector("React").With(take).Of(wait("Stagger").With(heavy), wait("Flinch")))))
	assert.Empty(t, placed(tree(bt.Sequence("React").With(take).Of(nodes.Check(heavy.Aborts(bt.None)), wait("Stagger")))))
	assert.Empty(t, placed(tree(wait("Work").With(take, nodes.IsSet(damage).Not().Aborts(bt.LowerPriority)))))
}

func TestLintWarnsOfAConstantThatIsUsedUp(t *testing.T) {
	inner := bt.NewSchema()
	shots := bt.NewKey[int](inner, "Shots")
	burst := bt.MustCompile(inner, bt.Sequence("Burst").Of(wait("Fire"), nodes.Add(shots, -1)))
	counted := bt.MustCompile(inner, wait("Fire").With(nodes.Loop(shots)))
	passedOn := bt.MustCompile(inner, bt.Sequence("Volley").Of(bt.Call(burst)))

	warnsOnce(t, "Burst: it maps Shots to a constant, but Add changes that key", bt.MustCompile(keys, bt.Call(burst).Map(shots, 2)))
	warnsOnce(t, "Volley: it maps Shots", bt.MustCompile(keys, bt.Call(passedOn).Map(shots, 2)))
	assert.Empty(t, placed(bt.MustCompile(keys, bt.Call(burst).Map(shots, health))))
	assert.Empty(t, placed(bt.MustCompile(keys, bt.Call(burst).Map(shots, 2).Fresh())))
	assert.Empty(t, placed(bt.MustCompile(keys, bt.Call(counted).Map(shots, 2))))
}

func TestLintWarnsOfARootGateThatListensNowhere(t *testing.T) {
	alarm := bt.MustCompile(keys, game("Shout").With(gate(danger)))
	slotted := bt.MustCompile(keys, root(bt.Dynamic(job), idle("Rest")))
	selected := bt.MustCompile(keys, root(bt.Call(alarm), idle("Rest")))
	byDefault := bt.NewSchema()

	warnsOnce(t, "in a slot a root has no gate", alarm, slotted)
	warnsOnce(t, "runs in a slot", alarm, selected, bt.MustCompile(byDefault, bt.Dynamic(bt.NewKey(byDefault, "Duty", alarm))))
	assert.Empty(t, placed(alarm))
	assert.Empty(t, placed(alarm, selected, slotted))
}
