package model

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/fixture"
	"github.com/kinome/kinome/nodes"
)

func TestEdit(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	r.run(5)
	for name, text := range map[string]string{"Danger": "true", "Hits": "-7", "Speed": "0.1234567891", "Rest": "1m0.5s", "Motto": " é "} {
		require.NoError(t, r.Edit(name, text))
		assert.Equal(t, text, r.EditText(name))
		assert.Equal(t, "you", r.Writer(r.key(name).Write))
	}
	assert.Equal(t, 60500*time.Millisecond, fixture.Rest.Get(r.guard))
	r.run(1)
	assert.True(t, r.look("Flee").Running, "observers hear of an edit")
}

func TestBadEditsChangeNothing(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{})
	before := r.Frame().Keys
	for _, c := range [][3]string{
		{"Hits", "200", "Hits: 200 does not fit in int8"},
		{"Hits", "1.5", "Hits: type a whole number"},
		{"Rest", "3", "Rest: type a duration, like 1.5s"},
		{"Speed", "", "Speed: type a number, like 0.5"},
		{"Danger", "maybe", "Danger: type true or false"},
		{"Target", "1", "Target: only a bool, a number, a duration or a text can be typed here"},
		{"Lost", "1", "the agent no longer has a key Lost"},
	} {
		assert.EqualError(t, r.Edit(c[0], c[1]), c[2])
	}
	r.Refresh()
	assert.Equal(t, before, r.Frame().Keys)
}

func TestChangeBySquadMateNamesTheMate(t *testing.T) {
	r := newRig(t, fixture.Guard(), Options{Name: func(a bt.Agent) string { return map[string]string{"Lookout": "Goro"}[a.Tree().Name()] }})
	lookout := bt.MustCompile(fixture.Keys, bt.Sequence("Lookout").Of(nodes.Wait(fixture.Step), nodes.SetKey(fixture.Danger, true).Named("RaiseAlarm")))
	shared := bt.NewSchema()
	bt.NewKey[bool](shared, "Danger")
	world := r.game.World()
	squad, mate := r.game.NewSquad(world.Entry(world.Create(donburi.NewTag())), shared), r.game.Spawn(lookout)
	r.guard.JoinSquad(squad)
	mate.JoinSquad(squad)
	r.run(1)
	assert.Nil(t, r.key("Danger").Write)
	r.run(1)
	assert.Equal(t, "true", r.key("Danger").Value)
	assert.Equal(t, "RaiseAlarm of Goro", r.Writer(r.key("Danger").Write))
}

type box[T any] struct{ Item T }

func TestTypesAreNamedWithoutImportPaths(t *testing.T) {
	keys := bt.NewSchema()
	bt.NewKey[box[donburi.Entity]](keys, "Loot")
	r := newRig(t, bt.MustCompile(keys, nodes.Idle()), Options{})
	assert.Equal(t, "model.box[storage.Entity]", r.key("Loot").Type)
}

func TestAnEnumTakesOnlyItsWords(t *testing.T) {
	keys := bt.NewSchema()
	mood := bt.NewKey[temper](keys, "Mood", "calm")
	r := newRig(t, bt.MustCompile(keys, nodes.Idle()), Options{})
	assert.EqualError(t, r.Edit("Mood", "sad"), "Mood: type one of angry, calm")
	require.NoError(t, r.Edit("Mood", "angry"))
	assert.Equal(t, temper("angry"), mood.Get(r.guard))
}

type temper string

func (temper) Choices() []string { return []string{"calm", "angry"} }
