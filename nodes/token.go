package nodes

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes/internal/tokens"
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
// paused, or whose node could not run anyway, is passed over, and so is one that
// gets no [bt.Agent.TakeTurn] for as long as the patience of those behind it.
//
// A constant size of 0 does not compile. A size of 0 in a key, or no entity in
// the group's key, refuses the node. If the group's key changes while the node
// runs, the agent keeps the old token; with [bt.Self] the node is aborted. If a
// load or an edit leaves more holders than the size, the surplus is aborted before
// the next turn.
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

// TokenIsFree reports whether an agent could take a token of a group now. The group is
// a name, an entity, or an entity and a purpose: give "" or [donburi.Null] for what it lacks.
func TokenIsFree(agent bt.Agent, name string, entity donburi.Entity, size int) bool {
	return agent.Valid() && tokens.Ask(agent, nil, tokens.ID{Name: name, Entity: entity}, size) == tokens.Available
}

// GiveUpTokens aborts the branches in which an agent holds a token, without waiting for latent aborts. It is
// for an agent that is paused, or gets no more turns: each branch is tried again in its next. From one
// of the agent's own hooks it panics.
func GiveUpTokens(agent bt.Agent) {
	for agent.Valid() && tokens.HeldBy(agent) != nil {
		agent.RestartBranch(tokens.HeldBy(agent))
	}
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
