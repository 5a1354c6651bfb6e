package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Limits of one import, includes and all.
const (
	MaxBytes = 8 << 20
	MaxFiles = 500
	MaxNodes = 20000
	MaxDepth = 200
	// MaxPorts is the most properties that a node type may have.
	MaxPorts = 250
)

// Reader opens the files of one import.
type Reader struct {
	// FS is nil for the files of the operating system.
	FS fs.FS

	bytes, files int
}

// Read reads and decodes one file. If it cannot, the error starts with the prefix.
func (r *Reader) Read(name, prefix string) *File {
	data, err := r.contents(name)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if r.bytes += len(data); r.bytes > MaxBytes {
		err = fmt.Errorf("the input is larger than %d MB; import the project in parts", MaxBytes>>20)
	}
	if err != nil {
		panic(refusal{fmt.Errorf("%s%s: %w", prefix, name, err)})
	}
	return newFile(name, data)
}

func (r *Reader) contents(name string) ([]byte, error) {
	if r.files++; r.files > MaxFiles {
		return nil, fmt.Errorf("more than %d files are included; import the project in parts", MaxFiles)
	}
	info, err := r.stat(name)
	if err != nil {
		return nil, err
	}
	// The user may name a pipe, but an include that did so could hang the import.
	if info.IsDir() || r.files > 1 && !info.Mode().IsRegular() {
		return nil, errors.New("this is not a plain file; name one JSON or XML file")
	}
	var f fs.File
	if r.FS == nil {
		f, err = os.Open(name)
	} else {
		f, err = r.FS.Open(name)
	}
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, int64(MaxBytes-r.bytes+1)))
	return data, errors.Join(err, f.Close())
}

func (r *Reader) stat(name string) (fs.FileInfo, error) {
	if r.FS == nil {
		return os.Stat(name)
	}
	return fs.Stat(r.FS, name)
}

// Exists reports whether there is anything of that name.
func (r *Reader) Exists(name string) bool {
	_, err := r.stat(name)
	return err == nil
}

// Beside resolves a slash-separated path that is written in the named file.
func (r *Reader) Beside(name, written string) string {
	switch {
	case r.FS != nil:
		return path.Join(path.Dir(name), written)
	case filepath.IsAbs(written):
		return filepath.Clean(written)
	}
	return filepath.Join(filepath.Dir(name), filepath.FromSlash(written))
}

// Identity is the same for all names of one file.
func (r *Reader) Identity(name string) string {
	if r.FS != nil {
		return path.Clean(name)
	}
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	return name
}
