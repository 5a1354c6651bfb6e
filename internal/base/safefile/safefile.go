// Package safefile replaces a file all at once, so that a reader or a crash never finds half of it.
package safefile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// ErrReadOnly is the error for a file that its mode protects. Renaming over it would work, and must not be done.
var ErrReadOnly = errors.New("the file is read-only")

// Write replaces a file inside a root, and keeps its mode. A new file gets the given mode, less the umask.
// A link stays a link, and its target is replaced.
func Write(root *os.Root, name string, data []byte, mode fs.FileMode) error {
	name, err := target(root, name)
	if err != nil {
		return err
	}
	old, err := root.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = root.MkdirAll(path.Dir(name), 0o777)
	case err == nil && old.Mode().Perm()&0o200 == 0:
		err = ErrReadOnly
	case err == nil:
		mode = old.Mode().Perm()
	}
	if err != nil {
		return err
	}
	temporary := path.Join(path.Dir(name), ".kinome-"+rand.Text()+".tmp")
	f, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if old != nil {
		_ = f.Chmod(mode) // undoes the umask; some file systems have no modes
	}
	_, err = f.Write(data)
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		_ = root.Remove(temporary) // the first error is the one to tell
	}
	return err
}

// target follows the links that a name ends in. The root refuses any that leads out of it.
func target(root *os.Root, name string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		to, err := root.Readlink(name)
		if err != nil {
			return name, nil
		}
		if filepath.IsAbs(to) {
			return "", errors.New("it is a link to an absolute path")
		}
		dir, _ := path.Split(name)
		name = dir + filepath.ToSlash(to)
	}
	return "", errors.New("its links form a loop")
}

// Cause gives the reason for a failure, without the name of the temporary file.
func Cause(err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		return inPath.Err
	}
	if inLink, ok := errors.AsType[*os.LinkError](err); ok {
		return inLink.Err
	}
	return err
}
