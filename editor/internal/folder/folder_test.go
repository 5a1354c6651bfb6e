package folder

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/base/safefile"
	"github.com/kinome/kinome/internal/lang/edit"
)

type files = map[string]string

const tree = "trees:\r\n  T: {type: Idle}\r\n"

func open(t *testing.T, texts files) *Folder {
	dir := t.TempDir()
	for name, text := range texts {
		write(t, dir, name, text)
	}
	f, err := Open(dir, nil)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, f.Close()) })
	return f
}

func write(t *testing.T, dir, name, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

func onDisk(t *testing.T, dir string) files {
	texts := files{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			texts[name] = string(data)
		}
		return err
	}))
	return texts
}

func do(t *testing.T, f *Folder, e edit.Edit) {
	_, err := f.Edit([]edit.Edit{e}, nil)
	require.NoError(t, err)
}

func renameTree(from, to string) edit.Edit {
	return edit.Edit{Op: "rename-tree", Tree: from, To: edit.Target{Name: to}}
}

func fillDisk(f *Folder) {
	f.write = func(*os.Root, string, []byte, fs.FileMode) error {
		return &fs.PathError{Op: "write", Path: "temporary", Err: syscall.ENOSPC}
	}
}

func TestUndoAndRedoRestoreBytesAcrossFiles(t *testing.T) {
	f := open(t, files{"a.yaml": "\ufeff" + tree, "b.yaml": "include: a.yaml\nrun: {tree: T}"})
	require.NoError(t, os.Chmod(filepath.Join(f.Path, "a.yaml"), 0o600))
	states := []files{onDisk(t, f.Path)}
	for _, e := range []edit.Edit{
		renameTree("T", "U"),
		{Op: "rename-file", File: "a.yaml", To: edit.Target{Name: "sub/c.yaml"}},
		{Op: "rename-file", File: "b.yaml", To: edit.Target{Name: "B.yaml"}},
		{Op: "add-file", File: "new.yaml", Starter: true},
		{Op: "delete-file", File: "sub/c.yaml"},
	} {
		do(t, f, e)
		require.NotEqual(t, states[len(states)-1], onDisk(t, f.Path))
		states = append(states, onDisk(t, f.Path))
	}
	assert.Equal(t, files{"B.yaml": "include: sub/c.yaml\nrun: {tree: U}", "sub/c.yaml": "\ufefftrees:\r\n  U: {type: Idle}\r\n"}, states[3])
	for i := len(states) - 2; i >= 0; i-- {
		_, err := f.Undo()
		require.NoError(t, err)
		assert.Equal(t, states[i], onDisk(t, f.Path))
	}
	if info, _ := os.Stat(filepath.Join(f.Path, "a.yaml")); runtime.GOOS != "windows" {
		assert.Equal(t, fs.FileMode(0o600), info.Mode())
	}
	for _, state := range states[1:] {
		_, err := f.Redo()
		require.NoError(t, err)
		assert.Equal(t, state, onDisk(t, f.Path))
	}
	assert.Empty(t, f.Unsaved())
}

func TestOthersWorkIsNotOverwritten(t *testing.T) {
	f := open(t, files{"a.yaml": tree, "sprites.json": "{}"})
	seen := files{"a.yaml": f.Project.File("a.yaml").Hash()}
	do(t, f, renameTree("T", "U"))
	// It has the size that the editor wrote, and nobody has looked since.
	theirs := "trees:\r\n  U: {type: Wait}\r\n"
	write(t, f.Path, "a.yaml", theirs)

	_, err := f.Edit([]edit.Edit{renameTree("U", "V")}, seen)
	assert.ErrorAs(t, err, new(Stale))
	_, err = f.Undo()
	assert.ErrorContains(t, err, "made outside the editor")
	_, err = f.Edit([]edit.Edit{{Op: "add-file", File: "sprites.json"}}, nil)
	assert.ErrorContains(t, err, "already")
	assert.Equal(t, files{"a.yaml": theirs, "sprites.json": "{}"}, onDisk(t, f.Path))
}

