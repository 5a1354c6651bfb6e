package btsystem_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

func TestResetKeysGivesDefaultsAndConstantsBack(t *testing.T) {
	s, v := bt.New(donburi.NewWorld()), tunedTo(2)
	a, other := spawn(s, v.Tree), spawn(s, v.Tree)
	for _, key := range a.Keys() {
		key.Clear(a)
	}
	s.Update(step)
	assert.False(t, a.State(v.Find("High")).Entered)

	a.ResetKeys()
	s.Update(step)
	assert.Equal(t, []int{2, 2, 2, 2, 2}, numbersOf(a))
	assert.True(t, a.State(v.Find("High")).Entered, "its observer has heard")

	v.route.Get(a)[0] = 9
	other.ResetKeys()
	assert.Equal(t, []int{2}, v.route.Get(other), "no list is shared with the default")
	s.Update(step)
	assert.Zero(t, s.Stats().Awake, "resetting what holds its default is no change")
	a.Detach()
	assert.NotPanics(t, a.ResetKeys)
}

func TestResetKeysLeavesASquadsValuesToTheSquad(t *testing.T) {
	s, v := bt.New(donburi.NewWorld()), tunedTo(2)
	a := spawn(s, v.Tree)
	v.common.Set(a, 5)
	squad := s.NewSquad(a.Entry(), v.shared)
	a.JoinSquad(squad)
	v.common.Set(a, 7)
	a.ResetKeys()
	assert.Equal(t, 7, v.common.Get(a))
	a.LeaveSquad()
	assert.Equal(t, 2, v.common.Get(a))
	squad.ResetKeys()
	assert.Equal(t, 2, v.common.Get(squad))
}
