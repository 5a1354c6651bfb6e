package scenario

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/loader"
)

// With these, any tree file can be tried without a `run` section.
const (
	defaultStep    = 100 * time.Millisecond
	defaultUpdates = 10
)

// script is a file's `run` and `expect`.
type script struct {
	hasRun  bool
	tree    *bt.Tree
	step    time.Duration
	updates int
	seed    uint64
	events  map[int][]event // by update
	expect  *document.Node
}

type event struct {
	set, send []catalogue.Write
	remove    []donburi.Entity
}

func (s *script) read(result *loader.Result, from source) {
	report, run := result.Report, result.Section(from.path, "run")
	s.hasRun, s.expect = run != nil, result.Section(from.path, "expect")
	s.step, s.updates, s.events = defaultStep, defaultUpdates, map[int][]event{}
	for _, n := range s.expect.AsList() {
		report.Text(n, "expect")
	}
	fields := report.Fields(run, "run", "tree", "step", "updates", "seed", "events")
	if n := fields["step"]; n != nil {
		if s.step, _ = report.Duration(n, "step"); s.step < 0 {
			report.Add(n, "step is negative: "+n.String(), "use 0 or more")
		}
	}
	if n := fields["updates"]; n != nil {
		if updates, ok := report.Int(n, "updates", 0, math.MaxInt32-1); ok {
			s.updates = int(updates)
		}
	}
	if n := fields["seed"]; n != nil {
		s.seed, _ = report.Uint(n, "seed", math.MaxUint64)
	}
	scope := result.FirstScope()
	if n := fields["tree"]; n != nil {
		scope = result.Scope(n)
	}
	if scope == nil {
		return
	}
	s.tree = scope.Tree()
	events := fields["events"].AsList()
	var removals [][]*document.Node
	var read []event
	var updates []int
	for _, n := range events {
		update, e, removed := s.readEvent(report, scope, n)
		updates, read, removals = append(updates, update), append(read, e), append(removals, removed)
	}
	// Last, so that every entity that any event names is known.
	for i, e := range read {
		for _, n := range removals[i] {
			if entity, ok := from.cast.byName[n.Text]; ok {
				e.remove = append(e.remove, entity)
			} else {
				report.AddUnknown(n, n.Text, "no key is ever given the entity "+n.String(),
					maps.Keys(from.cast.byName), "set a key to it first")
			}
		}
		s.events[updates[i]] = append(s.events[updates[i]], e)
	}
}

func (s *script) readEvent(report *document.Report, scope *loader.Scope, n *document.Node) (update int, e event, removed []*document.Node) {
	fields := report.Fields(n, "an event", "update", "set", "send", "remove")
	if at := fields["update"]; at != nil {
		number, _ := report.Int(at, "update", 1, math.MaxInt32)
		if update = int(number); update > s.updates {
			report.Warn(at, fmt.Sprintf("the event is never made, since the run has %d updates", s.updates), "raise `updates`, or remove the event")
		}
	} else if n.Kind == document.Mapping || n.Empty() {
		report.Add(n, "the event has no update", "add `update:` with the number of the update that it comes before")
	}
	e.set, _ = scope.Writes(fields["set"], "set")
	for _, entry := range report.Entries(fields["send"], "send") {
		key := scope.Key(entry.Key)
		if key == nil {
			continue
		}
		switch payload, isMessage := scope.TypeOf(key).Payload(); {
		case !isMessage:
			report.Add(entry.Key, fmt.Sprintf("the key %s is not a message", entry.Key), "use `set`, or give the key the type message")
		case payload.Go.Size() == 0:
			if !entry.Value.Empty() && !entry.Value.Is("true") && len(entry.Value.Text)+len(entry.Value.Items)+len(entry.Value.Fields) > 0 {
				report.Warn(entry.Value, fmt.Sprintf("the payload is dropped, since the message %s carries nothing", entry.Key), "leave it out, or give the key a type such as message<int>")
			}
			e.send = append(e.send, catalogue.Write{Key: key, Value: payload.Zero()})
		default:
			value, _ := scope.Constant(entry.Value, payload, "the message "+entry.Key.String())
			e.send = append(e.send, catalogue.Write{Key: key, Value: value})
		}
	}
	return update, e, fields["remove"].AsList()
}

// give makes the event's writes and sends its messages.
func (e event) give(a bt.Agent) {
	catalogue.Apply(a, e.set)
	for _, message := range e.send {
		with := reflect.ValueOf(message.Key.Peek(a)).MethodByName("With")
		message.Key.Assign(a, with.Call([]reflect.Value{reflect.ValueOf(message.Value)})[0].Interface())
	}
}
