package nodes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

// combo is aborted when Go is cleared, and resumed when it is set.
func combo(options nodes.ResumeOptions, blows ...bt.Node) bt.Node {
	return guarded(bt.Sequence("Combo").With(nodes.Resume(options)).Of(blows...))
}

// interrupt aborts the guarded branch, and forgets the trace so far.
func (r *rig) interrupt() *rig {
	Go.Set(r.agent, false)
	r.run(1).entries()
	return r
}

func (r *rig) goOn() []string {
	Go.Set(r.agent, true)
	return r.run(1).entries()
}

func (r *rig) reloadWith(keys *bt.Schema, root bt.Node) {
	fresh := bt.MustCompile(keys, root, bt.CompileOptions{Name: "Test"})
	r.system.Reload(r.tree, fresh)
	r.tree = fresh
}

func TestResumeAfterAnEdit(t *testing.T) {
	jab, hook, feint := pass("Jab"), stay("Hook"), pass("Feint")
	plain := nodes.ResumeOptions{}
	for name, c := range map[string]struct {
		edited bt.Node
		want   []string
	}{
		"a step is added before": {combo(plain, feint, jab, hook), []string{"Combo", "Hook"}},
		"the step is moved":      {combo(plain, hook, jab), []string{"Combo", "Hook"}},
		"the step is removed":    {combo(plain, jab, stay("Kick")), []string{"Combo", "Jab", "Kick"}},
		"the step is wrapped":    {combo(plain, jab, bt.Sequence("").Of(feint, hook)), []string{"Combo", "Jab", "Feint", "Hook"}},
		"the Resume is removed":  {guarded(bt.Sequence("Combo").Of(jab, hook)), []string{"Combo", "Jab", "Hook"}},
		"the Resume is changed":  {combo(nodes.ResumeOptions{ResetOn: Flag}, jab, hook), []string{"Combo", "Hook"}},
	} {
		r := newRig(t, combo(plain, jab, hook)).run(1).interrupt()
		r.reloadWith(schema, c.edited)
		assert.Equal(t, c.want, r.goOn(), name)
	}
}

func TestResumeExplainsItselfAndSleeps(t *testing.T) {
	r := newRig(t, combo(nodes.ResumeOptions{Within: bt.Const(steps(5)), ResetOn: Flag}, pass("Jab"), stay("Hook"))).run(1)
	why := func() string { return btdebug.Why(r.agent, r.tree.Find("Jab")) }
	assert.NotContains(t, why(), "Resume")
	r.interrupt().expectAsleep()
	assert.Contains(t, why(), "will go back to Hook, for another 0.3s")
	r.run(3)
	assert.Contains(t, why(), "will start afresh: aborted 0.5s ago")
	Flag.Set(r.agent, true)
	assert.Contains(t, why(), "will start afresh: Flag has changed")
}

// thrice is a game's own loop.
type thrice struct{}

func (thrice) Enter(c *bt.Context, rounds *int) {
	if !c.Resuming() {
		*rounds = 0
	}
}

func (thrice) Repeat(_ *bt.Context, rounds *int, _ bt.Result) bool {
	*rounds++
	return *rounds < 3
}

func TestAGamesOwnLoopAndCompositeResume(t *testing.T) {
	starts := 0
	backwards := bt.Choose("", func(_ *bt.Context, previous int, r bt.Result) (int, bt.Result) {
		if previous < 0 {
			starts++
			return 2, bt.InProgress
		}
		return previous - 1, bt.InProgress
	})
	r := newRig(t, combo(nodes.ResumeOptions{}, backwards.Of(stay("Last"), work("Loop", 1).With(bt.NewDecorator(thrice{})), pass("First"))))
	assert.Equal(t, []string{"Combo", "Loop"}, r.run(3).interrupt().goOn())
	assert.Equal(t, []string{"Last"}, r.run(1).entries())
	assert.Equal(t, 1, starts)
}

func TestAChangeThatRestartsABranchResetsItsResume(t *testing.T) {
	follows := nodes.Compare(Count, ">=", 0).Aborts(bt.Self).OnValueChange()
	r := newRig(t, bt.Sequence("").With(follows, nodes.Resume(nodes.ResumeOptions{ResetOn: Count})).Of(pass("Aim"), stay("Charge")))
	r.run(1).entries()
	Count.Set(r.agent, 1)
	assert.Equal(t, []string{"Aim", "Charge"}, r.run(1).entries())
}

func TestAUtilityChoiceStandsForAnIntervalAfterGoingBack(t *testing.T) {
	needs := nodes.UtilitySelector("", nodes.UtilityOptions{Interval: steps(2)}, bt.Const(1.0), bt.From(X))
	r := newRig(t, combo(nodes.ResumeOptions{}, needs.Of(stay("Work"), stay("Eat")))).run(1).interrupt()
	X.Set(r.agent, 2)
	assert.Equal(t, []string{"Combo", "Work"}, r.run(5).goOn())
	assert.Empty(t, r.run(1).entries())
	assert.Equal(t, []string{"Eat"}, r.run(1).entries())
}
