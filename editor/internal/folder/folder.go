// Package folder keeps a project and the files of a folder in step. It writes each edit at once,
// notices changes made by others, keeps the edits that it cannot write, and undoes.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing/fstest"

	"github.com/kinome/kinome/internal/base/safefile"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit"
)

// Folder is an open folder. It is not safe for concurrent use.
type Folder struct {
	// Path is absolute.
	Path    string
	Project *edit.Project
	// Revision grows with every change.
	Revision int

	root       *os.Root
	write      func(root *os.Root, name string, data []byte, mode fs.FileMode) error
	onDisk     map[string]*diskFile
	unsaved    map[string]*Unsaved
	modes      map[string]fs.FileMode // that files are to have if they are made
	catalogues *catalogues
	games      gameCatalogues
	history
}

// Unsaved says why the editor's version of a file is not on the disk.
type Unsaved struct {
	Message string `json:"message"`
	// Conflict is set if the disk's file has changed as well, so that someone has to choose.
	Conflict bool `json:"conflict,omitempty"`
}

// Open reads the tree files in and beneath a folder. The catalogues may be anywhere.
func Open(path string, cataloguePaths []string) (*Folder, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(absolute)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot open the folder: %w", path, safefile.Cause(err))
	}
	catalogues, err := openCatalogues(absolute, cataloguePaths)
	if err != nil {
		_ = root.Close() // nothing was written
		return nil, err
	}
	f := &Folder{
		Path: absolute, games: gameCatalogues{byFile: map[string]*catalogue.Registry{}},
		root: root, write: safefile.Write, catalogues: catalogues,
		onDisk: map[string]*diskFile{}, unsaved: map[string]*Unsaved{}, modes: map[string]fs.FileMode{},
	}
	f.Project = edit.NewProject(f.registryFor)
	f.Sync()
	return f, nil
}

// Close lets go of the folder.
func (f *Folder) Close() error { return f.root.Close() }

// Unsaved returns the files whose edits are not on the disk, by path.
func (f *Folder) Unsaved() map[string]*Unsaved { return f.unsaved }

// Stale is the error for an edit or an undo that was meant for an earlier version of a file.
type Stale string

func (s Stale) Error() string { return string(s) }

// Edit makes edits as one step, and writes them. base has the hashes of the files that the caller saw.
// A file that cannot be written is no error: it becomes one of Unsaved.
func (f *Folder) Edit(edits []edit.Edit, base map[string]string) (edit.Outcome, error) {
	notes, err := convertImports(edits)
	if err != nil {
		return edit.Outcome{}, err
	}
	f.Sync()
	outcome, err := f.Project.Apply(edits...)
	outcome.Notes = append(notes, outcome.Notes...)
	if err != nil || len(outcome.Changes) == 0 {
		return outcome, err
	}
	for _, c := range outcome.Changes {
		if err := f.checkBase(c, base); err != nil {
			f.Project.Revert(outcome.Changes)
			return edit.Outcome{}, err
		}
	}
	for _, e := range edits {
		if old := f.onDisk[e.File]; old != nil && e.Op == "rename-file" {
			f.modes[e.To.Name] = old.info.Mode().Perm()
		}
	}
	f.record(outcome)
	f.commit(outcome.Changes)
	return outcome, nil
}

func (f *Folder) checkBase(c edit.Change, base map[string]string) error {
	if seen, known := base[c.Path]; known && c.Before != nil && seen != c.Before.Hash() {
		return Stale(c.Path + " has just been changed elsewhere, so the edit was not made; look at it, and try again")
	}
	if c.Before == nil && f.isTaken(c.Path) {
		return fmt.Errorf("%s is in the folder already, or its path leads through a file or out of the folder; choose another name", c.Path)
	}
	return nil
}

// commit writes the files of a step.
func (f *Folder) commit(changes []edit.Change) {
	for _, c := range changes {
		if f.unsaved[c.Path] == nil {
			f.unsaved[c.Path] = &Unsaved{}
		}
		f.read(c.Path, false) // someone may have saved it while the edit was being worked out
	}
	f.Revision++
	// The checks that the page will ask for can be made while the disk is waited for: neither changes what the other reads.
	var writing sync.WaitGroup
	defer writing.Wait()
	writing.Go(f.flush)
	f.Project.Problems()
}

// Settle ends a file's being unsaved. It writes the editor's version over whatever the disk has, or takes the disk's.
// Either way, undo brings back the version that lost.
func (f *Folder) Settle(path string, keepMine bool) error {
	f.Sync()
	if f.unsaved[path] == nil {
		return nil
	}
	mine, theirs := f.Project.Version(path), f.onDisk[path].version()
	step := edit.Outcome{Label: "Keep the editor's " + path, Changes: []edit.Change{{Path: path, Before: theirs, After: mine}}}
	if !keepMine {
		f.take(path, theirs)
		step = edit.Outcome{Label: "Keep the disk's " + path, Changes: []edit.Change{{Path: path, Before: mine, After: f.Project.Version(path)}}}
	}
	if f.unsaved[path].Conflict || !keepMine {
		f.record(step)
	}
	f.unsaved[path] = &Unsaved{}
	f.commit(nil)
	if still := f.unsaved[path]; still != nil {
		return errors.New(still.Message)
	}
	return nil
}

// Rescue copies the editor's versions of the unsaved files to a new temporary folder, and returns its path.
func (f *Folder) Rescue() (string, error) {
	dir, err := os.MkdirTemp("", "kinome-unsaved-")
	if err != nil {
		return "", err
	}
	copies := fstest.MapFS{}
	for path := range f.unsaved {
		if v := f.Project.Version(path); v != nil {
			copies[path] = &fstest.MapFile{Data: v.Data}
		}
	}
	return dir, os.CopyFS(dir, copies)
}
