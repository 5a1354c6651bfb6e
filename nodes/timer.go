package nodes

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

// Timer is the value of a key that holds a cooldown, a tag; files call the type
// cooldown. Game code reads one with [TimeLeft], sets it with [StartTimer], and
// resets it with the key's Clear.
//
// An agent's own tag runs on its clock. A squad's tag runs on [bt.Squad.Now], and
// a member that has been paused or slowed may notice its end late.
type Timer struct {
	until, total time.Duration
	shared       bool
}

// String gives the length of the latest cooldown.
func (t Timer) String() string { return display.Seconds(t.total) }

// TimeLeft gives how much longer a tag is locked, or 0.
func TimeLeft(b bt.Board, tag bt.Key[Timer]) time.Duration {
	t := tag.Get(b)
	if t.total == 0 {
		return 0
	}
	return max(t.until-clockOf(b, tag, t.shared), 0)
}

// StartTimer locks a tag for a time from now, whatever was left.
func StartTimer(b bt.Board, tag bt.Key[Timer], d time.Duration) {
	if d <= 0 {
		tag.Clear(b)
		return
	}
	shared := tag.IsShared(b)
	tag.Set(b, Timer{until: saturatingAdd(clockOf(b, tag, shared), d), total: d, shared: shared})
}

func clockOf(b bt.Board, tag bt.Key[Timer], shared bool) time.Duration {
	var agent bt.Agent
	switch b := b.(type) {
	case bt.Squad:
		return b.Now()
	case *bt.Context:
		agent = b.Agent()
	case bt.Agent:
		agent = b
	}
	if !shared || !agent.Valid() {
		return agent.Now()
	}
	if squad, ok := tag.SharedBy(b); ok {
		return squad.Now()
	}
	if squad, ok := agent.Squad(); ok {
		return squad.Now()
	}
	return agent.System().Now() // a copy of the tag of a squad that it has left
}
