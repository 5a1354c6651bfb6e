package moment

import (
	"fmt"
	"slices"
	"strings"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// Question says what the page is looking at.
type Question struct {
	// Tree is open, reached by the calls Through, and its part ID is selected.
	Tree    string
	Through []Spot
	ID      string
	Hidden  Hidden
	// From and To are the updates that the lanes are to cover. With no To, they cover all.
	From, To int
}

// Moment is the answer. The page's run/protocol.ts says what its fields mean.
type Moment struct {
	At         Cursor          `json:"at"`
	Time       float64         `json:"time"`
	First      int             `json:"first"`
	Last       int             `json:"last"`
	Interval   float64         `json:"interval"`
	Tree       string          `json:"tree"`
	Whole      string          `json:"whole,omitempty"`
	Agent      string          `json:"agent,omitempty"`
	Standstill string          `json:"standstill,omitempty"`
	Shown      string          `json:"shown,omitempty"`
	Differs    bool            `json:"differs,omitempty"`
	Marks      map[string]Mark `json:"marks"`
	Arrows     []Arrow         `json:"arrows,omitempty"`
	Doing      []Link          `json:"doing,omitempty"`
	Why        *Why            `json:"why,omitempty"`
	Keys       []Key           `json:"keys,omitempty"`
	Log        []Line          `json:"log,omitempty"`
	Lanes      []Lane          `json:"lanes,omitempty"`
}

// Mark is what a card shows of a part.
type Mark struct {
	State    string   `json:"state,omitempty"`
	Badge    string   `json:"badge,omitempty"`
	Progress *float64 `json:"progress,omitempty"`
	Lines    []string `json:"lines,omitempty"`
}

// Arrow leads from an observer to what it has aborted.
type Arrow struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Label string `json:"label"`
}

// Link is a place's name, and where to find it.
type Link struct {
	Name   string  `json:"name"`
	Target *Target `json:"target,omitempty"`
}

// Why explains the selected part.
type Why struct {
	ID      string   `json:"id"`
	State   string   `json:"state,omitempty"`
	Cause   string   `json:"cause"`
	Details []string `json:"details,omitempty"`
	Values  []string `json:"values,omitempty"`
}

// Key is one line of the blackboard. Describe fills in its last Write.
type Key struct {
	Name    string   `json:"name"`
	Type    string   `json:"type"`
	Value   string   `json:"value"`
	Choices []string `json:"choices,omitempty"`
	Locked  bool     `json:"locked,omitempty"`
	Write   *Write   `json:"write,omitempty"`
}

// Write is a key's last change. By is nil for one from outside the tree.
type Write struct {
	At   Cursor  `json:"at"`
	Time float64 `json:"time"`
	By   *Link   `json:"by,omitempty"`
}

// An abort's arrow stays for this long, and no more than so many at once.
const (
	arrowTime  = 1500 * time.Millisecond
	mostArrows = 3
)

// describer holds what Describe was given.
type describer struct {
	*Binding
	Question
	frame Frame
	past  Events // up to the frame
	shown *call  // nil if the agent does not run the open tree
}

// Describe answers a question about a frame.
func Describe(b *Binding, q Question, frame Frame, history History) *Moment {
	events, first, last := history.Events, history.First, history.Last
	d := describer{Binding: b, Question: q, frame: frame, past: events[:events.count(frame.At)]}
	d.shown = b.choose(q.Tree, q.Through, func(p *Place) bool { return frame.Look(p).Entered })
	m := &Moment{
		At: frame.At, Time: frame.Time.Seconds(), First: first, Last: last, Interval: max(history.Interval, time.Millisecond).Seconds(), Tree: b.Tree(), Differs: b.Differs,
		Marks: map[string]Mark{}, Doing: d.doing(frame.Root, nil), Keys: d.keys(), Log: d.log(events), Lanes: d.lanes(events, first, last),
	}
	if d.shown == nil {
		return m
	}
	m.Shown, m.Arrows = q.Tree, d.arrows()
	for id, place := range d.shown.places {
		if mark := markOf(place, frame.Look(place)); mark.State != "" || mark.Badge != "" {
			m.Marks[id] = mark
		}
	}
	if place := d.shown.places[q.ID]; place != nil {
		lines := strings.Split(strings.TrimPrefix(frame.Why(place), place.Name+": "), "\n  ")
		if e, ok := d.endingAbort(place); ok {
			lines = []string{"it " + d.line(e).Text}
		}
		m.Why = &Why{ID: q.ID, State: m.Marks[q.ID].State, Cause: lines[0], Details: lines[1:], Values: frame.Look(place).Values}
	}
	return m
}

