package loader

import (
	"errors"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// Live is a game's library, as its link to the editor sees it.
type Live interface {
	Registry() *catalogue.Registry
	// Files gives the files that are in force, by path. They must not be changed.
	Files() map[string][]byte
	// Replace reloads the library from these files, in place of its file system's.
	Replace(files map[string][]byte, systems ...*bt.System) error
}

// ReadConstant reads a value that has been typed as a file would have it. entity gives the entity of a name.
func ReadConstant(text string, t catalogue.KeyType, r *catalogue.Registry, entity func(string) donburi.Entity) (value any, err error) {
	l := newLoader(nil, Options{Registry: r, Entity: entity})
	l.world = r
	n := l.parser.Parse("value", []byte(text))
	if n == nil {
		return nil, errors.New(document.Quote(text) + " is no value of the type " + t.Name)
	}
	value, _ = (&Scope{load: l}).Constant(n, t, "the value")
	if problems, ok := errors.AsType[bt.Problems](l.Report.Err()); ok {
		return nil, errors.New(problems[0].Cause + "; " + problems[0].Remedy)
	}
	return value, nil
}
