package testkit

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/treefile"
)

// Load gives the tree Main of a file whose trees section is given, and whose keys are a schema's.
func Load(t *testing.T, keys *bt.Schema, trees string, own ...bt.Definition) *bt.Tree {
	t.Helper()
	registry := treefile.NewRegistry()
	registry.AddSchema("game", keys)
	registry.Define(own...)
	library, err := registry.Load(fstest.MapFS{"main.yaml": {Data: []byte("format: 1\nextends: [game]\ntrees:" + trees)}})
	require.NoError(t, err)
	return library.MustTree("Main")
}
