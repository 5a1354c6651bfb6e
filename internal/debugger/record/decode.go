package record

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/base/witness"
)

// clock is the system's, as far as the records have been read.
type clock struct {
	made     int // updates, counting one that is under way
	time     time.Duration
	updating bool
}

// update gives the one that a record counts to.
func (c *clock) update() int { return c.made + witness.Yes(!c.updating) }

// read takes in a record that is about the clock, and gives the step of an update that begins.
func (c *clock) read(kind recordKind, in *reader) (step time.Duration) {
	switch kind {
	case recordClock, recordRestore:
		c.made, c.time, c.updating = in.count(), in.duration(), in.byte() != 0
	case recordBegin:
		step = in.duration()
		c.made, c.time, c.updating = c.made+1, c.time+step, true
	case recordEnd:
		c.updating = false
	}
	return step
}

// decoder is what a History must remember from one record to the next.
type decoder struct {
	clock   clock
	names   map[donburi.Entity]string
	shownAs map[string]string // the same, by what hooks call the entities
	texts   map[int][]byte    // of the trees that have not been needed yet
	trees   map[int]*Tree
	order   int // of the record in its file
	// forgetting, if set, is given the events that no longer fit.
	forgetting func([]Event)

	now        *state       // nil before the agent's first state
	present    func(*state) // how it looked after the last record
	sinceWhole int          // entries since the last whole state
	isOrphan   bool         // a restore has yet to bring the agent back
}

// Feed takes in whole records, as a [Follower] gives them. After an error it has those before the bad one.
func (h *History) Feed(records []byte) error {
	for len(records) > 0 {
		kind, fields, rest, ok := split(records)
		if !ok {
			return damaged(errCutOff)
		}
		records = rest
		if err := h.feedRecord(kind, fields); err != nil {
			return err
		}
	}
	return nil
}

func (h *History) feedRecord(kind recordKind, fields []byte) error {
	in := reader{rest: fields}
	if !kind.isForOneAgent() || ID(in.unsigned()) == h.Agent.ID {
		h.read(kind, &in)
	}
	if in.err != nil {
		return damaged(fmt.Errorf("%w (kind %d, in update %d)", in.err, kind, h.clock.update()))
	}
	return nil
}

func damaged(cause error) error { return fmt.Errorf("the recording is damaged: %w", cause) }

func (h *History) read(kind recordKind, in *reader) {
	h.present = nil
	switch kind {
	case recordClock, recordBegin, recordEnd, recordRestore:
		h.readClock(kind, in)
	case recordTree:
		number := in.count()
		if h.trees[number] == nil {
			h.texts[number] = slices.Clone(in.rest)
		}
	case recordName:
		e := donburi.Entity(in.word())
		h.names[e] = in.text()
		h.shownAs[display.Entity(e)] = displayName(h.names[e], e)
	case recordForget:
		forgetting := h.forgetting
		*h = *NewHistory(h.Agent.ID)
		h.forgetting = forgetting
	case recordState:
		h.readState(in)
	default:
		if h.now != nil {
			h.readOwn(kind, in)
		}
	}
	h.trim()
}

func (h *History) readClock(kind recordKind, in *reader) {
	before := h.clock
	step := h.clock.read(kind, in)
	if h.isOrphan && kind == recordBegin {
		h.isOrphan = false
		h.addNote(witness.Detached, nil, "")
	}
	if kind == recordRestore || h.clock.update() < before.update() {
		h.cutAfter(h.clock.made)
		h.isOrphan = h.now != nil && !h.now.gone
	}
	if last := len(h.ticks) - 1; last < 0 || h.ticks[last].update < h.clock.made {
		h.ticks = append(h.ticks, tick{h.clock.made, h.clock.time, step})
	}
	if kind == recordBegin {
		h.Interval = step
	}
	if h.now != nil && !h.now.gone {
		h.Last = max(h.Last, h.clock.made)
	}
	h.Agent.Gone = h.now == nil || h.now.gone || h.isOrphan
}

func (h *History) nameOf(e donburi.Entity) string { return displayName(h.names[e], e) }

func (h *History) tree(number int) (*Tree, error) {
	if h.trees[number] == nil {
		t, err := ParseTree(h.texts[number])
		if err != nil {
			return nil, err
		}
		h.trees[number] = t
		delete(h.texts, number)
	}
	return h.trees[number], nil
}

