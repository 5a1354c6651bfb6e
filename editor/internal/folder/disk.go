package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/kinome/kinome/internal/base/safefile"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/loader"
)

// diskFile is a file as it was last read or written.
type diskFile struct {
	info fs.FileInfo
	at   time.Time
	data []byte
	// isTree is false for a file that cannot be read, and for JSON of another kind.
	isTree bool
	err    error
}

func (d *diskFile) version() *edit.Version {
	if d == nil || !d.isTree {
		return nil
	}
	return &edit.Version{Data: d.data}
}

// isCurrent reports whether a file need not be read again. Some disks keep times only to two seconds,
// so a file that was read sooner than that after it changed may have changed again unseen.
func (d *diskFile) isCurrent(info fs.FileInfo) bool {
	return d != nil && os.SameFile(d.info, info) && d.info.Size() == info.Size() && d.info.Mode() == info.Mode() &&
		d.info.ModTime().Equal(info.ModTime()) && d.at.Sub(info.ModTime()).Abs() > 2*time.Second
}

// Sync takes in the changes that others have made, and tries again to write what is unsaved.
func (f *Folder) Sync() {
	if f.catalogues.refresh() {
		f.Project.Forget()
		f.Revision++
	}
	seen := map[string]bool{}
	for names := f.list(); len(names) > 0; {
		for _, name := range names {
			seen[name] = true
			f.read(name, false)
		}
		// An included file counts even if it is hidden, or is JSON without trees.
		names = nil
		for _, name := range f.Project.Includes() {
			if fs.ValidPath(name) && hasTreeExtension(name) && !seen[name] {
				names = append(names, name)
			}
			if d := f.onDisk[name]; d != nil && !d.isTree && d.err == nil {
				f.read(name, true)
			}
		}
	}
	for name := range f.onDisk {
		if !seen[name] {
			f.read(name, false)
		}
	}
	f.flush()
}

func hasTreeExtension(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name)))
}

// list finds the files that [loader.Find] would look at.
func (f *Folder) list() (names []string) {
	_ = fs.WalkDir(f.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // a folder that cannot be read has no files to show
		case name != "." && strings.IndexAny(entry.Name(), ".#~") == 0:
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && hasTreeExtension(name):
			names = append(names, name)
		}
		return nil
	})
	return names
}

// read looks at one file, and passes a change in it on to the project, unless that has edits of its own.
func (f *Folder) read(name string, isIncluded bool) {
	old := f.onDisk[name]
	now := f.load(name, old, isIncluded)
	if now == old {
		return
	}
	f.onDisk[name] = now
	if now == nil {
		delete(f.onDisk, name)
	}
	if fmt.Sprint(errorOf(old)) != fmt.Sprint(errorOf(now)) {
		f.Revision++
	}
	if old.version().Same(now.version()) {
		return
	}
	f.Revision++
	if f.unsaved[name] == nil {
		f.take(name, now.version())
		return
	}
	f.unsaved[name] = &Unsaved{Conflict: true, Message: name + " was changed on the disk while the editor had edits that it could not save; choose which to keep"}
}

func errorOf(d *diskFile) error {
	if d == nil {
		return nil
	}
	return d.err
}

func (f *Folder) load(name string, old *diskFile, isIncluded bool) *diskFile {
	info, err := f.root.Stat(name)
	if err != nil {
		link, linkErr := f.root.Lstat(name)
		if linkErr != nil {
			return nil
		}
		return &diskFile{info: link, err: safefile.Cause(err)}
	}
	if old.isCurrent(info) && !isIncluded {
		return old
	}
	d := &diskFile{info: info, at: time.Now()}
	if !isIncluded && old.version() == nil && !loader.IsTreeFile(f.root.FS(), name) && f.unsaved[name] == nil {
		return d
	}
	d.data, err = loader.ReadFile(f.root.FS(), name)
	if err == nil && len(d.data) > document.MaxBytes {
		err = fmt.Errorf("the file is too large: the limit is %d MiB", document.MaxBytes>>20)
	}
	if err != nil {
		return &diskFile{info: info, at: d.at, err: safefile.Cause(err)}
	}
	d.isTree = true
	return d
}

