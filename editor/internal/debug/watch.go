package debug

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/lang/edit"
)

type watchCall struct {
	oneAgent
	moment.Question
	At   *moment.Cursor // nil for the present
	Seek int
}

type watched struct {
	Moment  *moment.Moment `json:"moment,omitempty"`
	World   *Status        `json:"world,omitempty"`
	Problem string         `json:"problem,omitempty"`
}

func (d *debugger) watch(f *folder.Folder, in watchCall) (answer watched, _ error) {
	if w, err := d.world(in.Source); err == nil {
		answer.World = new(w.Status())
	}
	err := d.withHistory(in.oneAgent, func(h *record.History) error {
		if !h.IsEmpty() {
			answer.Moment = d.describe(f.Project, h, in)
		}
		return nil
	})
	if err != nil && !errors.Is(err, errNoAgent) {
		answer.Problem = err.Error()
	}
	return answer, nil
}

func (d *debugger) describe(project *edit.Project, h *record.History, in watchCall) *moment.Moment {
	events, at := moment.Events(h.Events), moment.Cursor{Update: h.Last}
	if in.At != nil {
		at = *in.At
	}
	if in.Seek > 0 {
		at, _ = events.After(at, in.Hidden)
	} else if in.Seek < 0 {
		at, _ = events.Before(at, in.Hidden)
	}
	recorded := h.Frame(at)
	frame := moment.Frame{At: recorded.At, Time: recorded.Time, Root: recorded.Tree.Root, Look: recorded.Look, Why: recorded.Why}
	for _, k := range recorded.Keys {
		frame.Keys = append(frame.Keys, moment.Key{Name: k.Name, Type: k.Type, Value: k.Value, Choices: k.Choices})
	}
	binding, whole, own := d.bind(project, recorded.Tree, in.Tree)
	m := moment.Describe(binding, in.Question, frame, moment.History{Events: events, First: h.First, Last: h.Last, Interval: h.Interval})
	m.Agent, m.Whole, m.Tree = h.Agent.Name, whole, own
	switch {
	case recorded.Gone:
		m.Standstill = "gone"
	case recorded.Stopped:
		m.Standstill = "stopped"
	case recorded.Paused:
		m.Standstill = "paused"
	}
	return m
}

// bind lays a running tree over the files, or over its own drawing if that is what is open or no file has it.
// It also names that drawing, and the tree to open for it.
func (d *debugger) bind(project *edit.Project, t *record.Tree, open string) (b *moment.Binding, whole, own string) {
	whole = d.running.add(t)
	own = whole
	if b = moment.BindByName(project, t); b != nil {
		own = b.Tree()
	}
	if b == nil || open == whole {
		b = moment.BindWhole(whole, t)
	}
	return b, whole, own
}

// runningTrees are those that the page may ask to have drawn, the newest last.
type runningTrees []namedTree

type namedTree struct {
	name string
	tree *record.Tree
}

const mostRunningTrees = 64

// add names a tree by its content, so that the page draws it again exactly when it has changed.
func (r *runningTrees) add(t *record.Tree) string {
	if i := slices.IndexFunc(*r, func(known namedTree) bool { return known.tree == t }); i >= 0 {
		return (*r)[i].name
	}
	hash := fnv.New64a()
	for _, p := range t.Places {
		_, _ = fmt.Fprintln(hash, p.Path, p.Description, p.Aborts) // a hash takes all that it is given
	}
	name := fmt.Sprintf("%s@running:%x", t.Name, hash.Sum64())
	*r = slices.DeleteFunc(*r, func(known namedTree) bool { return known.name == name })
	*r = append((*r)[max(0, len(*r)+1-mostRunningTrees):], namedTree{name, t})
	return name
}

func (r *runningTrees) find(name string) *record.Tree {
	if i := slices.IndexFunc(*r, func(known namedTree) bool { return known.name == name }); i >= 0 {
		return (*r)[i].tree
	}
	return nil
}
