package scenario

import (
	"io/fs"
	"slices"

	"github.com/kinome/kinome/btdebug"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/loader"
)

// Checked is all that can be told of a file, even a broken one.
type Checked struct {
	// Problems lists the errors and all the warnings, those about the trees' shapes too.
	Problems []document.Problem
	// Result has the trees that compiled. They are to look at: to run one, start a scenario.
	Result *loader.Result
	// File is nil if there are errors.
	File *File
}

// CheckFS loads a file with what it includes, and looks for mistakes. The registry is one of [stubs.Registry].
func CheckFS(fsys fs.FS, path string, registry *catalogue.Registry) Checked {
	file, result := source{fsys: fsys, path: path, registry: registry, cast: &cast{}, forWarnings: true}.load()
	for _, s := range file.Scenarios {
		s.staged, s.source.forWarnings, s.source.cast = nil, false, &cast{}
	}
	for _, warning := range btdebug.Lint(slices.Concat(file.Trees, file.Included)...) {
		result.Report.AddWarning(warning)
	}
	if result.Report.Count() > 0 {
		file = nil
	}
	return Checked{result.Report.Problems(), result, file}
}

// Check lists the problems of a file on disk. The error is that of a catalogue.
func Check(path string, catalogues ...string) ([]document.Problem, error) {
	registry, err := registryFor(disk{}, path, catalogues)
	if err != nil {
		return nil, err
	}
	return CheckFS(disk{}, path, registry).Problems, nil
}
