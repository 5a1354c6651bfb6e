package folder

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// catalogues is the game's types and keys. A game writes its catalogue again whenever they change.
type catalogues struct {
	folder   string
	paths    []string
	stamp    string // of the files, when they were last read
	registry *catalogue.Registry
	plain    *catalogue.Registry // without them
	err      error               // of the last reading; the registry is then an earlier one
}

func openCatalogues(folder string, paths []string) (c *catalogues, err error) {
	c = &catalogues{folder: folder, paths: paths}
	if c.plain, err = scenario.Registry(); err != nil {
		return nil, err
	}
	c.registry = c.plain
	c.refresh()
	return c, c.err
}

// refresh reads the files if they have changed, and reports whether they had.
func (c *catalogues) refresh() bool {
	stamp := ""
	for _, path := range c.paths {
		stamp += path
		if info, err := os.Stat(path); err == nil {
			stamp += fmt.Sprint(info.Size(), info.ModTime())
		}
	}
	if stamp == c.stamp {
		return false
	}
	c.stamp = stamp
	registry, err := scenario.Registry(c.paths...)
	if c.err = err; err == nil {
		c.registry = registry
	}
	return true
}

// registryFor does not check a catalogue that lies in the folder against itself.
func (c *catalogues) registryFor(name string) *catalogue.Registry {
	for _, path := range c.paths {
		a, errA := os.Stat(path)
		b, errB := os.Stat(filepath.Join(c.folder, filepath.FromSlash(name)))
		if errA == nil && errB == nil && os.SameFile(a, b) {
			return c.plain
		}
	}
	return c.registry
}

// CatalogueError says why the catalogues could not be read again, or is nil.
func (f *Folder) CatalogueError() error { return f.catalogues.err }
