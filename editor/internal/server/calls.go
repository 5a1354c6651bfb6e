package server

import (
	"errors"

	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/view"
	"github.com/kinome/kinome/internal/lang/edit"
)

// spot names a tree, and perhaps a part of it.
type spot struct{ Tree, ID string }

func (s spot) part(f *folder.Folder) (*edit.Part, error) {
	t, err := f.Project.Tree(s.Tree)
	if err != nil {
		return nil, err
	}
	return t.Part(s.ID)
}

type (
	nothing  struct{}
	drawCall struct {
		Tree     string
		Sideways bool
		Folded   []string
	}
	completeCall struct {
		spot
		edit.Setting
		Caret int
	}
	searchCall struct{ Text, Tree string }
	copyCall   struct {
		Tree string
		IDs  []string
	}
	sourceCall struct {
		File string
		spot
	}
	editCall struct {
		Edits []edit.Edit
		Base  map[string]string
	}
	settleCall struct{ File, Keep string }

	copied struct {
		YAML string `json:"yaml"`
	}
	source struct {
		Text string `json:"text"`
		Line int    `json:"line"`
	}
	outcome struct {
		Revision int      `json:"revision"`
		Tree     string   `json:"tree,omitempty"`
		Select   []string `json:"select,omitempty"`
		Notes    []string `json:"notes,omitempty"`
	}
)

func (s *Server) handleEditing() {
	Handle(s, "workspace", func(f *folder.Folder, _ nothing) (view.Workspace, error) { return view.OfFolder(f), nil })
	Handle(s, "catalogue", catalogueOf)
	Handle(s, "tree", s.draw)
	Handle(s, "details", s.details)
	Handle(s, "keys", s.keys)
	Handle(s, "complete", complete)
	Handle(s, "search", search)
	Handle(s, "copy", copyParts)
	Handle(s, "source", sourceOf)
	handleChange(s, "edit", func(f *folder.Folder, in editCall) (edit.Outcome, error) { return f.Edit(in.Edits, in.Base) })
	handleChange(s, "undo", func(f *folder.Folder, _ nothing) (edit.Outcome, error) { return f.Undo() })
	handleChange(s, "redo", func(f *folder.Folder, _ nothing) (edit.Outcome, error) { return f.Redo() })
	handleChange(s, "settle", settle)
}

func handleChange[In any](s *Server, name string, change func(*folder.Folder, In) (edit.Outcome, error)) {
	Handle(s, name, func(f *folder.Folder, in In) (outcome, error) {
		o, err := change(f, in)
		return outcome{f.Revision, o.Tree, o.Select, o.Notes}, err
	})
}

func catalogueOf(f *folder.Folder, in spot) (view.Catalogue, error) {
	t, err := f.Project.Tree(in.Tree)
	if err != nil {
		return view.Catalogue{}, err
	}
	return view.CatalogueOf(t), nil
}

func (s *Server) draw(f *folder.Folder, in drawCall) (view.Drawing, error) {
	if running := s.Running(in.Tree); running != nil {
		return view.DrawRunning(running, in.Sideways, in.Folded), nil
	}
	t, err := f.Project.Tree(in.Tree)
	if err != nil {
		return view.Drawing{}, err
	}
	return s.describer.Draw(t, in.Sideways, in.Folded), nil
}

func (s *Server) details(f *folder.Folder, in spot) (view.Details, error) {
	if running := s.Running(in.Tree); running != nil {
		return view.RunningDetails(running, in.ID)
	}
	p, err := in.part(f)
	if err != nil {
		return view.Details{}, err
	}
	return s.describer.Details(f.Project, p), nil
}

func (s *Server) keys(f *folder.Folder, in spot) (view.Blackboard, error) {
	if running := s.Running(in.Tree); running != nil {
		return view.RunningKeys(running), nil
	}
	t, err := f.Project.Tree(in.Tree)
	if err != nil {
		return view.Blackboard{}, err
	}
	return view.BlackboardOf(f.Project, t), nil
}

func complete(f *folder.Folder, in completeCall) (view.Completion, error) {
	p, err := in.part(f)
	if err != nil {
		return view.Completion{}, err
	}
	return view.Complete(p, in.Setting, in.Caret)
}

func search(f *folder.Folder, in searchCall) (view.Found, error) {
	return view.Search(f.Project, in.Text, in.Tree), nil
}

func copyParts(f *folder.Folder, in copyCall) (copied, error) {
	t, err := f.Project.Tree(in.Tree)
	if err != nil {
		return copied{}, err
	}
	text, err := t.Copy(in.IDs)
	return copied{text}, err
}

func sourceOf(f *folder.Folder, in sourceCall) (source, error) {
	text, line, err := f.Project.Source(in.File, in.Tree, in.ID)
	return source{text, line}, err
}

func settle(f *folder.Folder, in settleCall) (edit.Outcome, error) {
	if in.Keep != "mine" && in.Keep != "disk" {
		return edit.Outcome{}, errors.New(`say which to keep: "mine" or "disk"`)
	}
	return edit.Outcome{}, f.Settle(in.File, in.Keep == "mine")
}