// readIdentity takes the first fields of a state.
func readIdentity(in *reader, id ID) Agent {
	e := donburi.Entity(in.word())
	return Agent{ID: id, Name: displayName(in.text(), e), Tree: in.text()}
}

func (h *History) readState(in *reader) {
	agent := readIdentity(in, h.Agent.ID)
	tree, err := h.tree(in.count())
	if err != nil {
		in.fail(err)
		return
	}
	change := witness.Change(in.byte())
	s := &state{tree: tree, places: make([]placeState, len(tree.Places)), values: make([]Value, len(tree.Keys))}
	s.stopped, s.pace = in.byte() != 0, h.readPace(in)
	before := h.now
	if before != nil && before.tree == tree {
		copy(s.places, before.places)
	}
	for i, p := range tree.Places {
		if p.IsNode() {
			s.places[i].State = in.state()
		}
	}
	for i, key := range tree.Keys {
		if !key.Hidden {
			s.values[i] = h.readValue(in, key.Form)
		}
	}
	if in.err != nil {
		return
	}
	h.Agent, h.now, h.isOrphan = agent, s, false
	if before == nil {
		h.First = h.factUpdate()
	}
	h.Last = max(h.Last, h.factUpdate())
	h.checkpoint()
	if notes[change] != "" {
		h.addNote(change, nil, "")
	}
	if before != nil {
		h.noteSilentWrites(before, change)
	}
}

// noteSilentWrites makes events of the changes that a load or a squad has made to keys.
func (h *History) noteSilentWrites(before *state, change witness.Change) {
	old := map[string]Value{}
	for i, key := range before.tree.Keys {
		old[key.Name] = before.values[i]
	}
	writer := map[witness.Change]string{witness.Regrouped: "a change of squads", witness.Reloaded: "a reload"}[change]
	if writer == "" {
		writer = "the engine"
	}
	for i, key := range h.now.tree.Keys {
		was, existed := old[key.Name]
		if is := h.now.values[i]; existed && was.Exact != is.Exact {
			h.add(Event{Kind: bt.EventWrite, Key: key.Name, Value: is.Text, Exact: is.Exact, Writer: writer, key: i})
		}
	}
}

func (h *History) readPace(in *reader) pace {
	return pace{anchor: h.clock.time, base: in.duration(), paused: in.byte() != 0, scale: in.float()}
}

// readOwn takes in a record about an agent whose state is known.
func (h *History) readOwn(kind recordKind, in *reader) {
	tree, now := h.now.tree, h.clock.time
	switch kind {
	case recordStep:
		h.readStep(in)
	case recordWrite:
		h.readWrite(in)
	case recordNote:
		h.addNote(witness.Change(in.byte()), in.place(tree), in.text())
		h.readLateness(in)
	case recordAnswer:
		a := &Answer{h.clock.update(), in.somePlace(tree), witness.Question(in.number(int(witness.Questions))), int(in.signed())}
		h.learn(fact{answer: a, change: func(s *state) {
			if p := &s.places[a.Place.Index]; a.Question == witness.Passes {
				p.isKnown, p.passes = true, a.Value != 0 != a.Place.Negated
			}
		}})
	case recordTimer:
		at, left, total := in.somePlace(tree).Index, in.duration(), in.duration()
		h.learn(fact{change: func(s *state) { s.places[at].left, s.places[at].total, s.places[at].from = left, total, s.pace.at(now) }})
	case recordPace:
		p := h.readPace(in)
		if p.paused && !h.now.pace.paused {
			h.addNote(witness.Paused, nil, "")
			h.readLateness(in)
		} else if !p.paused && h.now.pace.paused {
			h.addNote(witness.Resumed, nil, "")
			h.readLateness(in)
		}
		h.learn(fact{change: func(s *state) { s.pace = p }})
	case recordLooks:
		h.learn(fact{change: h.readLooks(in, tree, now, false)})
	case recordPresent:
		h.present = h.readLooks(in, tree, now, true)
	}
}

