package loader

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/big"
	"path"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/lang/document"
)

const (
	// Format is the newest version of the file format.
	Format = 1
	// MaxFiles is the most files in one load.
	MaxFiles = 1000
)

var sections = []string{"format", "include", "extends", "keys", "schemas", "trees", "types", "key-types", "functions", "components", "run", "stubs", "expect"}

type file struct {
	path     string
	index    int
	sections map[string]*document.Node
	// included has a bit for this file and each that it includes, at any remove.
	included big.Int
	keys     *keySet
	named    bool
	// incomplete is set if it or a file it includes could not be read, so names may be missing for that reason alone.
	incomplete bool
}

func (f *file) sees(other *file) bool { return other == nil || f.included.Bit(other.index) == 1 }

func cleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// open reads a file once. from is the include that names it, and chain the files that lead to it.
func (l *loader) open(name string, from *document.Node, chain []string) *file {
	name = l.firstName(cleanPath(name))
	if from == nil {
		from = &document.Node{File: name, Line: 1, Column: 1}
	}
	if i := slices.Index(chain, name); i >= 0 {
		l.Report.Add(from, "the includes form a cycle: "+strings.Join(chain[i:], " → ")+" → "+name, "move what they share into a file of its own")
	}
	if f := l.files[name]; f != nil {
		return f
	}
	f := &file{path: name, index: len(l.order), incomplete: true}
	l.files[name] = f
	if len(l.order) >= MaxFiles {
		f.index = 0
		if len(l.files) == MaxFiles+1 {
			l.Report.Add(from, fmt.Sprintf("there are too many files: the limit for one load is %d", MaxFiles), "put several trees in a file")
		}
		return f
	}
	l.order = append(l.order, f)
	f.included.SetBit(&f.included, f.index, 1)
	if top := l.read(name, from); top != nil {
		l.readSections(f, top)
	}
	for _, n := range f.sections["include"].AsList() {
		if target, ok := l.Report.Text(n, "an include"); ok {
			other := l.open(path.Join(path.Dir(name), cleanPath(target)), n, append(chain, name))
			f.included.Or(&f.included, &other.included)
			f.incomplete = f.incomplete || other.incomplete
		}
	}
	return f
}

// firstName gives one name to a file that several paths lead to, if the file system can tell.
func (l *loader) firstName(name string) string {
	fsys, ok := l.fsys.(interface{ Identity(name string) string })
	if !ok {
		return name
	}
	identity := fsys.Identity(name)
	l.firstNames[identity] = cmp.Or(l.firstNames[identity], name)
	return l.firstNames[identity]
}

func (l *loader) read(name string, from *document.Node) *document.Node {
	if l.parser.Spent() {
		return nil
	}
	data, err := ReadFile(l.fsys, name)
	if l.options.OnRead != nil {
		l.options.OnRead(name, data, err)
	}
	if err == nil {
		return l.parser.Parse(name, data)
	}
	remedy := "check the path"
	if from.Kind == document.Scalar {
		remedy += "; an include is relative to the file that names it"
	}
	if errors.Is(err, fs.ErrInvalid) || strings.HasPrefix(name, "../") && l.options.StandIn == nil {
		remedy += "; it must stay inside the file system given to Load"
	}
	var names []string
	if errors.Is(err, fs.ErrNotExist) {
		entries, _ := fs.ReadDir(l.fsys, path.Dir(name)) // only for a suggestion
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	l.Report.AddUnknown(from, path.Base(name), fmt.Sprintf("cannot read %q: %v", name, err), slices.Values(names), remedy)
	return nil
}

// ReadFile reads a regular file, to just past the size limit at most.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(fsys, name); err != nil {
		return nil, err
	} else if info.IsDir() {
		return nil, errors.New("it is a folder")
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file") // a pipe or a device could block for ever
	}
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, document.MaxBytes+1))
	return data, errors.Join(err, f.Close())
}

func (l *loader) readSections(f *file, top *document.Node) {
	if top.Kind != document.Mapping {
		l.Report.Add(top, "this is not a tree file: it holds "+top.String(), "start it with `format: 1` and a `trees:` section")
		return
	}
	if n := top.Get("format"); n != nil {
		version, ok := l.Report.Int(n, "format", 1, math.MaxInt32)
		if ok && version > Format {
			l.Report.Add(n, fmt.Sprintf("the file has format %d, which is newer than format %d, the newest that this version reads", version, Format), "update Kinome")
			return
		}
	}
	if l.reportLooseNode(top) {
		return
	}
	own := *top
	own.Fields = slices.DeleteFunc(slices.Clone(top.Fields), func(f document.Field) bool {
		return strings.HasPrefix(f.Key.Text, "x-") || f.Key.Text == "$schema"
	})
	f.sections, f.incomplete = l.Report.Fields(&own, "a tree file", sections...), false
}

// Find expands folders to the tree files in and beneath them, sorted. Other paths stay as they are.
func Find(fsys fs.FS, paths []string) ([]string, error) {
	var found []string
	for _, root := range paths {
		root = cleanPath(root)
		if info, err := fs.Stat(fsys, root); err != nil || !info.IsDir() {
			found = append(found, root)
			continue
		}
		before := len(found)
		err := fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case name != root && strings.IndexAny(entry.Name(), ".#~") == 0: // editors' and tools' own files
				if entry.IsDir() {
					return fs.SkipDir
				}
			case !entry.IsDir() && isTreeFile(fsys, name):
				found = append(found, name)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if len(found) == before {
			return nil, fmt.Errorf("%s: the folder has no tree files; their names end in .yaml, .yml or .json", root)
		}
	}
	return found, nil
}

func isTreeFile(fsys fs.FS, name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".yaml", ".yml":
		return true
	case ".json": // asset folders hold much other JSON, this package's own schema among it
		data, _ := ReadFile(fsys, name)
		data = bytes.ReplaceAll(data, []byte{0}, nil)
		return bytes.Contains(data, []byte(`"trees"`)) && !bytes.Contains(data, []byte("json-schema.org"))
	}
	return false
}
