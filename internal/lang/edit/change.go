package edit

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Edit is one change. Op says which, and so which of the other fields are read:
// editor/web/protocol.ts lists them.
type Edit struct {
	Op   string   `json:"op"`
	File string   `json:"file,omitempty"`
	Tree string   `json:"tree,omitempty"`
	ID   string   `json:"id,omitempty"`
	IDs  []string `json:"ids,omitempty"`
	To   Target   `json:"to,omitzero"`
	Name string   `json:"name,omitempty"`
	Type string   `json:"type,omitempty"`
	Kind string   `json:"kind,omitempty"`
	Setting
	Set      []Setting     `json:"set,omitempty"`
	YAML     string        `json:"yaml,omitempty"`
	Onto     string        `json:"onto,omitempty"`
	Fix      *document.Fix `json:"fix,omitempty"`
	Index    int           `json:"index,omitempty"`
	Scope    Scope         `json:"scope,omitempty"`
	Field    string        `json:"field,omitempty"`
	Data     []byte        `json:"data,omitempty"`
	Disabled bool          `json:"disabled,omitempty"`
	Starter  bool          `json:"starter,omitempty"`
	Was      bool          `json:"was,omitempty"`
}

// Outcome is what edits did.
type Outcome struct {
	// Label names the edits for undo, as in "Delete Wait".
	Label string
	// Tree is the Ref of the tree to show, and Select has the IDs of the parts that were made or changed.
	Tree   string
	Select []string
	// TreeBefore and SelectBefore are what to show if the edits are undone.
	TreeBefore   string
	SelectBefore []string
	// Notes say what an import could not carry over, or a rename could not follow.
	Notes   []string
	Changes []Change
}

// Change is what became of one file. A nil version is a file that is not there.
type Change struct {
	Path          string
	Before, After *Version
}

var operations = map[string]func(*change, Edit) error{
	"add": (*change).add, "paste": (*change).paste, "move": (*change).move, "delete": (*change).delete,
	"duplicate": (*change).duplicate, "disable": (*change).disable, "wrap": (*change).wrap,
	"change-type": (*change).changeType, "extract": (*change).extract, "unshare": (*change).unshare,
	"set": (*change).set, "move-item": (*change).moveItem, "note": (*change).note,
	"add-key": (*change).addKey, "set-key": (*change).setKey, "rename-key": (*change).renameKey, "delete-key": (*change).deleteKey,
	"extend": (*change).extend, "add-type": (*change).addType, "add-tree": (*change).addTree, "rename-tree": (*change).renameTree, "delete-tree": (*change).deleteTree,
	"add-file": (*change).addFile, "rename-file": (*change).renameFile, "delete-file": (*change).deleteFile,
	"write-file": (*change).writeFile, "fix": (*change).fix, "import": (*change).importFile,
}

// change is a call of Apply in progress. An operation changes the values of the files that it has opened.
type change struct {
	*Project
	outcome Outcome
	before  map[string]*Version // of each file that has been touched
	opened  []*File
	shown   string // the tree to show, as Name@path
}

func refusef(format string, args ...any) error { return fmt.Errorf(format, args...) }

