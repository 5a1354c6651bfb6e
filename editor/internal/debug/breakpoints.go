package debug

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/debugger/wire"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/expr"
	"github.com/kinome/kinome/internal/lang/scenario"
)

const mostBreakpoints = 200

// breakpoint is kept by the ID of its part, which is why it outlives renames and moves.
type breakpoint struct {
	ID      int             `json:"id"`
	On      control.Trigger `json:"on"`
	Tree    string          `json:"tree"`
	Part    string          `json:"part,omitempty"`
	Text    string          `json:"text,omitempty"`
	Agent   *only           `json:"agent,omitempty"`
	Off     bool            `json:"off,omitempty"`
	Problem string          `json:"problem,omitempty"`

	// One of these is set: its tree is in a file, or only in a game.
	tracker moment.Tracker
	running *record.Tree
}

type only struct {
	Source string    `json:"source"`
	ID     record.ID `json:"id,string"`
	Name   string    `json:"name"`
}

type breakpointList struct {
	List []breakpoint `json:"list"`
}

// setBreakpoints takes a new list, if there is one. Of those that it knows, only Off and Agent can change.
func (d *debugger) setBreakpoints(f *folder.Folder, in breakpointList) (breakpointList, error) {
	if len(in.List) > mostBreakpoints {
		return breakpointList{}, fmt.Errorf("there can be at most %d breakpoints; remove some", mostBreakpoints)
	}
	for i, b := range in.List {
		if known := slices.IndexFunc(d.breakpoints, func(old breakpoint) bool { return old.ID == b.ID }); known >= 0 {
			in.List[i] = d.breakpoints[known]
			in.List[i].Off, in.List[i].Agent = b.Off, b.Agent
		} else if err := d.adopt(f.Project, &in.List[i]); err != nil {
			return breakpointList{}, err
		}
	}
	if in.List != nil {
		d.breakpoints = in.List
	}
	d.isDeserted = false
	d.sendStops(f)
	list := append([]breakpoint{}, d.breakpoints...)
	for _, w := range d.games.Worlds() {
		problems := w.Status().Problems
		for i, b := range list {
			list[i].Problem = cmp.Or(b.Problem, problems[b.ID])
		}
	}
	return breakpointList{list}, nil
}

func (d *debugger) adopt(project *edit.Project, b *breakpoint) error {
	if !slices.Contains([]control.Trigger{control.OnEnter, control.OnLeave, control.OnAbort, control.OnKey, control.OnExpression}, b.On) {
		return fmt.Errorf("there is no breakpoint on %q", b.On)
	}
	d.lastID++
	b.ID, b.running = d.lastID, d.running.find(b.Tree)
	if b.running != nil {
		return nil
	}
	t, err := project.Tree(b.Tree)
	if err != nil {
		return err
	}
	b.tracker = moment.Track(t)
	if b.On != control.OnExpression || t.Load.Checked().File == nil {
		return nil
	}
	// A scenario's check is an expression over the same keys.
	trial := scenario.Script{Tree: t.Name, Updates: 1, Checks: []scenario.Assertion{{Update: 1, That: b.Text}}}
	_, err = trial.Start(project, t.File.Path, t.Load.Registry)
	if problems, ok := errors.AsType[bt.Problems](err); ok {
		return errors.New(problems[0].Cause + "; " + problems[0].Remedy)
	}
	return err
}

// letGo leaves no game paused, or about to be, with nobody there to resume it.
func (d *debugger) letGo(f *folder.Folder) {
	d.isDeserted = true
	d.sendStops(f)
	for _, w := range d.games.Worlds() {
		if w.Status().Paused {
			_ = w.Do(wire.Order{Op: wire.Resume}) // a game that does not answer resumes when its link ends
		}
	}
}

// sendStops brings the breakpoints up to date with the files, and the games with them.
func (d *debugger) sendStops(f *folder.Folder) {
	var stops []Stop
	for i := range d.breakpoints {
		b := &d.breakpoints[i]
		stop := Stop{Stop: control.Stop{ID: b.ID, On: b.On}}
		if b.Agent != nil {
			stop.Source, stop.Agent = b.Agent.Source, b.Agent.ID
		}
		switch {
		case b.running != nil:
			b.Problem = b.findRunning(&stop)
		case b.Part != "":
			b.Problem = b.findPart(f.Project, &stop)
		default:
			b.Problem = b.findKeys(f.Project, &stop)
		}
		if b.Problem == "" && !b.Off && !d.isDeserted {
			stops = append(stops, stop)
		}
	}
	if !reflect.DeepEqual(stops, d.stops) {
		d.stops = stops
		d.games.SetStops(stops)
	}
}

// Each of these fills in a stop, or says why it cannot.

func (b *breakpoint) findRunning(stop *Stop) (problem string) {
	stop.Tree = b.running.Name
	if b.Part == "" {
		stop.Text = b.Text
		return ""
	}
	i := slices.IndexFunc(b.running.Places, func(p *record.Place) bool { return p.Path == b.Part })
	if i < 0 {
		return "the node is gone"
	}
	node := b.running.Places[i].Node()
	for b.Text = node.Name; node.Parent != nil; node = node.Parent {
		stop.Steps = slices.Insert(stop.Steps, 0, slices.Index(node.Parent.Children, node))
	}
	return ""
}

func (b *breakpoint) findPart(project *edit.Project, stop *Stop) (problem string) {
	var part *edit.Part
	// An alias gives a part the same ID in several trees, so its own tree comes first. It may have been moved to another.
	_, found := b.tracker.Follow(project)
	if found {
		part, _ = b.tracker.Tree.Part(b.Part)
	}
	for _, t := range project.Trees() {
		if part == nil {
			part, _ = t.Part(b.Part)
		}
	}
	// A node that was cut and pasted in a text editor, with a save between, is known only by its name.
	if parts := b.tracker.Tree.Parts(); part == nil && found {
		if i := slices.IndexFunc(parts, b.isNamesake); i >= 0 {
			part, b.Part = parts[i], parts[i].ID
		}
	}
	if part == nil {
		return "the node is gone"
	}
	if part.Tree != b.tracker.Tree {
		b.tracker = moment.Track(part.Tree)
	}
	b.Tree, b.Text, stop.Tree = part.Tree.Ref(), part.Title(), part.Tree.Name
	for ; part.Parent != nil; part = part.Parent {
		if part.Disabled() {
			return "the node is disabled"
		}
		enabled := slices.DeleteFunc(slices.Clone(part.Parent.Children), (*edit.Part).Disabled)
		stop.Steps = slices.Insert(stop.Steps, 0, slices.Index(enabled, part))
	}
	return ""
}

func (b *breakpoint) isNamesake(part *edit.Part) bool {
	isNode := part.Parent == nil || slices.Contains(part.Parent.Children, part)
	return isNode && b.Text != "" && part.Value().Get("name").String() == b.Text
}

func (b *breakpoint) findKeys(project *edit.Project, stop *Stop) (problem string) {
	renamed, found := b.tracker.Follow(project)
	if !found {
		return "the tree is gone"
	}
	if b.On == control.OnKey {
		b.Text = cmp.Or(renamed[b.Text], b.Text)
	} else {
		for _, name := range slices.Backward(expr.KeySpans(b.Text)) {
			if to := renamed[name.Text]; to != "" {
				b.Text = b.Text[:name.From] + expr.QuoteName(to) + b.Text[name.To:]
			}
		}
	}
	b.Tree, stop.Tree, stop.Text = b.tracker.Tree.Ref(), b.tracker.Tree.Name, b.Text
	return ""
}
