package nodes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

// TokenGroup names the agents that share tokens: by a name, or by the entity in a key.
type TokenGroup interface {
	string | bt.Key[string] | bt.Value[string] | bt.Key[donburi.Entity]
}

// TokenOptions adjust a [Token].
type TokenOptions struct {
	// Purpose tells apart several groups of one entity, such as those who
	// attack it and those who heal it. A group that has a name needs none.
	Purpose string
	// Patience is how long an agent keeps its place in line without its gate
	// listening. Zero for one second.
	Patience time.Duration

	_ [0]func() // not comparable, so that fields of any type can be added
}

const (
	defaultPatience = time.Second
	// retryGrace covers the gap in which a waiter's root is left and tried again.
	retryGrace = 100 * time.Millisecond
)

// Token is a condition that lets at most size agents of a group run its node at
// once. Entering takes a token, and leaving gives it back, also on an abort or
// the agent's removal. With the entity in a key as the group, it reserves that
// entity: a job, a cover spot, a target to attack.
//
// A refused agent joins a line, and the longest waiter goes next. With
// [bt.LowerPriority] it keeps its place while it runs later branches, and jumps
// in when its turn comes. Otherwise it keeps its place, and a free token is
// held for it, as long as it tries again within its patience. A waiter that is
// paused, or whose node could not run anyway, is passed over.
//
// A constant size of 0 does not compile. A size of 0 in a key, or no entity in
// the group's key, refuses the node. If the group's key changes while the node
// runs, the agent keeps the old token; with [bt.Self] the node is aborted.
func Token[G TokenGroup, N Int](group G, size N, options ...TokenOptions) bt.Decorator {
	o, _ := optional("TokenOptions", options)
	t := token{Size: valueOf[int](size), Patience: bt.Const(cmp.Or(o.Patience, defaultPatience))}
	if key, ok := any(group).(bt.Key[donburi.Entity]); ok {
		t.Entity, t.Group = key, bt.Const(o.Purpose)
	} else {
		t.Group = valueOf[string](group)
	}
	return bt.NewDecorator(t)
}

type token struct {
	Group    bt.Value[string]        `help:"The name of the group. With entity, it tells apart several groups of one entity."`
	Entity   bt.AnyKey               `bt:",optional" key:"observed" accepts:"entity" help:"The key that holds the entity to reserve."`
	Size     bt.Value[int]           `min:"1" help:"How many agents may run the node at once."`
	Patience bt.Value[time.Duration] `help:"How long an agent keeps its place in line without its gate listening."`
}

func (*token) Name() string            { return "Token" }
func (*token) Icon() string            { return "token" }
func (t *token) Observes() []bt.AnyKey { return []bt.AnyKey{t.Entity, t.Group.Key()} }

func (t *token) Describe() string {
	text := fmt.Sprintf("at most %v", t.Size)
	if !isZeroConstant(t.Group) {
		text += " of " + t.Group.String()
	}
	if t.Entity != nil {
		text += " for " + t.Entity.Name()
	}
	return text
}

func (t *token) Compile(*bt.Compiler) error {
	if t.Entity == nil && isZeroConstant(t.Group) {
		return errors.New("it has no group; give it a name, or a key that holds an entity")
	}
	return checkOptionalKey("entity", t.Entity)
}

// groupID reads the keys. It reports false if the entity is missing.
func (t *token) groupID(c *bt.Context) (groupID, bool) {
	id := groupID{Name: t.Group.Get(c)}
	if t.Entity != nil {
		id.Entity = *t.Entity.Peek(c).(*donburi.Entity)
	}
	return id, t.Entity == nil || id.Entity != donburi.Null
}

func (t *token) Check(c *bt.Context, m *tokenMemory) bool {
	id, ok := t.groupID(c)
	if m.Holds {
		return ok && id == m.Group
	}
	available, reserved := t.available(c, m)
	switch {
	case reserved:
		c.WakeAt(c.Now()) // nobody says so if the agent ahead loses interest
	case available:
		m.noteHope(c)
	case !c.Place().Negated():
		watchLaterConditions(c)
	}
	return available
}

// watchLaterConditions asks for a look when the rest of the gate may come to pass, so that the
// agent joins the line then. The engine stops at the token, and would not notice.
func watchLaterConditions(c *bt.Context) {
	agent, token := c.Agent(), c.Place()
	if token.AbortMode()&bt.LowerPriority == 0 {
		return
	}
	for _, d := range token.Node().Decorators() {
		if d.Index() <= token.Index() || d.AbortMode()&bt.LowerPriority == 0 || agent.Passes(d) {
			continue
		}
		if left, _ := agent.Timer(d); left > 0 {
			c.WakeAt(c.After(left))
		} else if !d.HasHook("Observes") {
			c.WakeAt(c.Now())
		}
		return
	}
}

