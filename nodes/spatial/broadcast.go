package spatial

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/nodes"
)

// SendWithin puts a message in the mailbox of every agent within a radius of a point, as
// [nodes.SendToAll] does. It is for the game's own code, and looks at each agent's present position.
func SendWithin[T any](space Space, s *bt.System, centre dmath.Vec2, radius float64, message bt.Key[nodes.Mailbox[T]], payload T) (mailboxes int) {
	hearers := takeAudience(s)
	defer hearers.putBack(s)
	for agent := range s.Agents() {
		at, ok := space.Position(s.World().Entry(agent.Entity()))
		if ok && within(distance(at, centre), radius) {
			hearers.agents = append(hearers.agents, agent)
		}
	}
	return nodes.SendToAll(hearers.agents, message, payload)
}

// audience is a system's list for gathering a message's recipients in.
type audience struct{ agents []bt.Agent }

// Reset keeps the list across a rollback, which would otherwise allocate it again.
func (*audience) Reset() {}

// takeAudience leaves none behind, in case a tracer sends a message while this one is delivered.
func takeAudience(s *bt.System) audience {
	spare := bt.Local[audience](s)
	taken := audience{spare.agents[:0]}
	spare.agents = nil
	return taken
}

func (a *audience) putBack(s *bt.System) { *bt.Local[audience](s) = *a }

// BroadcastOptions describe a [Space.Broadcast].
type BroadcastOptions struct {
	// Message is the kind of message.
	Message bt.AnyKey `key:"written" help:"The kind of message."`
	// Value is the payload. Nil means the zero value.
	Value bt.AnyValue `bt:",optional" help:"The payload. Absent: the zero value."`
	// Radius is how far the message carries.
	Radius bt.Value[float64] `min:"0" help:"How far the message carries."`
	// Around is the point or entity that it spreads from. Nil means the agent.
	Around bt.AnyValue `bt:",optional" accepts:"entity,Vec2" help:"Where it spreads from. Absent: the agent."`
	// InSight leaves out the agents that have no line of sight to there.
	InSight bool `help:"Leave out the agents that have no line of sight to there."`
	// With lists components and tags that a hearer must have.
	With []donburi.IComponentType `help:"Components and tags that a hearer must have."`
	// Without lists those that a hearer must not have.
	Without []donburi.IComponentType `help:"Components and tags that a hearer must not have."`
	// Where is a test of a hearer, made with [bt.ComputedFor] over its entity. The zero Value takes any.
	Where bt.Value[bool] `it:"entity" help:"A test that a hearer must pass, as it."`

	space Space
	group group
	send  func(c *bt.Context, to []bt.Agent) int
}

// Broadcast is a task that sends a message to every other agent within a radius: a shout, a footstep,
// a blast. It succeeds even if nobody hears, and fails only if its centre is gone. It finds them in
// a shared index, as [Space.FindNearest] does.
func (s Space) Broadcast(o BroadcastOptions) bt.Node {
	o.space, o.Where = s, cmp.Or(o.Where, anyCandidate)
	return bt.NewTask(broadcast(o))
}

type broadcast BroadcastOptions

func (broadcast) Name() string { return "Broadcast" }
func (broadcast) Icon() string { return "mail" }

func (b *broadcast) Compile(*bt.Compiler) (err error) {
	if isZero(b.Radius) {
		return errors.New("the message would reach nobody; give a radius")
	}
	b.send, err = seam.Of[nodes.MessageLimits]().Sender(b.Message, b.Value)
	b.group = group{among: &agentFilter, spread: true}
	return cmp.Or(err, b.group.narrow(b.With, b.Without))
}

func (b *broadcast) Describe() string {
	return fmt.Sprintf("%v to all within %v%s", b.Message, b.Radius, describeFrom(b.Around)) + describeFilter(b.With, b.Without, b.Where)
}

func (b *broadcast) Values(c *bt.Context, _ bt.Verbosity) []string {
	centre, ok := b.space.locate(c, b.Around)
	if !ok {
		return b.space.noPosition(c)
	}
	count := 0
	for e := range b.group.members(c.World()) {
		at, ok := b.space.Position(c.World().Entry(e))
		if ok && within(distance(at, centre), b.Radius.Get(c)) && b.reaches(c, centre, e) {
			count++
		}
	}
	return []string{fmt.Sprintf("agents in reach: %d", count)}
}

func (b *broadcast) Execute(c *bt.Context) bt.Result {
	centre, ok := b.space.locate(c, b.Around)
	if !ok {
		return bt.Failed
	}
	s, radius := c.System(), b.Radius.Get(c)
	if !(radius >= 0) {
		return bt.Succeeded
	}
	hearers := takeAudience(s)
	defer hearers.putBack(s)
	b.group.index(s, b.space).Within(centre, radius+slack, func(e donburi.Entity) {
		if agent, ok := s.Agent(e); ok && b.reaches(c, centre, e) {
			hearers.agents = append(hearers.agents, agent)
		}
	})
	b.send(c, hearers.agents)
	return bt.Succeeded
}

// reaches tests all but the distance. The entity must be alive.
func (b *broadcast) reaches(c *bt.Context, centre dmath.Vec2, e donburi.Entity) bool {
	if e == c.Entity() || !bt.GetFor(c, b.Where, e) {
		return false
	}
	if !b.InSight {
		return true
	}
	entry := c.World().Entry(e)
	at, ok := b.space.Position(entry)
	return ok && b.space.sees(entry, at, centre)
}
