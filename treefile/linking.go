package treefile

import (
	"testing/fstest"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/loader"
)

// forTools has as methods what this module's debuggers need, and games do not.
type forTools struct{}

type toolSeam = seam.Offer[forTools]

// Only other packages use the seam, which the linter cannot see.
var _ = new(Library).toolSeam

// Linking is how package btlink reaches a library.
func (forTools) Linking(l *Library) loader.Live { return linked{l} }

type linked struct{ library *Library }

func (v linked) Registry() *catalogue.Registry { return v.library.registry.registry() }

func (v linked) Files() map[string][]byte { return v.library.files }

// Replace leaves the watcher alone, so the edit lasts until the library's own files change.
func (v linked) Replace(files map[string][]byte, systems ...*bt.System) error {
	fsys := fstest.MapFS{}
	for path, data := range files {
		fsys[path] = &fstest.MapFile{Data: data}
	}
	return v.library.reload(fsys, contents{}, systems)
}