func (h *History) readLooks(in *reader, tree *Tree, now time.Duration, withTimers bool) func(*state) {
	looks := map[int]placeState{}
	for len(in.rest) > 0 {
		at := in.somePlace(tree).Index
		look := placeState{State: in.state(), isKnown: true, passes: in.byte() != 0, values: h.readLines(in), why: h.WithNames(in.text())}
		if withTimers {
			look.left, look.total = in.duration(), in.duration()
		}
		looks[at] = look
	}
	return func(s *state) {
		s.isFresh, s.lookedAt = true, now
		for at, look := range looks {
			look.from = s.pace.at(now)
			if old := s.places[at]; !withTimers {
				look.left, look.total, look.from = old.left, old.total, old.from
			}
			s.places[at] = look
		}
	}
}

var numberedEntity = regexp.MustCompile(`entity #\d+`)

// WithNames puts the game's names into what a hook has written.
func (h *History) WithNames(text string) string {
	return numberedEntity.ReplaceAllStringFunc(text, func(entity string) string { return cmp.Or(h.shownAs[entity], entity) })
}

func (h *History) readValue(in *reader, form Form) Value {
	value := readValue(in, form, h.names)
	if form == FormText {
		value.Text = h.WithNames(value.Text)
	}
	return value
}

func (h *History) readLines(in *reader) []string {
	lines := in.lines()
	for i, line := range lines {
		lines[i] = display.Short(h.WithNames(line))
	}
	return lines
}

func (h *History) readStep(in *reader) {
	head := in.byte()
	e := Event{Kind: bt.EventKind(head >> 2), Result: bt.Result(head & 3), Place: in.somePlace(h.now.tree)}
	if len(in.rest) > 0 {
		e.By, e.Reason = in.somePlace(h.now.tree), h.readLines(in)
	}
	if (e.Kind == bt.EventService) != (e.Place.Kind == bt.KindService) || e.Place.Kind == bt.KindDecorator {
		in.fail(errors.New("an event does not fit its place"))
	}
	e.IsOff = e.Kind == bt.EventAbort && e.By == nil && h.now.places[e.Place.Index].Disabled
	if e.By != nil && len(e.Reason) == 0 {
		e.Reason = h.seenBy(e.By)
	}
	if e.Kind < bt.EventWrite && in.err == nil {
		h.add(e)
	}
}

// seenBy makes a reason of a condition's keys and timer.
func (h *History) seenBy(p *Place) (reason []string) {
	const mostKeys = 8
	for _, name := range p.Reads[:min(len(p.Reads), mostKeys)] {
		if i := slices.IndexFunc(h.now.tree.Keys, func(k KeyInfo) bool { return k.Name == name && !k.Hidden }); i >= 0 {
			reason = append(reason, display.Short(name)+": "+h.now.values[i].Text)
		}
	}
	if look := h.now.look(p, h.clock.time); look.Total > 0 && look.Left > 0 {
		reason = append(reason, seconds(look.Left)+" left")
	}
	return reason
}

func (h *History) readWrite(in *reader) {
	tree := h.now.tree
	e := Event{Kind: bt.EventWrite, Writer: "the game", key: in.number(len(tree.Keys))}
	if in.err != nil {
		in.err = errors.New("a write is to no key")
		return
	}
	value := h.readValue(in, tree.Keys[e.key].Form)
	e.Key, e.Value, e.Exact = tree.Keys[e.key].Name, value.Text, value.Exact
	flags := in.byte()
	e.Late = flags&isLate != 0
	if flags&fromPlace != 0 {
		e.By = in.somePlace(tree)
		e.Writer = nameOf(e.By)
	} else if flags&fromOther != 0 {
		other := h.nameOf(donburi.Entity(in.word()))
		e.Writer = display.Short(in.text()) + " of " + other
	}
	if in.err == nil {
		h.add(e)
	}
}

func (h *History) addNote(change witness.Change, p *Place, text string) {
	e := Event{Kind: EventNote, Change: change, Place: p, Note: notes[change]}
	if p != nil {
		e.Note = nameOf(p) + " " + e.Note
	}
	if text != "" {
		e.Note += ": " + display.Escaped(text)
	}
	h.add(e)
	h.Agent.Gone = h.now.gone
}

// readLateness takes the last field of the record that has just led to a note.
func (h *History) readLateness(in *reader) { h.Events[len(h.Events)-1].Late = in.byte() != 0 }
