package edit

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"strings"

	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Version is a file's contents at one time. It is all that undo has to keep.
type Version struct {
	Data []byte
	ids  []int // of its mappings, in order
}

// Hash tells one Data from another.
func (v *Version) Hash() string {
	sum := sha256.Sum256(v.Data)
	return hex.EncodeToString(sum[:8])
}

// File is a tree file. An edit replaces it with another.
type File struct {
	Path string
	*Version
	// Locked says why only its whole text can be replaced, or is empty.
	Locked string

	doc *splice.Document // as far as it can be read; nil if not at all
}

func parseFile(name string, data []byte) *File {
	f := &File{Path: name, Version: &Version{Data: data}}
	var report document.Report
	// The loader's parser comes first, since it has the limits, and the messages.
	isBlank := len(data) < document.MaxBytes && isOnlyComments(splice.Decode(data))
	if !isBlank && (&document.Parser{Report: &report}).Parse(name, data) == nil {
		f.Locked = report.Err().Error()
		f.doc, _ = splice.Parse(document.Mend(data)) // Locked says why, if nothing can be read
		return f
	}
	doc, err := splice.Parse(data)
	switch {
	case err != nil:
		f.Locked = err.Error()
	case !doc.Top.Value.Empty() && !doc.Top.Value.Is(document.Mapping):
		f.Locked = name + " is not a tree file: start it with `format: 1` and a `trees:` section"
	default:
		f.doc = doc
	}
	return f
}

func isOnlyComments(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return false
		}
	}
	return true
}

func (f *File) top() *splice.Value {
	if f.doc == nil {
		return nil
	}
	return f.doc.Top.Value
}

// Text returns the file's text in UTF-8, with line feeds.
func (f *File) Text() string { return splice.Decode(f.Data) }

// IsScenario reports whether the file has a run to make.
func (f *File) IsScenario() bool { return len(f.runs()) > 0 }

func (f *File) includes() []*splice.Entry { return f.top().Field("include").Items() }

// resolve gives the path of the file that one of f's includes names.
func (f *File) resolve(include *splice.Entry) string {
	return path.Join(path.Dir(f.Path), strings.ReplaceAll(include.Value.String(), `\`, "/"))
}

// mappings visits each mapping once, in the order of the text.
func mappings(v *splice.Value, visit func(*splice.Value)) {
	if v == nil {
		return
	}
	if v.Kind == document.Mapping {
		visit(v)
	}
	for _, e := range v.Entries {
		if !e.Alias {
			mappings(e.Value, visit)
		}
	}
}

// number gives an ID to each mapping that has none of its own, and records them all.
func (p *Project) number(f *File) {
	taken := map[int]bool{0: true}
	f.ids = nil
	mappings(f.top(), func(v *splice.Value) {
		if taken[v.ID] {
			p.lastID++
			v.ID = p.lastID
		}
		taken[v.ID] = true
		f.ids = append(f.ids, v.ID)
	})
}
