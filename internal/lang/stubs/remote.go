package stubs

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

// remote holds the handles by which a scenario finishes running Stubs.
type remote struct {
	on   bool
	runs []run
	// verdicts overrule the conditions of a name or a type.
	verdicts map[string]bool
}

type run struct {
	entity donburi.Entity
	place  *bt.Place
	handle bt.Handle
}

// Reset is called by a load, which ends all handles. The Stubs then take new ones.
func (r *remote) Reset() { r.runs = nil }

// AllowFinishing has a system's Stubs make ready for [Finish]. Call it before any starts.
func AllowFinishing(s *bt.System) { bt.Local[remote](s).on = true }

// Overrule has the conditions of a system's Stubs pass or fail as a map says, by name or else by type. The caller may go on changing the map.
func Overrule(s *bt.System, verdicts map[string]bool) { bt.Local[remote](s).verdicts = verdicts }

// Finish gives a result to an agent's running Stubs that have a name, a type or a path, and reports whether there were any.
func Finish(a bt.Agent, name string, result bt.Result) (found bool) {
	for _, r := range bt.Local[remote](a.System()).runs {
		if r.entity == a.Entity() && IsCalled(r.place, name) && r.handle.Finish(result) {
			found = true
		}
	}
	return found
}

// IsCalled reports whether a scenario may mean a node by a word.
func IsCalled(p *bt.Place, word string) bool {
	return p.Name() == word || p.Type() == word || p.Path() == word
}

// IsTask reports whether a place is a task's Stub, which is what [Finish] can reach.
func IsTask(p *bt.Place) bool {
	_, hasAfter := p.Property("after").(*time.Duration)
	return hasAfter && p.Property("end-turn") != nil
}

// Restored keeps a running Stub within reach of Finish.
func (s *stubTask) Restored(c *bt.Context) { offerHandle(c) }

func offerHandle(c *bt.Context) {
	r := bt.Local[remote](c.System())
	if !r.on {
		return
	}
	handle := c.Handle()
	r.runs = slices.DeleteFunc(r.runs, func(old run) bool { return old.handle == handle || !old.handle.Live() })
	r.runs = append(r.runs, run{c.Entity(), c.Place(), handle})
}
