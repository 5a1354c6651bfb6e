package manual

import (
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btsave"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

// These tests hold docs/turns.md to its word. No system here gets an Update, unless that is the point.

var (
	monsterKeys = bt.NewSchema()
	deeds       = bt.NewKey[int](monsterKeys, "Deeds")
	insult      = nodes.LimitMessages(monsterKeys, nodes.NewMessage[int](monsterKeys, "Insult"), nodes.MessageLimits{TTL: 2 * time.Second})
)

// acting gives a tree that counts a deed in each turn in which its decorators let it, and then rests.
func acting(t *testing.T, decorators, rest string) *bt.Tree {
	registry := treefile.NewRegistry()
	registry.AddSchema("monster", monsterKeys)
	trees, err := registry.Load(fstest.MapFS{"monster.yaml": {Data: []byte(`
extends: [monster]
trees:
  Monster:
    type: Sequence
    decorators: [` + decorators + `]
    children: [{type: Add, key: Deeds, amount: 1}, ` + rest + `]`)}})
	require.NoError(t, err)
	return trees.MustTree("Monster")
}

const (
	noRest  = "{type: FinishWithResult}"
	oneTurn = "{type: Wait, updates: 1}"
)

func spawn(s *bt.System, tree *bt.Tree) bt.Agent {
	entry := s.World().Entry(s.World().Create(bt.Brain))
	bt.Brain.SetValue(entry, bt.BrainData{Tree: tree})
	return bt.AgentOf(entry)
}

// play gives the monsters some rounds, and tells how many deeds each has done in all.
func play(rounds int, monsters ...bt.Agent) (done []int) {
	for range rounds {
		for _, monster := range monsters {
			monster.TakeTurn(time.Second)
		}
	}
	for _, monster := range monsters {
		done = append(done, deeds.Get(monster))
	}
	return done
}

func TestTheTimeScaleHastensCooldownsButNotTurns(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	cooling, counting := acting(t, "{type: Cooldown, time: 4s}", noRest), acting(t, "", "{type: Wait, updates: 4}")
	plain, hasted, hastedCounter := spawn(s, cooling), spawn(s, cooling), spawn(s, counting)
	hasted.SetTimeScale(2)
	hastedCounter.SetTimeScale(2)
	assert.Equal(t, []int{2, 4, 2}, play(8, plain, hasted, hastedCounter))
}

func TestATurnOfNoTimeCounts(t *testing.T) {
	monster := spawn(bt.New(donburi.NewWorld()), acting(t, "", oneTurn))
	monster.TakeTurn(0)
	monster.TakeTurn(0)
	assert.Equal(t, 2, deeds.Get(monster))
	assert.Zero(t, monster.Now())
}

func TestAMessageAgesOnItsHoldersClock(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	tree := acting(t, "{type: OnMessage, message: Insult}", oneTurn)
	insulted, other := spawn(s, tree), spawn(s, tree)
	for range 3 {
		nodes.Send(insulted, insult, 0)
	}
	play(10, other)
	assert.Equal(t, []int{1}, play(5, insulted), "one is taken in its first turn, and the rest are too old by its second")
}

func TestATokenIsHeldFromTurnToTurnAndThenHandedOn(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	tree := acting(t, "{type: Token, group: door, aborts: lower-priority}", "{type: Wait, updates: 2}")
	first, second := spawn(s, tree), spawn(s, tree)
	assert.Equal(t, []int{1, 0}, play(2, first, second))
	assert.Equal(t, []int{1, 1}, play(1, first, second))
}

func TestASaveBetweenTurnsKeepsTheCount(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	tree := acting(t, "", "{type: Wait, updates: 3}")
	monster := spawn(s, tree)
	play(2, monster)
	data, err := btsave.Save(s, btsave.Options{})
	require.NoError(t, err)
	entity := monster.Entity()
	play(5, monster)

	require.NoError(t, btsave.Load(s, data, btsave.Options{SameEntities: true, Trees: []*bt.Tree{tree}}))
	monster, _ = s.Agent(entity)
	assert.Equal(t, []int{1}, play(1, monster))
	assert.Equal(t, []int{2}, play(1, monster))
}

func TestAPausedAgentTakesOnlyTheTurnsThatItIsGiven(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	tree := acting(t, "", oneTurn)
	inTurns, inRealTime := spawn(s, tree), spawn(s, tree)
	inTurns.Pause()
	for range 5 {
		s.Update(time.Second)
	}
	assert.Equal(t, []int{2}, play(2, inTurns))
	assert.Equal(t, 5, deeds.Get(inRealTime))
}
