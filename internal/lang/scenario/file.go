package scenario

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/loader"
	"github.com/kinome/kinome/internal/lang/stubs"
)

// File is a tree file, which may be a scenario.
type File struct {
	// Trees lists the file's own trees in order, and Included those of the files that it includes.
	Trees, Included []*bt.Tree
	// Warnings lists the keys that nothing uses, and the events that come too late.
	Warnings bt.Problems

	source
	script
}

// source is what it takes to load a fresh copy.
type source struct {
	fsys     fs.FS
	path     string
	registry *catalogue.Registry
	cast     *cast
}

// disk is the whole file system. Unlike os.DirFS it takes paths that are absolute or lead upwards.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(filepath.FromSlash(name)) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.FromSlash(name)) }

// Identity is the same for all the paths that lead to one file.
func (disk) Identity(name string) string {
	absolute, err := filepath.Abs(filepath.FromSlash(name))
	if err != nil {
		return name
	}
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	return absolute
}

// Find expands folders to the tree files in and beneath them, sorted.
func Find(paths ...string) ([]string, error) { return loader.Find(disk{}, paths) }

// Registry returns the built-in types, Stub, and all that the catalogue files declare.
func Registry(catalogues ...string) (*catalogue.Registry, error) {
	return stubs.Registry(disk{}, catalogues...)
}

// Open loads a file from disk. The error is a [bt.Problems].
func Open(path string, catalogues ...string) (*File, error) {
	return OpenFS(disk{}, path, catalogues...)
}

// OpenFS is [Open] for any file system.
func OpenFS(fsys fs.FS, path string, catalogues ...string) (*File, error) {
	r, err := registryFor(fsys, path, catalogues)
	if err != nil {
		return nil, err
	}
	return source{fsys, path, r, &cast{}}.open()
}

// registryFor leaves the catalogues out if the file is one of them, since a catalogue is not checked against itself.
func registryFor(fsys fs.FS, path string, catalogues []string) (*catalogue.Registry, error) {
	r, err := stubs.Registry(fsys, catalogues...)
	isFile := func(other string) bool { return disk{}.Identity(other) == disk{}.Identity(path) }
	if err == nil && slices.ContainsFunc(catalogues, isFile) {
		return stubs.Registry(fsys)
	}
	return r, err
}

func (s source) open() (*File, error) {
	f, result := s.load()
	if err := result.Report.Err(); err != nil {
		return nil, err
	}
	return f, nil
}

// load gives what there is of the file, whatever its problems.
func (s source) load() (*File, *loader.Result) {
	result := loader.Load(s.fsys, []string{s.path}, loader.Options{Registry: s.registry, StandIn: stubs.StandIn, Entity: s.cast.entity})
	f := &File{Trees: result.Trees, Included: result.Included, source: s}
	f.read(result, s)
	f.Warnings = result.Report.Warnings()
	return f, result
}

// HasRun reports whether the file has a `run` section.
func (f *File) HasRun() bool { return f.hasRun }

// Choose has Run play one of the file's trees, in a Mode without Reload. It drops the events that
// were written for another tree's keys, and reports whether there were any.
func (f *File) Choose(t *bt.Tree) (dropped bool) {
	if t == f.tree {
		return false
	}
	dropped = len(f.events) > 0
	f.tree, f.events = t, nil
	return dropped
}

// HasExpect reports whether the file has an `expect` section.
func (f *File) HasExpect() bool { return f.expect != nil }

func (f *File) allTrees() []*bt.Tree { return slices.Concat(f.Trees, f.Included) }

func (f *File) problem(cause, remedy string) error {
	return bt.Problems{{Origin: bt.Origin{File: f.path, Line: 1, Column: 1}, Cause: cause, Remedy: remedy}}
}
