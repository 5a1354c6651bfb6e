package nodes_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func tagged(name string, d time.Duration, options ...nodes.TagCooldownOptions) bt.Node {
	return work(name, 1).With(nodes.TagCooldown(Tag, d, options...).Aborts(bt.LowerPriority))
}

func TestBranchesShareATag(t *testing.T) {
	r := newRig(t, bt.Selector("").Of(tagged("A", steps(5)), tagged("B", steps(5)), nodes.Idle()))
	r.run(2).expectAsleep()
	r.run(3).expect("1 A", "2 A succeeded", "7 A")
}

func TestGameCodeReadsSetsAndResetsATag(t *testing.T) {
	r := newRig(t, orIdle(tagged("A", 0)))
	nodes.StartTimer(r.agent, Tag, time.Minute)
	r.run(10).expect()
	assert.InDelta(t, 59*time.Second, nodes.TimeLeft(r.agent, Tag), 20)
	Tag.Clear(r.agent)
	r.run(2).expect("11 A", "12 A succeeded", "12 A")
	assert.Zero(t, nodes.TimeLeft(r.agent, Tag))
}

func TestTagsAreSetOrExtended(t *testing.T) {
	for extend, want := range map[bool]time.Duration{false: time.Second, true: 6 * time.Second} {
		options := nodes.TagCooldownOptions{Extend: extend}
		for _, second := range []bt.Node{
			nodes.SetTagCooldown(Tag, time.Second, options),
			pass("").With(nodes.SetTagCooldownOnExit(Tag, time.Second, options)),
		} {
			r := newRig(t, once(bt.Sequence("").Of(nodes.SetTagCooldown(Tag, 5*time.Second), second))).run(1)
			assert.Equal(t, want, nodes.TimeLeft(r.agent, Tag))
		}
	}
}

func TestAnAbortStartsATag(t *testing.T) {
	for want, startsOn := range map[time.Duration][]bt.Result{time.Second: nil, 0: {bt.Succeeded}} {
		r := newRig(t, guarded(orIdle(tagged("A", time.Second, nodes.TagCooldownOptions{StartsOn: startsOn}))))
		Go.Set(r.run(1).agent, false)
		assert.Equal(t, want, nodes.TimeLeft(r.run(1).agent, Tag))
	}
}

func TestATagStopsWithItsAgent(t *testing.T) {
	r := newRig(t, nodes.Idle())
	nodes.StartTimer(r.agent, Tag, time.Second)
	r.agent.Pause()
	assert.Equal(t, time.Second, nodes.TimeLeft(r.run(20).agent, Tag))
}

func TestASquadSharesATagWhateverItsMembersClocks(t *testing.T) {
	shared := bt.NewSchema()
	bt.NewKey[nodes.Timer](shared, "Tag")
	r := newRig(t, orIdle(tagged("A", steps(5))))
	r.agent.Pause()
	r.run(100).agent.Resume()
	squad, late := r.system.NewSquad(r.world.Entry(r.world.Create(bodyTag)), shared), r.spawn("late.")
	late.Pause()
	r.agent.JoinSquad(squad)
	late.JoinSquad(squad)
	r.run(2).agent.Pause()
	late.Resume()
	r.run(5).expect("101 A", "102 A succeeded", "107 late.A")
}

func TestASquadsTagIsSharedUnderAnotherName(t *testing.T) {
	shared, own := bt.NewSchema(), bt.NewSchema()
	bt.NewKey[nodes.Timer](shared, "Tag")
	alias := bt.NewKey[nodes.Timer](own, "Alias")
	r := newRig(t, once(bt.Call(bt.MustCompile(own, nodes.SetTagCooldown(alias, time.Second))).Map(alias, Tag)))
	squad := r.system.NewSquad(r.world.Entry(r.world.Create(bodyTag)), shared)
	assert.False(t, Tag.IsShared(r.agent))
	r.agent.JoinSquad(squad)
	assert.True(t, Tag.IsShared(r.agent))
	r.agent.Pause()
	r.run(50).agent.Resume()
	r.run(1).agent.Pause()
	assert.Equal(t, time.Second, nodes.TimeLeft(squad, Tag))
	assert.InDelta(t, steps(6), nodes.TimeLeft(r.run(4).agent, Tag), 10)
}

func TestASquadsTagRunsOutInTurnsTakenByHand(t *testing.T) {
	for _, reload := range []bool{false, true} {
		shared := bt.NewSchema()
		bt.NewKey[nodes.Timer](shared, "Tag")
		r := newRig(t, orIdle(pass("A").With(nodes.TagCooldown(Tag, 3*time.Second).Aborts(bt.LowerPriority))))
		squad := r.system.NewSquad(r.world.Entry(r.world.Create(bodyTag)), shared)
		members := []bt.Agent{r.agent, r.spawn("b.")}
		for _, member := range members {
			member.JoinSquad(squad)
		}
		for r.update = 1; r.update <= 8; r.update++ {
			if r.update == 3 { // with a clock far behind the others'
				members = append(members, r.spawn("late."))
				members[2].JoinSquad(squad)
			}
			for _, member := range members {
				member.TakeTurn(time.Second)
			}
			if o := (btsave.Options{Trees: []*bt.Tree{r.tree}, SameEntities: true}); reload {
				data, err := btsave.Save(r.system, o)
				require.NoError(t, err)
				require.NoError(t, btsave.Load(r.system, data, o))
			}
		}
		r.expect("1 A", "1 A succeeded", "4 b.A", "4 b.A succeeded", "7 b.A", "7 b.A succeeded")
		assert.InDelta(t, 8*time.Second, squad.Now(), 100)
		assert.Zero(t, r.system.Now())
	}
}
