package model

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// Records gives the timeline, oldest first, and the number of its first record. It is valid until the next event.
func (m *Model) Records() (records []Record, first int) { return m.timeline.records, m.timeline.first }

// Frame is what to show: the present, or the moment scrubbed to. It is nil if the agent was never seen.
func (m *Model) Frame() *Frame {
	if m.past != nil {
		return m.past
	}
	return m.live
}

// Cursor is the number of the record scrubbed to.
func (m *Model) Cursor() (number int, scrubbing bool) { return m.cursor, m.past != nil }

// ScrubTo shows the agent as it was just after a record, or the nearest that is still kept. It pauses the game, or
// the moment would soon be dropped.
func (m *Model) ScrubTo(number int) {
	m.Refresh()
	t := &m.timeline
	if len(t.records) == 0 {
		return
	}
	m.Pause()
	m.cursor = max(t.first, min(number, t.end()-1))
	m.past = t.frameAt(m.cursor)
}

// ScrubBy moves by a number of records. Going past the last returns to the present.
func (m *Model) ScrubBy(records int) {
	from := m.timeline.end()
	if m.past != nil {
		from = m.cursor
	}
	if from+records >= m.timeline.end() {
		m.ShowPresent()
		return
	}
	m.ScrubTo(from + records)
}

// ShowPresent ends scrubbing. The game stays paused.
func (m *Model) ShowPresent() { m.past = nil }

// Why explains a place of the shown frame.
func (m *Model) Why(p *bt.Place) string {
	f := m.Frame()
	switch {
	case m.past == nil && m.gone:
		return p.Name() + ": the agent is gone"
	case m.past == nil:
		return explain(m.agent, p)
	case f.why(p) != "":
		return f.why(p)
	case f.Partial:
		return p.Name() + ": this moment is inside an update; the update's last event has the explanation"
	}
	return p.Name() + ": no explanation was kept for this moment"
}

func (t *timeline) frameAt(number int) *Frame {
	at := number - t.first
	b := t.records[at].batch
	if b.after != nil && (at+1 == len(t.records) || t.records[at+1].batch != b) {
		return b.after
	}
	start := at
	for start > 0 && t.records[start-1].batch == b {
		start--
	}
	f := b.before.withStatesOnly()
	for _, r := range t.records[start : at+1] {
		f.apply(r)
	}
	return f
}

// withStatesOnly copies all that events can bring up to date.
func (f *Frame) withStatesOnly() *Frame {
	c := *f
	c.Partial, c.whys, c.Keys = true, nil, slices.Clone(f.Keys)
	c.looks = make([]*Look, len(f.looks))
	for i, look := range f.looks {
		c.looks[i] = &Look{State: bt.State{
			Entered: look.Entered, Running: look.Running, Aborting: look.Aborting, Disabled: look.Disabled, Last: look.Last,
			Refused: look.Refused,
		}}
	}
	return &c
}

// apply replays a record on a frame from withStatesOnly.
func (f *Frame) apply(r Record) {
	f.Update, f.Now = r.Update, r.Now
	switch {
	case r.Note != "":
		return
	case r.Kind == bt.EventWrite:
		if i := slices.IndexFunc(f.Keys, func(k Key) bool { return k.Name == r.Key }); i >= 0 {
			f.Keys[i].Value, f.Keys[i].Change = r.Value, r.change()
		}
		return
	case !f.Has(r.Place):
		f.moveTo(r.Place)
	}
	look := f.Look(r.Place)
	switch r.Kind {
	case bt.EventEnter:
		f.setEntered(r.Place, true)
		look.Running, look.Refused = true, false
	case bt.EventExit:
		f.setEntered(r.Place, false)
		look.Running, look.Aborting, look.Last = false, false, r.Result
	case bt.EventRefuse:
		if look.Refused, look.Last = true, bt.Failed; f.Has(r.By) {
			f.Look(r.By).Condition = Fails
		}
	case bt.EventAborting:
		look.Aborting = true
	case bt.EventAbort:
		f.Aborts = withAbort(f.Aborts, r)
	}
}

func (f *Frame) setEntered(node *bt.Place, entered bool) {
	for _, p := range Stack(node) {
		f.Look(p).Entered = entered
	}
}

// moveTo changes to the tree that p stands in, after a reload, a swap or a dynamic call. All above p is entered.
func (f *Frame) moveTo(p *bt.Place) {
	f.Root = p.Node()
	for f.Root.Parent() != nil {
		f.Root = f.Root.Parent()
	}
	f.places = placesOf(f.Root)
	f.looks = make([]*Look, len(f.places))
	for i := range f.looks {
		f.looks[i] = &Look{}
	}
	for above := p.Node().Parent(); above != nil; above = above.Parent() {
		f.setEntered(above, true)
	}
}
