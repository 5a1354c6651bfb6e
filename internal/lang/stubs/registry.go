// Package stubs lets tree files load without their game: it has the Stubs that run in place of the game's types.
package stubs

import (
	"io/fs"
	"testing/fstest"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/loader"
)

// Registry returns the built-in types, Stub, and all that the catalogue files declare.
func Registry(fsys fs.FS, catalogues ...string) (*catalogue.Registry, error) {
	r := catalogue.New()
	r.AddBuiltins(stubDefinitions...)
	r.AddBuiltins(scriptedDefinitions...)
	standInForComponents(r.Type("HasComponent", bt.KindDecorator))
	return r, loader.Load(fsys, catalogues, loader.Options{Registry: r, StandIn: StandIn}).Import()
}

// Check loads the text of a tree file that includes no other. The error is a [bt.Problems].
func Check(name string, text []byte) error {
	fsys := fstest.MapFS{name: {Data: text}}
	r, err := Registry(fsys)
	if err != nil {
		return err
	}
	return loader.Load(fsys, []string{name}, loader.Options{Registry: r, StandIn: StandIn}).Report.Err()
}