// endingAbort gives the abort that a node is in the middle of, between its event and the exit that follows.
// The engine's state would say there that the node takes its time.
func (d *describer) endingAbort(node *Place) (Event, bool) {
	if d.frame.At.Event == 0 || !node.IsNode() || !d.frame.Look(node).Entered {
		return Event{}, false
	}
	for _, e := range slices.Backward(d.past) {
		if e.At.Update != d.frame.At.Update || e.Kind == bt.EventEnter || e.Kind == bt.EventAborting {
			break
		}
		for p := node; p != nil && e.Kind == bt.EventAbort; p = p.Parent {
			if p == e.Place {
				return e, true
			}
		}
	}
	return Event{}, false
}

func markOf(p *Place, look Look) (mark Mark) {
	if look.Total > 0 && look.Left > 0 && look.Total != bt.Never {
		mark.Badge, mark.Progress = countdown(look.Left), new(float64(look.Left)/float64(look.Total))
	}
	switch {
	case look.IsCondition && look.Passes:
		mark.State = "succeeded"
	case look.IsCondition:
		mark.State = "refused"
	case !p.IsNode():
	case look.Entered:
		mark.State = "running"
		if look.Aborting {
			mark.Badge = "aborting"
		} else if mark.Badge == "" && len(look.Values) > 0 {
			mark.Lines = append(slices.Clip(look.Values), "", "") // so that no end of the description is left beneath them
		}
	case look.Refused:
		mark.State = "refused"
	case look.Last != bt.InProgress:
		mark.State = look.Last.String()
	}
	return mark
}

// countdown rounds up, so that a timer never shows 0.0s while it runs.
func countdown(left time.Duration) string {
	const tenth = 100 * time.Millisecond
	return fmt.Sprintf("%.1fs", (left + tenth - 1).Truncate(tenth).Seconds())
}

// doing adds the active path. Of branches that run side by side it follows the first.
func (d *describer) doing(node *Place, path []Link) []Link {
	if !d.frame.Look(node).Entered {
		return path
	}
	path = append(path, *d.Link(node))
	if i := slices.IndexFunc(node.Children, func(child *Place) bool { return d.frame.Look(child).Entered }); i >= 0 {
		return d.doing(node.Children[i], path)
	}
	return path
}

func (d *describer) arrows() (arrows []Arrow) {
	for _, e := range slices.Backward(d.past) {
		if e.Time < d.frame.Time-arrowTime || len(arrows) == mostArrows {
			break
		}
		if e.Kind != bt.EventAbort {
			continue
		}
		from, hasFrom := d.shown.nearest(e.By)
		to, hasTo := d.shown.nearest(e.Place)
		isDrawn := func(a Arrow) bool { return a.From == from || a.To == to }
		if hasFrom && hasTo && from != to && !slices.ContainsFunc(arrows, isDrawn) {
			arrows = append(arrows, Arrow{from, to, fmt.Sprintf("aborted at %.1fs", e.Time.Seconds())})
		}
	}
	return arrows
}

func (d *describer) keys() []Key {
	keys, unwritten := slices.Clone(d.frame.Keys), map[string]*Key{}
	for i, k := range keys {
		unwritten[k.Name] = &keys[i]
		if strings.Contains(k.Type, "vec2") {
			keys[i].Value = inBrackets.Replace(k.Value)
		}
	}
	for i := len(d.past) - 1; i >= 0 && len(unwritten) > 0; i-- {
		if e := &d.past[i]; e.Kind == bt.EventWrite && unwritten[e.Key] != nil {
			by := d.Link(e.By)
			if by == nil && e.Writer != "" {
				by = &Link{Name: e.Writer}
			}
			unwritten[e.Key].Write = &Write{e.At, e.Time.Seconds(), by}
			delete(unwritten, e.Key)
		}
	}
	return keys
}

// inBrackets writes a point as it is typed.
var inBrackets = strings.NewReplacer("(", "[", ")", "]")