// Apply makes edits in order. If one is refused, none is made.
func (p *Project) Apply(edits ...Edit) (Outcome, error) {
	return p.transact(func(c *change) error {
		for _, e := range edits {
			operation := operations[e.Op]
			if operation == nil {
				return refusef("there is no edit %q", e.Op)
			}
			c.noteOrigin(e)
			if err := operation(c, e); err != nil {
				return err
			}
			if err := c.save(); err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *Project) transact(do func(*change) error) (Outcome, error) {
	c := &change{Project: p, before: map[string]*Version{}}
	done := false
	defer func() {
		if !done {
			for path, version := range c.before {
				p.Restore(path, version)
			}
		}
	}()
	if err := do(c); err != nil {
		return Outcome{}, err
	}
	done = true
	return c.finish(), nil
}

// noteOrigin keeps what the first edit to a tree is about.
func (c *change) noteOrigin(e Edit) {
	if c.outcome.TreeBefore != "" {
		return
	}
	c.outcome.TreeBefore, c.outcome.SelectBefore = e.Tree, e.IDs
	if id := cmp.Or(e.ID, e.To.Parent); id != "" && e.IDs == nil {
		c.outcome.SelectBefore = []string{id}
	}
}

// Revert takes back the changes of an outcome.
func (p *Project) Revert(changes []Change) {
	for _, change := range changes {
		p.Restore(change.Path, change.Before)
	}
}

// Version returns a file's version, or nil if there is no such file.
func (p *Project) Version(path string) *Version {
	if f := p.files[path]; f != nil {
		return f.Version
	}
	return nil
}

// Same reports whether two versions have the same bytes, or are both nil.
func (v *Version) Same(other *Version) bool {
	return v == other || v != nil && other != nil && bytes.Equal(v.Data, other.Data)
}

// touch notes a file's version before it is first replaced.
func (c *change) touch(path string) {
	if _, noted := c.before[path]; !noted {
		c.before[path] = c.Version(path)
	}
}

// open lets the current operation change a file's values.
func (c *change) open(f *File) error {
	if f.Locked != "" {
		return refusef("%s cannot be changed here until its text is mended: %s", f.Path, f.Locked)
	}
	c.touch(f.Path)
	if !slices.Contains(c.opened, f) {
		c.opened = append(c.opened, f)
	}
	return nil
}

// openTree finds a tree, opens its file, and has it shown afterwards.
func (c *change) openTree(ref string) (*Tree, error) {
	t, err := c.Tree(ref)
	if err != nil {
		return nil, err
	}
	if t.InGame() {
		return nil, refusef("the tree %q is built in Go; change it in the game", t.Name)
	}
	t.Parts()
	t.Keys()
	c.shown = t.fullRef()
	return t, c.open(t.File)
}

func (c *change) openPart(e Edit) (*Part, error) {
	t, err := c.openTree(e.Tree)
	if err != nil {
		return nil, err
	}
	c.outcome.Select = []string{e.ID}
	return t.Part(e.ID)
}

// choose selects the parts that values are about to be. They get IDs now, which saving carries over.
func (c *change) choose(values ...*splice.Value) {
	c.outcome.Select = nil
	for _, v := range values {
		if v.Kind != document.Mapping {
			continue
		}
		if v.ID == 0 {
			c.lastID++
			v.ID = c.lastID
		}
		c.outcome.Select = append(c.outcome.Select, strconv.Itoa(v.ID))
	}
}

func (c *change) label(format string, args ...any) {
	if c.outcome.Label == "" {
		c.outcome.Label = fmt.Sprintf(format, args...)
	}
}

// save writes the opened files' values into their text.
func (c *change) save() error {
	for _, f := range c.opened {
		data, doc, err := f.doc.Save()
		if err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
		if len(data) > document.MaxBytes || doc.Top.Value.Count(document.MaxEntries) > document.MaxEntries {
			return refusef("%s would be too large to load: the limit is %d entries and %d MiB", f.Path, document.MaxEntries, document.MaxBytes>>20)
		}
		saved := &File{Path: f.Path, Version: &Version{Data: data}, doc: doc}
		c.number(saved)
		c.replace(f.Path, saved)
	}
	c.opened = nil
	return nil
}

func (c *change) finish() Outcome {
	for _, path := range slices.Sorted(maps.Keys(c.before)) {
		if before, after := c.before[path], c.Version(path); !before.Same(after) {
			c.outcome.Changes = append(c.outcome.Changes, Change{path, before, after})
		}
	}
	if t, err := c.Tree(c.shown); err == nil {
		c.outcome.Tree = t.Ref()
	}
	return c.outcome
}