func TestAnEditIsKeptUntilItCanBeSaved(t *testing.T) {
	f := open(t, files{"a.yaml": tree})
	fillDisk(f)
	do(t, f, renameTree("T", "U"))
	do(t, f, edit.Edit{Op: "rename-file", File: "a.yaml", To: edit.Target{Name: "b.yaml"}})
	assert.Contains(t, f.Unsaved()["b.yaml"].Message, "b.yaml could not be saved: "+syscall.ENOSPC.Error())
	assert.Equal(t, files{"a.yaml": tree}, onDisk(t, f.Path), "the old file stays until the new one is there")

	edited := files{"b.yaml": "trees:\r\n  U: {type: Idle}\r\n"}
	t.Setenv("TMPDIR", t.TempDir())
	rescued, err := f.Rescue()
	require.NoError(t, err)
	assert.Equal(t, edited, onDisk(t, rescued))

	f.write = safefile.Write
	f.Sync()
	assert.Empty(t, f.Unsaved())
	assert.Equal(t, edited, onDisk(t, f.Path))
}

func TestAConflictWaitsForAChoiceThatCanBeUndone(t *testing.T) {
	const mine, theirs = "trees:\r\n  Mine: {type: Idle}\r\n", "trees: {Theirs: {type: Idle}}"
	for keepMine, texts := range map[bool][2]string{true: {mine, theirs}, false: {theirs, mine}} {
		f := open(t, files{"a.yaml": tree})
		path := filepath.Join(f.Path, "a.yaml")
		require.NoError(t, os.Chmod(path, 0o444))
		do(t, f, renameTree("T", "Mine"))
		assert.Contains(t, f.Unsaved()["a.yaml"].Message, "read-only")

		require.NoError(t, os.Chmod(path, 0o644))
		write(t, f.Path, "a.yaml", theirs)
		f.Sync()
		assert.True(t, f.Unsaved()["a.yaml"].Conflict)
		assert.Equal(t, files{"a.yaml": theirs}, onDisk(t, f.Path))

		require.NoError(t, f.Settle("a.yaml", keepMine))
		assert.Equal(t, files{"a.yaml": texts[0]}, onDisk(t, f.Path))
		_, err := f.Undo()
		require.NoError(t, err)
		assert.Equal(t, files{"a.yaml": texts[1]}, onDisk(t, f.Path))
	}
}

func TestLinksDoNotLeadOut(t *testing.T) {
	outside := t.TempDir()
	write(t, outside, "secret.yaml", tree)
	f := open(t, files{"a.yaml": "include: [../" + filepath.Base(outside) + "/secret.yaml]"})
	if err := os.Symlink(outside, filepath.Join(f.Path, "out")); err != nil {
		t.Skip("links cannot be made here:", err)
	}
	require.NoError(t, os.Symlink(filepath.Join(outside, "secret.yaml"), filepath.Join(f.Path, "link.yaml")))
	f.Sync()
	assert.Empty(t, f.Project.Trees())
	assert.Contains(t, f.Unreadable(), "link.yaml")
	for _, name := range []string{"link.yaml", "out/new.yaml", "out/secret.yaml"} {
		_, err := f.Edit([]edit.Edit{{Op: "add-file", File: name}}, nil)
		assert.Error(t, err, name)
	}
	assert.Equal(t, files{"secret.yaml": tree}, onDisk(t, outside))
}

func TestItReadsTreeFilesAndWhatTheyInclude(t *testing.T) {
	f := open(t, files{
		"a.yaml": "include: [keys.json, .shared/b.yaml]", "keys.json": `{"schemas": {}}`, ".shared/b.yaml": tree,
		"sprites.json": "{}", ".git/c.yaml": tree, "notes.txt": tree, "sub/d.YML": tree,
	})
	var paths []string
	for _, file := range f.Project.Files() {
		paths = append(paths, file.Path)
	}
	assert.Equal(t, []string{".shared/b.yaml", "a.yaml", "keys.json", "sub/d.YML"}, paths)
	revision := f.Revision
	f.Sync()
	assert.Equal(t, revision, f.Revision)
}
