package scenario

import (
	"errors"
	"io"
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
	// Warnings lists what is accepted and does nothing. [CheckFS] has those about the trees' shapes too.
	Warnings bt.Problems
	// Scenarios lists the file's runs. A file with none has one, with no inputs.
	Scenarios []*Scenario

	hasRun bool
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
	return source{fsys: fsys, path: path, registry: r, cast: &cast{}}.open()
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

// HasRun reports whether the file has a `run` section.
func (f *File) HasRun() bool { return f.hasRun }

// HasExpect reports whether any of the file's scenarios is a test.
func (f *File) HasExpect() bool { return slices.ContainsFunc(f.Scenarios, (*Scenario).IsTest) }

// Run writes the trace of the first scenario.
func (f *File) Run(w io.Writer, m Mode) error { return f.Scenarios[0].Trace(w, m) }

// Test tests all the scenarios.
func (f *File) Test(m Mode) (err error) {
	for _, s := range f.Scenarios {
		err = errors.Join(err, s.Test(m))
	}
	return err
}
