package replay

import (
	"maps"
	"slices"
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/witness"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// moment is a time at which a scenario can make an event: before an update, or after the nth of some step in it.
type moment struct {
	update int
	after  string
	times  int
}

// slot is a key of the agent's or, if it has a node, the key from which that Stub takes an answer.
type slot struct {
	key      string
	node     *node
	question witness.Question
}

// input is one thing that an event does.
type input struct {
	moment
	// It sets a slot, finishes a node, switches a node, or else gives the agent an order.
	slot             *slot
	finishes, enable *node
	value            string
	writer           string
}

// script is the inputs that make a cast do what the agent did.
type script struct {
	*cast
	inputs   []input
	initial  map[slot]string
	varies   map[slot]bool
	services map[*node][]int // the updates in which each ran at the start of the turn
	onEntry  map[*node][]int // and those in which it ran later

	now      moment
	counts   map[string]int // of each step, in this update
	current  map[slot]string
	running  map[*node]bool // the Stubs that wait to be finished
	aborting map[*node]bool
	active   map[int]bool // the updates in which the agent had a turn
	stopped  bool
	// lastWrites is how many of the last inputs are writes by writingTask.
	lastWrites  int
	writingTask *node
	lastEntered *node
}

func newScript(c *cast) *script {
	s := &script{
		cast: c, initial: map[slot]string{}, varies: map[slot]bool{}, services: map[*node][]int{}, onEntry: map[*node][]int{},
		counts: map[string]int{}, current: map[slot]string{}, running: map[*node]bool{}, active: map[int]bool{}, aborting: map[*node]bool{},
	}
	for name, value := range c.values {
		s.current[slot{key: name}] = value
	}
	for recorded, n := range c.part {
		for _, q := range n.Recipe.Asks {
			if answer, known := c.answers[question{recorded.id, q}]; known && q != witness.Prefers {
				s.answer(n, q, answerText(q, answer))
			}
		}
	}
	s.now.update = 1
	start := c.history.Frame(c.take.start)
	for _, p := range start.Tree.Places {
		if n := c.part[c.nodeOf[p]]; n != nil && p.IsNode() && start.Look(p).Disabled {
			s.add(input{moment: s.now, enable: n, value: "false"})
		}
	}
	for _, entry := range c.entries {
		switch {
		case entry.Event != nil && entry.Event.At.Update <= c.last:
			s.hear(entry.Event)
		case entry.Answer != nil && entry.Answer.Update <= c.last:
			s.hearAnswer(entry.Answer)
		case entry.Values != nil:
			s.hearValues(entry)
		}
	}
	if c.rests {
		s.addRests()
	}
	return s
}

func (s *script) moveTo(recorded int) {
	if update := s.update(recorded); update > s.now.update {
		s.now, s.lastWrites = moment{update: update}, 0
		clear(s.counts)
	}
}

func (s *script) add(in input) { s.inputs, s.lastWrites = append(s.inputs, in), 0 }

func (s *script) order(at moment, word string) { s.add(input{moment: at, value: word}) }

func (s *script) hearAnswer(a *record.Answer) {
	s.moveTo(a.Update)
	s.active[s.now.update] = true
	if n := s.part[s.nodeOf[a.Place]]; n != nil {
		s.answer(n, a.Question, answerText(a.Question, a.Value))
	}
}

// answer has a Stub give an answer from now on. Its first is what its key starts with.
func (s *script) answer(n *node, q witness.Question, text string) {
	key := slot{node: n, question: q}
	last, known := s.current[key]
	switch {
	case !s.stubbed[n]:
		return
	case !known && q != witness.Prefers:
		s.initial[key] = text
	case last != text || q == witness.Prefers:
		s.varies[key] = true
		s.add(input{moment: s.now, slot: &key, value: text})
	}
	s.current[key] = text
	if q == witness.Starts {
		s.running[n] = text == running && s.now.update > 0
	}
}

// hearValues catches up with keys that have changed with no event, such as those of a dynamic call's tree.
func (s *script) hearValues(entry record.Entry) {
	for i, key := range entry.Tree.Keys {
		last, known := s.current[slot{key: key.Name}]
		if !known {
			s.current[slot{key: key.Name}] = key.Default
		}
		isOfACall := known && last != entry.Values[i].Exact && isPrivate(key.Name)
		if isOfACall || !known && key.Default != entry.Values[i].Exact {
			s.write(s.now, key.Name, entry.Values[i].Exact, "")
		}
	}
}

func (s *script) write(at moment, key, value, writer string) {
	s.current[slot{key: key}] = value
	s.add(input{moment: at, slot: &slot{key: key}, value: value, writer: writer})
}

func (s *script) hear(e *record.Event) {
	s.moveTo(e.At.Update)
	switch e.Kind {
	case bt.EventWrite:
		s.hearWrite(e)
	case record.EventNote:
		s.hearNote(e)
	default:
		s.hearStep(e)
	}
}

func (s *script) hearWrite(e *record.Event) {
	recorded := s.nodeOf[e.By]
	by, run := s.part[recorded], s.lastWrites
	// A fresh call resets its keys in the name of its root, which does not otherwise name them.
	isBuiltIns := recorded != nil && recorded.Recipe.Own != nil && !s.stubbed[by] && slices.Contains(slices.Collect(maps.Values(recorded.Recipe.Keys)), e.Key)
	switch {
	case isBuiltIns:
		s.current[slot{key: e.Key}] = e.Exact
	case e.Late:
		s.write(moment{update: s.now.update + 1}, e.Key, e.Exact, e.Writer)
	default:
		s.write(s.now, e.Key, e.Exact, e.Writer)
		if by != s.writingTask {
			run = 0
		}
		s.lastWrites, s.writingTask = run+1, by
	}
}

func (s *script) hearNote(e *record.Event) {
	between := moment{update: s.now.update + witness.Yes(e.Late)}
	switch n := s.part[s.nodeOf[e.Place]]; {
	case e.Change == witness.EndedTurn && s.now.after != "":
		s.order(s.now, "end-turn")
	case e.Change == witness.Paused && !s.rests:
		s.order(moment{update: s.now.update + witness.Yes(e.Late || s.active[s.now.update])}, "pause")
	case e.Change == witness.Resumed && !s.rests:
		s.order(between, "resume")
	case n != nil && (e.Change == witness.SwitchedOn || e.Change == witness.SwitchedOff):
		if !e.Late {
			between = s.now
		}
		s.add(input{moment: between, enable: n, value: strconv.FormatBool(e.Change == witness.SwitchedOn)})
	case e.Change == witness.Panicked:
		if s.lastEntered != nil && s.lastEntered.Kind == bt.KindTask {
			s.answer(s.lastEntered, witness.Starts, running)
		}
		s.order(s.now, "pause")
	case !s.stopped && (e.Change == witness.Stopped || e.Change == witness.Detached || e.Change == witness.Restarted):
		s.stop()
	}
}

func (s *script) stop() {
	s.stopped = true
	s.order(s.now, "stop")
}

func (s *script) hearStep(e *record.Event) {
	recorded := s.nodeOf[e.Place]
	if recorded == nil {
		return
	}
	n, start := s.part[recorded], moment{update: s.now.update}
	switch {
	case e.Kind == bt.EventAbort && e.By == nil && e.Place.Parent == nil && !e.IsOff:
		s.stop()
	case s.stopped && isTryOfRoot(e):
		s.stopped = false
		s.order(start, "restart")
	}
	s.active[s.now.update] = s.active[s.now.update] || !s.stopped
	if n == nil {
		return
	}
	if n.parent != nil && n.parent.Dynamic && (e.Kind == bt.EventEnter || e.Kind == bt.EventRefuse) {
		s.answer(n.parent, witness.First, strconv.Itoa(slices.Index(n.parent.children, n)))
	}
	cue := scenario.Cue(e.Kind, label(n))
	s.counts[cue]++
	s.now.after, s.now.times, s.lastEntered = cue, s.counts[cue], nil
	switch e.Kind {
	case bt.EventEnter:
		s.lastEntered, s.running[n] = n, s.current[slot{node: n, question: witness.Starts}] == running
	case bt.EventService:
		runs := s.services
		if s.counts[scenario.Cue(bt.EventEnter, label(n.parent))] > 0 {
			runs = s.onEntry
		}
		runs[n] = append(runs[n], s.now.update)
	case bt.EventAborting:
		s.aborting[n] = true
	case bt.EventExit:
		s.hearExit(n, e.Result)
	}
	s.lastWrites = 0
}

func (s *script) hearExit(n *node, result bt.Result) {
	if n == s.writingTask { // no observer saw those writes before the task ended
		for i := range s.lastWrites {
			s.inputs[len(s.inputs)-1-i].moment = s.now
		}
	}
	endsAbort := s.aborting[n] && !s.stopped
	if s.stubbed[n] && s.running[n] && (result != bt.Aborted || endsAbort) {
		s.add(input{moment: moment{update: s.now.update}, finishes: n, value: min(result, bt.Failed).String()})
	}
	delete(s.running, n)
	delete(s.aborting, n)
}

func (s *script) addRests() {
	for _, update := range slices.Sorted(maps.Keys(s.active)) {
		if s.active[update] && update > 1 && !s.active[update-1] {
			s.order(moment{update: update}, "resume")
		}
		if s.active[update] && !s.active[update+1] {
			s.order(moment{update: update + 1}, "pause")
		}
	}
}
