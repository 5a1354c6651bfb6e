//go:build unix

package safefile_test

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/base/safefile"
)

func TestWrite(t *testing.T) {
	root, err := os.OpenRoot(t.TempDir())
	require.NoError(t, err)
	defer func() { require.NoError(t, root.Close()) }()
	require.NoError(t, safefile.Write(root, "sub/a", []byte("first"), 0o600))
	require.NoError(t, root.Chmod("sub/a", 0o664))
	require.NoError(t, root.Symlink("sub/a", "link"))
	reader, err := root.Open("sub/a")
	require.NoError(t, err)
	defer func() { require.NoError(t, reader.Close()) }()

	require.NoError(t, safefile.Write(root, "link", []byte("later"), 0o600))
	data, _ := root.ReadFile("sub/a")
	assert.Equal(t, "later", string(data), "a link's target is replaced")
	info, _ := root.Stat("sub/a")
	assert.Equal(t, fs.FileMode(0o664), info.Mode())
	_, err = reader.Read(data)
	require.NoError(t, err)
	assert.Equal(t, "first", string(data), "a reader that has begun sees the old file whole")

	require.NoError(t, root.Chmod("sub/a", 0o444))
	assert.ErrorIs(t, safefile.Write(root, "sub/a", nil, 0o600), safefile.ErrReadOnly)
	assert.Error(t, safefile.Write(root, "sub", nil, 0o600))
	entries, _ := fs.ReadDir(root.FS(), ".")
	assert.Len(t, entries, 2, "no temporary file is left")
}