// available reports whether the agent may take a token, or else whether one is
// free but kept for an agent ahead of it.
func (t *token) available(c *bt.Context, m *tokenMemory) (available, reserved bool) {
	id, ok := t.groupID(c)
	size := t.Size.Get(c)
	if !ok || size < 1 {
		return false, false
	}
	index := bt.Local[tokenIndex](c.System())
	group := index.groups[id]
	if group == nil || group.holders[c.Agent()] > 0 {
		return true, false
	}
	free := size - group.held()
	if free < 1 {
		return false, false
	}
	ticket := uint64(math.MaxUint64)
	if id == m.Group && m.Spot.kept(c.Now()) {
		ticket = m.Spot.Ticket
	}
	reserved = index.wantedBy(free, group, c.Agent(), ticket)
	return !reserved, reserved
}

func (t *token) Enter(c *bt.Context, m *tokenMemory) {
	if c.Place().Negated() {
		return // it runs because there is no token to take
	}
	m.release(c)
	t.followKeys(c, m)
	m.leaveLine(c)
	m.Holds = true
	t.index(c, m)
	m.group(c).wakeOpenGates()
}

func (*token) Exit(c *bt.Context, m *tokenMemory, _ bt.Result) { m.release(c) }

func (t *token) Refused(c *bt.Context, m *tokenMemory) {
	if t.joinLine(c, m) && !m.Spot.Listening {
		m.Spot.keepFor(c, t.Patience.Get(c))
	}
	t.index(c, m)
}

func (t *token) StartListening(c *bt.Context, m *tokenMemory) {
	if available, _ := t.available(c, m); available || !t.joinLine(c, m) {
		t.followKeys(c, m)
		m.leaveLine(c)
	}
	m.Spot.Listening = true
	t.index(c, m)
}

// joinLine takes a ticket, or keeps the old one, if only the token stands in the way.
func (t *token) joinLine(c *bt.Context, m *tokenMemory) bool {
	if named := t.followKeys(c, m); !named || c.Place().Negated() || !othersPass(c.Agent(), c.Place()) {
		return false
	}
	if !m.Spot.kept(c.Now()) {
		m.Spot.Ticket = m.group(c).nextTicket()
	}
	return true
}

func (t *token) StopListening(c *bt.Context, m *tokenMemory) {
	if m.Spot.Ticket != 0 {
		grace := retryGrace
		if available, _ := t.available(c, m); available {
			grace = t.Patience.Get(c) // its jump may have to wait for a latent abort
		}
		m.Spot.keepFor(c, grace)
	}
	m.Spot.Listening = false
	t.index(c, m)
}

func (t *token) KeyChanged(c *bt.Context, m *tokenMemory, _ bt.AnyKey) {
	if m.Spot.Listening {
		t.followKeys(c, m)
		t.index(c, m)
	}
}

func (t *token) Restored(c *bt.Context, m *tokenMemory) {
	if m.Holds || m.Spot.Listening || m.Spot.kept(c.Now()) {
		t.index(c, m)
		bt.Local[tokenIndex](c.System()).keepCalling(m.group(c))
	}
}

// followKeys moves the claim to the group that the keys now name, if any.
func (t *token) followKeys(c *bt.Context, m *tokenMemory) (named bool) {
	id, named := t.groupID(c)
	if id != m.Group {
		m.leaveLine(c)
		m.group(c).forget(claimantOf(c))
		m.Group = id
	}
	return named
}

func (t *token) Values(c *bt.Context, m *tokenMemory, v bt.Verbosity) []string {
	id, _ := t.groupID(c)
	if m.Holds {
		id = m.Group
	}
	var held, ahead int
	if group := bt.Local[tokenIndex](c.System()).groups[id]; group != nil {
		held, ahead = group.held(), group.ahead(m.Spot.Ticket)
	}
	lines := []string{fmt.Sprintf("%d of %d taken", held, t.Size.Get(c))}
	switch {
	case m.Holds:
		lines = slices.Insert(lines, 0, "holding")
	case id == m.Group && m.Spot.kept(c.Now()):
		lines = slices.Insert(lines, 0, fmt.Sprintf("number %d in line", ahead+1))
	}
	return withDetails(c, v, lines, t.Group.Key(), t.Entity)
}
