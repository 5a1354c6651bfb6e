package nodes

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/internal/tokens"
)

// group reads the keys. The size is 0, and the ID zero, if the entity is missing.
func (t *token) group(c *bt.Context) (id tokens.ID, size int) {
	id.Name = t.Group.Get(c)
	if t.Entity != nil {
		id.Entity = *t.Entity.Peek(c).(*donburi.Entity)
		if id.Entity == donburi.Null {
			return tokens.ID{}, 0
		}
	}
	return id, t.Size.Get(c)
}

func (t *token) ask(c *bt.Context, m *tokens.Memory) tokens.Answer {
	id, size := t.group(c)
	return tokens.Ask(c.Agent(), m, id, size)
}

func (t *token) Check(c *bt.Context, m *tokens.Memory) bool {
	id, size := t.group(c)
	if m.Holds {
		return id == m.Group && (t.Entity == nil || id.Entity != donburi.Null)
	}
	var answer tokens.Answer
	switch {
	case c.Place().Negated():
		answer = t.ask(c, m)
		if m.Watch(c, id, size) {
			c.WakeAt(c.Now())
		}
	default:
		answer = m.Look(c, id, size)
		if answer == tokens.Available && m.Spot.Listening {
			m.Watch(c, id, size)
		}
	}
	if answer == tokens.Reserved {
		c.WakeAt(c.Now())
	}
	watchRestOfGate(c, answer != tokens.Available)
	return answer == tokens.Available
}

// watchRestOfGate asks for a look when the gate's other conditions may change, since they decide whether
// the agent stands in line. The engine stops at the first that fails, and would not notice.
func watchRestOfGate(c *bt.Context, failing bool) {
	own := c.Place()
	if own.AbortMode()&bt.LowerPriority == 0 || c.Entered() {
		return
	}
	for _, d := range own.Node().Decorators() {
		switch {
		case d == own || d.AbortMode()&bt.LowerPriority == 0:
		case d.Type() == own.Type():
			c.WakeAt(c.Now()) // it waits in one line at a time, and hears nothing from the other
			return
		case failing && d.Index() > own.Index() && !c.Agent().Passes(d):
			return
		}
	}
}

func (t *token) Enter(c *bt.Context, m *tokens.Memory) {
	id, size := t.group(c)
	switch {
	case c.Place().Negated(): // it runs because there is no token to take
		m.Follow(c, id)
		m.Watch(c, id, size)
	case !m.Take(c, id, size):
		tokens.Evict(c, m)
	}
}

func (*token) Exit(c *bt.Context, m *tokens.Memory, _ bt.Result) { m.Release(c) }

func (t *token) Refused(c *bt.Context, m *tokens.Memory) {
	if !t.joinLine(c, m) {
		return
	}
	if !m.Spot.Listening {
		m.Spot.KeepFor(c, t.Patience.Get(c))
	}
	m.Sync(c)
	if id, size := t.group(c); m.Look(c, id, size) == tokens.Reserved {
		m.Overtake(c, t.Patience.Get(c))
	}
}

func (t *token) StartListening(c *bt.Context, m *tokens.Memory) {
	id, size := t.group(c)
	if t.ask(c, m) == tokens.Available || !t.joinLine(c, m) {
		m.Follow(c, id)
		m.LeaveLine()
	}
	m.Spot.Listening = true
	m.Sync(c)
	m.Watch(c, id, size)
}

// joinLine takes a ticket, or keeps the old one, if only the token stands in the way.
func (t *token) joinLine(c *bt.Context, m *tokens.Memory) bool {
	id, size := t.group(c)
	m.Follow(c, id)
	isNamed := t.Entity == nil || id.Entity != donburi.Null
	if !isNamed || c.Place().Negated() || !tokens.OthersPass(c.Agent(), c.Place()) {
		return false
	}
	m.JoinLine(c, size)
	return true
}

func (t *token) StopListening(c *bt.Context, m *tokens.Memory) {
	if m.Spot.Ticket != 0 {
		grace := retryGrace
		if t.ask(c, m) == tokens.Available {
			grace = t.Patience.Get(c) // its jump may have to wait for a latent abort
		}
		m.Spot.KeepFor(c, grace)
	}
	m.Spot.Listening = false
	m.Sync(c)
}

func (t *token) KeyChanged(c *bt.Context, m *tokens.Memory, _ bt.AnyKey) {
	if m.Spot.Listening || c.Place().Negated() {
		id, _ := t.group(c)
		m.Follow(c, id)
	}
}

func (*token) Abandoned(c *bt.Context, m *tokens.Memory) { m.Abandon(c) }

func (t *token) Restored(c *bt.Context, m *tokens.Memory) {
	id, size := t.group(c)
	if m.Size == 0 && (m.Holds || m.Spot.Ticket != 0) { // the first saves lack it
		m.Size = int64(cmp.Or(t.Size.Get(c), -1))
	}
	hasLostItsEntity := t.Entity != nil && !c.World().Valid(m.Group.Entity)
	if hasLostItsEntity && (m.Holds || m.Spot.Ticket != 0) {
		m.RestoreLost(c)
		return
	}
	resized := 0
	if t.Size.Key() == nil {
		resized = t.Size.Get(c)
	}
	m.Restore(c, resized)
	switch {
	case m.Spot.Listening || c.Place().Negated():
		m.Release(c)
		m.Watch(c, id, size)
	case !c.Entered():
		m.Release(c) // a load has dropped its branch
	case !m.Holds && m.Group != (tokens.ID{}): // one that an edit has just added has no group until its Enter hook
		tokens.Evict(c, m)
	}
}

func (t *token) Values(c *bt.Context, m *tokens.Memory, v bt.Verbosity) []string {
	id, _ := t.group(c)
	if m.Holds {
		id = m.Group
	}
	held, position := m.Standing(c, id)
	lines := []string{fmt.Sprintf("%d of %d taken", held, t.Size.Get(c))}
	switch {
	case m.Holds:
		lines = slices.Insert(lines, 0, "holding")
	case position > 0:
		lines = slices.Insert(lines, 0, fmt.Sprintf("number %d in line", position))
	}
	return withDetails(c, v, lines, t.Group.Key(), t.Entity)
}
