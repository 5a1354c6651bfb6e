package edit

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"testing/fstest"

	"go.yaml.in/yaml/v4"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Project is tree files that may use each other. It is not safe for concurrent use.
// The trees, parts and fields that it gives are good until it next changes.
type Project struct {
	files    map[string]*File
	registry func(path string) *catalogue.Registry
	loads    map[string]*Load // by path
	trees    []*Tree          // nil until they are asked for
	trial    *Load            // of the last value that was tried, until anything changes
	lastID   int
}

// NewProject returns a project with no files. registry gives the game's types and keys for a file.
func NewProject(registry func(path string) *catalogue.Registry) *Project {
	return &Project{files: map[string]*File{}, registry: registry, loads: map[string]*Load{}}
}

// File returns the file at a path, or nil.
func (p *Project) File(path string) *File { return p.files[path] }

// Files returns the files, sorted by path.
func (p *Project) Files() []*File {
	var files []*File
	for _, path := range slices.Sorted(maps.Keys(p.files)) {
		files = append(files, p.files[path])
	}
	return files
}

// Put adds or replaces a file. Parts that can be recognised keep their IDs.
func (p *Project) Put(path string, data []byte) {
	f := parseFile(path, data)
	if old := p.files[path]; old != nil {
		inheritIDs(old.top(), f.top())
	}
	p.number(f)
	p.replace(path, f)
}

// Restore brings a file back as it was, with its parts' IDs. A nil version removes the file.
func (p *Project) Restore(path string, v *Version) {
	if v == nil {
		p.replace(path, nil)
		return
	}
	f := parseFile(path, v.Data)
	f.Version = v
	ids := v.ids
	mappings(f.top(), func(m *splice.Value) {
		if len(ids) > 0 {
			m.ID, ids = ids[0], ids[1:]
		}
	})
	p.replace(path, f)
}

func (p *Project) replace(path string, f *File) {
	if f == nil {
		delete(p.files, path)
	} else {
		p.files[path] = f
	}
	maps.DeleteFunc(p.loads, func(_ string, l *Load) bool { return slices.Contains(l.paths, path) })
	trial := p.trial
	p.trees, p.trial = nil, nil
	// A value is checked as it is typed, so the edit that follows need not wait for the same check.
	wasTried := trial != nil && f != nil && trial.file.Path == path && trial.file.Same(f.Version)
	if wasTried {
		p.Load(f).checked = trial.checked
	}
}

// Forget drops all that has been worked out. Call it when the registry has changed.
func (p *Project) Forget() {
	clear(p.loads)
	p.trees, p.trial = nil, nil
}

// Includes lists the paths that the files include, whether or not the project has them.
func (p *Project) Includes() (paths []string) {
	for _, f := range p.Files() {
		for _, include := range f.includes() {
			paths = append(paths, f.resolve(include))
		}
	}
	return paths
}

// Reach lists a path and all that its file includes, at any remove.
func (p *Project) Reach(path string) []string {
	paths, seen := []string{path}, map[string]bool{path: true}
	for i := 0; i < len(paths); i++ {
		f := p.files[paths[i]]
		if f == nil {
			continue
		}
		for _, include := range f.includes() {
			if target := f.resolve(include); !seen[target] {
				paths, seen[target] = append(paths, target), true
			}
		}
	}
	return paths
}

// Open makes the project an [fs.FS] of its files as they are in memory, which may be ahead of the disk.
func (p *Project) Open(name string) (fs.File, error) {
	if f := p.files[name]; f != nil {
		return fstest.MapFS{"file": {Data: f.Data}}.Open("file") // its own path may lead upwards
	}
	if !fs.ValidPath(name) {
		return nil, errors.New("it lies outside the folder that is being edited (open a folder that has both files)")
	}
	all := fstest.MapFS{}
	for path, f := range p.files {
		all[path] = &fstest.MapFile{Data: f.Data}
	}
	return all.Open(name)
}

// Composed makes the project a [document.Composer], so that an edit is parsed only once.
func (p *Project) Composed(name string) *yaml.Node {
	if f := p.files[name]; f != nil && f.Locked == "" {
		return f.doc.TakeNodes()
	}
	return nil
}

// Missing is the error for a file, tree, part or key that is not there, or no longer.
type Missing string

func (m Missing) Error() string { return string(m) }

func missingf(format string, args ...any) error { return Missing(fmt.Sprintf(format, args...)) }
