package folder

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"

	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/treefile/importer"
)

// loneFile is all that the importer sees, so that a file's own includes cannot lead it to the disk.
type loneFile struct {
	name string
	data []byte
}

func (f loneFile) Open(name string) (fs.File, error) {
	if name != f.name {
		return nil, errors.New("the editor sees only the file that it is given; convert this one with kinome import")
	}
	return fstest.MapFS{name: {Data: f.data}}.Open(name)
}

// convertImports gives each import among the edits its YAML, and returns the importer's notes.
func convertImports(edits []edit.Edit) (notes []string, err error) {
	for i, e := range edits {
		if e.Op != "import" {
			continue
		}
		name := path.Base(strings.ReplaceAll(e.Name, `\`, "/"))
		if !fs.ValidPath(name) || name == "." {
			return nil, errors.New("the file to import has no name")
		}
		result, err := importer.Import(name, importer.Options{FS: loneFile{name, e.Data}})
		if err != nil {
			return nil, err
		}
		edits[i].Name, edits[i].YAML = name, string(result.YAML)
		for _, note := range result.Notes {
			notes = append(notes, note.String())
		}
	}
	return notes, nil
}
