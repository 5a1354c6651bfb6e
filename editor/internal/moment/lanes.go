package moment

import (
	"cmp"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// Lane is one branch over time.
type Lane struct {
	Link
	// Selected is set for the lane that the selected node has been given, beneath those of the branches.
	Selected bool   `json:"selected,omitempty"`
	Spans    []Span `json:"spans,omitempty"`
}

// Span is a stretch of updates in which a branch ran one task, or several that were too brief to tell apart.
type Span struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	Task string `json:"task,omitempty"`
	// End says how the branch ended there, if it did.
	End string `json:"end,omitempty"`
}

const (
	mostLanes = 40
	// resolution is how many spans of a lane can be told apart.
	resolution = 150
)

// lane is a Lane being made.
type lane struct {
	Lane
	open *Span // nil while its branch is not entered
}

func (d *describer) lanes(events Events, first, last int) []Lane {
	from, to := max(d.From, first), min(cmp.Or(d.To, last), last)
	grain := (cmp.Or(d.To, last) - from) / resolution
	order, byPath := d.emptyLanes()
	// Paths are slow to look up, and an event's places are few.
	above := map[*Place][]*lane{}
	for i := range events[:events.count(Cursor{Update: to})] {
		e := &events[i]
		if e.Kind != bt.EventEnter && e.Kind != bt.EventExit {
			continue
		}
		lanes, known := above[e.Place]
		if !known {
			for p := e.Place; p != nil; p = p.Parent {
				if l := byPath[p.Path]; l != nil {
					lanes = append(lanes, l)
				}
			}
			above[e.Place] = lanes
		}
		for _, l := range lanes {
			l.hear(e, l == byPath[e.Place.Path], from, grain)
		}
	}
	lanes := make([]Lane, len(order))
	for i, l := range order {
		l.close(to, "", from, grain)
		lanes[i] = l.Lane
	}
	return lanes
}

// emptyLanes has one for each branch of the first composite that has a choice, in the open tree.
func (d *describer) emptyLanes() (order []*lane, byPath map[string]*lane) {
	top := d.frame.Root
	if d.shown != nil {
		top = d.shown.root
	}
	for len(top.Children) == 1 {
		top = top.Children[0]
	}
	branches := top.Children[:min(len(top.Children), mostLanes)]
	if len(branches) == 0 {
		branches = []*Place{top}
	}
	byPath = map[string]*lane{}
	add := func(p *Place, selected bool) {
		byPath[p.Path] = &lane{Lane: Lane{Link: *d.Link(p), Selected: selected}}
		order = append(order, byPath[p.Path])
	}
	for _, p := range branches {
		add(p, false)
	}
	if d.shown != nil {
		if p := d.shown.places[d.ID]; p != nil && p.IsNode() && !slices.Contains(branches, p) {
			add(p, true)
		}
	}
	return order, byPath
}

// hear takes in an entry or an exit of the lane's own node, or of one beneath it.
func (l *lane) hear(e *Event, isOwn bool, from, grain int) {
	update, isTask := e.At.Update, e.Place.Kind == bt.KindTask
	if l.open == nil && e.Kind == bt.EventExit && len(l.Spans) == 0 {
		l.open = &Span{Task: e.Place.Name} // it began before the events did
	}
	switch {
	case e.Kind == bt.EventExit && isOwn:
		l.close(update, e.Result.String(), from, grain)
	case e.Kind == bt.EventEnter && (isOwn || isTask):
		l.close(update, "", from, grain)
		l.open = &Span{From: update}
		if isTask {
			l.open.Task = e.Place.Name
		}
	}
}

func (l *lane) close(update int, end string, from, grain int) {
	s := l.open
	l.open = nil
	if s == nil || update < from {
		return
	}
	s.From, s.To, s.End = max(s.From, from), update, end
	if len(l.Spans) > 0 {
		last := &l.Spans[len(l.Spans)-1]
		isInstant := last.From == last.To && last.End == "" && s.From == last.To
		if isInstant {
			*last = *s
			return
		}
		if areBrief := s.To-last.From <= grain; areBrief && last.End != bt.Aborted.String() {
			last.To, last.Task, last.End = s.To, "", s.End
			return
		}
	}
	l.Spans = append(l.Spans, *s)
}
