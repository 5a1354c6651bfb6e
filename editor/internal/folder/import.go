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

// convertImports gives each import among the edits its YAML, and returns the importer's notes.
// The importer sees the one file alone, so the file's own includes cannot lead it to the disk.
func convertImports(edits []edit.Edit) (notes []string, err error) {
	for i, e := range edits {
		if e.Op != "import" {
			continue
		}
		name := path.Base(strings.ReplaceAll(e.Name, `\`, "/"))
		if !fs.ValidPath(name) || name == "." {
			return nil, errors.New("the file to import has no name")
		}
		result, err := importer.Import(name, importer.Options{FS: fstest.MapFS{name: {Data: e.Data}}})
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
