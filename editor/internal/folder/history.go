package folder

import (
	"errors"
	"fmt"

	"github.com/kinome/kinome/internal/lang/edit"
)

// maxHistoryBytes bounds the text that undo keeps. The oldest steps go first.
const maxHistoryBytes = 256 << 20

// history is the steps that can be undone and redone, the latest of each last.
type history struct{ done, undone []edit.Outcome }

func (h *history) record(step edit.Outcome) {
	h.done, h.undone = append(h.done, step), nil
	size := 0
	for i := len(h.done) - 1; i >= 0; i-- {
		for _, c := range h.done[i].Changes {
			if c.Before != nil {
				size += len(c.Before.Data)
			}
		}
		if size > maxHistoryBytes {
			h.done = append([]edit.Outcome(nil), h.done[i:]...)
			return
		}
	}
}

// Labels says what Undo and Redo would do. Either is empty if there is nothing.
func (h *history) Labels() (undo, redo string) {
	if len(h.done) > 0 {
		undo = h.done[len(h.done)-1].Label
	}
	if len(h.undone) > 0 {
		redo = h.undone[len(h.undone)-1].Label
	}
	return undo, redo
}

// Undo gives the files of the last step the bytes that they had before it.
func (f *Folder) Undo() (edit.Outcome, error) { return f.reverse(&f.done, &f.undone, "undone") }

// Redo takes back an Undo.
func (f *Folder) Redo() (edit.Outcome, error) { return f.reverse(&f.undone, &f.done, "redone") }

// reverse takes back the last step of one list, and puts the step that would take that back on the other.
func (f *Folder) reverse(from, to *[]edit.Outcome, verb string) (edit.Outcome, error) {
	f.Sync()
	if len(*from) == 0 {
		return edit.Outcome{}, errors.New("there is nothing to be " + verb)
	}
	step := (*from)[len(*from)-1]
	*from = (*from)[:len(*from)-1]
	var reversed []edit.Change
	for _, c := range step.Changes {
		if !f.Project.Version(c.Path).Same(c.After) || c.After == nil && f.isTaken(c.Path) {
			f.Revision++ // the step is dropped, so that those beneath it can be reached
			return edit.Outcome{}, fmt.Errorf("%q cannot be %s, since that would overwrite a later change to %s that was made outside the editor", step.Label, verb, c.Path)
		}
		reversed = append(reversed, edit.Change{Path: c.Path, Before: c.After, After: c.Before})
	}
	f.Project.Revert(step.Changes)
	f.commit(reversed)
	step.Changes, step.Notes = reversed, nil
	step.Tree, step.Select, step.TreeBefore, step.SelectBefore = step.TreeBefore, step.SelectBefore, step.Tree, step.Select
	*to = append(*to, step)
	return step, nil
}