func (f *Folder) take(name string, v *edit.Version) {
	if v == nil {
		f.Project.Restore(name, nil)
	} else {
		f.Project.Put(name, v.Data)
	}
}

// isTaken reports whether the folder has something at a path that a new file would overwrite unseen.
func (f *Folder) isTaken(name string) bool {
	info, err := f.root.Lstat(name)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist) // the path may lead through a file, or out through a link
	}
	for _, d := range f.onDisk {
		if d.isTree && os.SameFile(d.info, info) { // itself, or on some disks itself in other case
			return false
		}
	}
	return true
}

// flush writes the unsaved files that are in no conflict. It deletes none until all are written,
// so that a file that is renamed is never lost.
func (f *Folder) flush() {
	names := slices.Sorted(maps.Keys(f.unsaved))
	var failure error
	for _, deleting := range []bool{false, true} {
		for _, name := range names {
			mine, state := f.Project.Version(name), f.unsaved[name]
			if state == nil || (mine == nil) != deleting {
				continue
			}
			var err error
			switch {
			case mine.Same(f.onDisk[name].version()):
			case state.Conflict:
				continue
			case deleting && failure != nil && f.isOnlyCopy(name):
				err = errors.New("another file has to be written first")
			default:
				err = f.store(name, mine)
			}
			failure = errors.Join(failure, err)
			f.report(name, err)
		}
	}
}

// isOnlyCopy reports whether a file may have been renamed to one that is not on the disk yet.
func (f *Folder) isOnlyCopy(name string) bool {
	for other := range f.unsaved {
		if other != name && f.onDisk[other] == nil {
			return true
		}
	}
	return false
}

func (f *Folder) store(name string, v *edit.Version) error {
	if v == nil {
		return f.remove(name)
	}
	mode, isKnown := f.modes[name]
	if !isKnown {
		mode = 0o666
	}
	if f.onDisk[name] == nil {
		if err := f.changeCase(name); err != nil {
			return err
		}
	}
	if err := f.write(f.root, name, v.Data, mode); err != nil {
		return err
	}
	info, err := f.root.Stat(name)
	if err == nil {
		f.onDisk[name] = &diskFile{info: info, at: info.ModTime(), data: v.Data, isTree: true}
	}
	return err
}

// changeCase renames a file that is only getting other capitals. Where that makes no other file,
// writing the new name and deleting the old would leave nothing.
func (f *Folder) changeCase(name string) error {
	for old := range f.unsaved {
		if old == name || !strings.EqualFold(old, name) || f.Project.File(old) != nil || f.onDisk[old] == nil {
			continue
		}
		if err := f.root.Rename(old, name); err != nil {
			return err
		}
		delete(f.onDisk, old)
	}
	return nil
}

func (f *Folder) remove(name string) error {
	mode := f.onDisk[name].info.Mode().Perm()
	if mode&0o200 == 0 {
		return safefile.ErrReadOnly
	}
	if err := f.root.Remove(name); err != nil {
		return err
	}
	f.modes[name] = mode
	delete(f.onDisk, name)
	return nil
}

func (f *Folder) report(name string, err error) {
	before := f.unsaved[name].Message
	if err == nil {
		delete(f.unsaved, name)
		if before != "" {
			f.Revision++
		}
		return
	}
	f.unsaved[name].Message = fmt.Sprintf("%s could not be saved: %v. The edit is kept while the editor runs, and is saved as soon as it can be.", name, safefile.Cause(err))
	if f.unsaved[name].Message != before {
		f.Revision++
	}
}

// Unreadable returns what is wrong with each file that is named like a tree file and cannot be read.
func (f *Folder) Unreadable() map[string]error {
	errs := map[string]error{}
	for name, d := range f.onDisk {
		if d.err != nil {
			errs[name] = d.err
		}
	}
	return errs
}
