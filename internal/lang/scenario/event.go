package scenario

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/nodes"
)

// self is the agent, where a scenario names an entity to move.
const self = "self"

// event is what happens just before an update, or at its cue within that.
type event struct {
	set, send []catalogue.Write
	moves     []move
	finishes  []finish
	passes    map[string]bool
	remove    []donburi.Entity
	step      *time.Duration // of this update alone
	order     func(bt.Agent)
	switches  []branchSwitch

	cue    cue
	origin bt.Origin
}

type move struct {
	entity donburi.Entity // null for the agent
	to     dmath.Vec2
}

type finish struct {
	stub   *document.Node
	result bt.Result
}

func (r *reader) readEvents(list []*document.Node) {
	r.events = map[int][]event{}
	events, fields := make([]event, len(list)), make([]map[string]*document.Node, len(list))
	for i, n := range list {
		fields[i] = r.report.Fields(n, "an event", "update", "set", "send", "move", "remove", "finish", "passes", "step", "after", "times", "agent", "enable")
		events[i].origin = n.Origin()
		events[i].set, _ = r.scope.Writes(fields[i]["set"], "set")
		events[i].send = r.readMessages(fields[i]["send"])
	}
	// Only now is every entity known that any event gives to a key.
	for i, e := range events {
		at := fields[i]["update"]
		update := r.readUpdate(list[i], at, "event", "before")
		if update > r.updates {
			r.report.Warn(at, fmt.Sprintf("the event is never made, since the run has %d updates", r.updates), "raise `updates`, or remove the event")
		}
		e.moves, e.finishes = r.readMoves(fields[i]["move"]), r.readFinishes(fields[i]["finish"])
		e.passes = r.readVerdicts(fields[i]["passes"])
		for _, n := range fields[i]["remove"].AsList() {
			e.remove = append(e.remove, r.knownEntity(n))
		}
		if n := fields[i]["step"]; n != nil {
			e.step = new(r.readStep(n))
		}
		r.readDirections(&e, fields[i])
		r.events[update] = append(r.events[update], e)
	}
}

func (r *reader) readMessages(n *document.Node) (messages []catalogue.Write) {
	for _, entry := range r.report.Entries(n, "send") {
		key := r.scope.Key(entry.Key)
		if key == nil {
			continue
		}
		switch payload, isMessage := r.scope.TypeOf(key).Payload(); {
		case !isMessage:
			r.report.Add(entry.Key, fmt.Sprintf("the key %s is not a message", entry.Key), "use `set`, or give the key the type message")
		case payload.Go.Size() == 0:
			r.warnOfPayload(entry)
			messages = append(messages, catalogue.Write{Key: key, Value: payload.Zero()})
		default:
			value, _ := r.scope.Constant(entry.Value, payload, "the message "+entry.Key.String())
			messages = append(messages, catalogue.Write{Key: key, Value: value})
		}
	}
	return messages
}

// warnOfPayload looks at what is sent as a message that carries nothing.
func (r *reader) warnOfPayload(message document.Field) {
	n := message.Value
	if saysNothing := n.Is("true") || len(n.Text)+len(n.Items)+len(n.Fields) == 0; !saysNothing {
		r.report.Warn(n, fmt.Sprintf("the payload is dropped, since the message %s carries nothing", message.Key),
			"leave it out, or give the key a type such as message<int>")
	}
}

func (r *reader) readMoves(n *document.Node) (moves []move) {
	for _, entry := range r.report.Entries(n, "move") {
		m := move{to: r.readPoint(entry.Value, "the place of "+entry.Key.String())}
		if entry.Key.Text != self {
			m.entity = r.knownEntity(entry.Key)
		}
		moves = append(moves, m)
	}
	return moves
}

func (r *reader) readFinishes(n *document.Node) (finishes []finish) {
	results := []bt.Result{bt.Succeeded, bt.Failed}
	for _, entry := range r.report.Entries(n, "finish") {
		i, _ := r.report.Choice(entry.Value, "a Stub's result", "succeeded", "failed")
		finishes, r.finishesStubs = append(finishes, finish{entry.Key, results[i]}), true
	}
	return finishes
}

func (r *reader) readVerdicts(n *document.Node) map[string]bool {
	verdicts := map[string]bool{}
	for _, entry := range r.report.Entries(n, "passes") {
		if !slices.Contains(r.conditions, entry.Key.Text) {
			r.report.AddUnknown(entry.Key, entry.Key.Text, "no condition of the game's has the type or name "+entry.Key.String(), slices.Values(r.conditions), "remove it")
		}
		verdicts[entry.Key.Text], _ = r.report.Bool(entry.Value, "passes")
	}
	return verdicts
}

func (r *reader) knownEntity(n *document.Node) donburi.Entity {
	entity, known := r.cast.byName[n.Text]
	if !known {
		r.report.AddUnknown(n, n.Text, "no key is ever given the entity "+n.String(), maps.Keys(r.cast.byName), "set a key to it first, or add it to `entities`")
	}
	return entity
}

// give makes the event's writes and sends its messages.
func (e event) give(a bt.Agent) {
	catalogue.Apply(a, e.set)
	for _, message := range e.send {
		seam.Of[nodes.MessageLimits]().SendAny(a, message.Key, message.Value)
	}
}
