package folder

import (
	"bytes"
	"testing/fstest"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/stubs"
)

// gameCatalogues are those that linked games have sent. They outlast the links, so that a restart shows no false problems.
type gameCatalogues struct {
	byFile map[string]*catalogue.Registry
	// These are of the last that came.
	text   []byte
	latest *catalogue.Registry
}

// UseGameCatalogue checks the files that a game runs against its catalogue. So are the others, unless catalogue files were named.
func (f *Folder) UseGameCatalogue(text []byte, paths []string) error {
	g := &f.games
	isNew := g.latest == nil || !bytes.Equal(text, g.text)
	if isNew {
		const name = "catalogue.yaml" // alone in its file system, so it can include nothing
		registry, err := stubs.Registry(fstest.MapFS{name: {Data: text}}, name)
		if err != nil {
			return err
		}
		g.text, g.latest = text, registry
	}
	for _, path := range paths {
		isNew = isNew || g.byFile[path] != g.latest
		g.byFile[path] = g.latest
	}
	if isNew {
		f.Project.Forget()
		f.Revision++
	}
	return nil
}

func (f *Folder) registryFor(name string) *catalogue.Registry {
	if own := f.games.byFile[name]; own != nil {
		return own
	}
	if f.games.latest != nil && len(f.catalogues.paths) == 0 && !f.isWrittenCatalogue(name) {
		return f.games.latest
	}
	return f.catalogues.registryFor(name)
}

// isWrittenCatalogue knows a catalogue that a game has written by its first line, so as not to check it against itself.
func (f *Folder) isWrittenCatalogue(name string) bool {
	heading, _, _ := bytes.Cut(f.games.text, []byte("\n"))
	file := f.Project.File(name)
	return file != nil && bytes.HasPrefix(file.Data, heading)
}
