package edit

import (
	"cmp"
	_ "embed"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

//go:embed starter.yaml
var starter []byte

func (p *Project) findFile(name string) (*File, error) {
	if f := p.files[name]; f != nil {
		return f, nil
	}
	return nil, missingf("there is no file %s; it may have been renamed or deleted", document.Quote(name))
}

func (c *change) addTree(e Edit) error {
	f, err := c.findFile(e.File)
	if err != nil {
		return err
	}
	if err := c.checkTreeName(f, e.Name); err != nil {
		return err
	}
	if err := c.open(f); err != nil {
		return err
	}
	c.label("Add the tree %s", e.Name)
	root := splice.NewMapping(false)
	appendTo(root, splice.NewField("type", splice.NewText("Selector")))
	appendTo(f.section("trees", document.Mapping), splice.NewField(e.Name, root))
	c.shown = e.Name + "@" + f.Path
	c.choose(root)
	return nil
}

func (c *change) deleteTree(e Edit) error {
	t, err := c.openTree(e.Tree)
	if err != nil {
		return err
	}
	c.label("Delete the tree %s", t.Name)
	trees := t.File.section("trees", document.Mapping)
	drop(trees, trees.Named(t.Name))
	return nil
}

// includeTree has a file include the one that has a tree, if it names a tree that it cannot see yet.
func (c *change) includeTree(l *Load, name string) {
	t, err := c.Tree(name)
	if err != nil || l.Tree(name) != nil || slices.Contains(t.Load.paths, l.file.Path) {
		return
	}
	includes := l.file.section("include", document.List)
	if !slices.ContainsFunc(includes.Entries, func(e *splice.Entry) bool { return l.file.resolve(e) == t.File.Path }) {
		appendTo(includes, &splice.Entry{Value: splice.NewText(relative(l.file.Path, t.File.Path))})
	}
}

// relative gives the path by which one file includes another.
func relative(from, to string) string {
	rel, err := filepath.Rel(filepath.FromSlash(path.Dir(from)), filepath.FromSlash(to))
	if err != nil {
		return to
	}
	return filepath.ToSlash(rel)
}

// checkNewPath refuses a path that is taken, or at which a tree file would not be found.
func (c *change) checkNewPath(name, renamed string) error {
	isHidden := func(element string) bool { return strings.IndexAny(element, ".#~") == 0 }
	switch {
	case !fs.ValidPath(name) || strings.ContainsAny(name, `\:*?"<>|`) || strings.ContainsFunc(name, unicode.IsControl):
		return refusef(`%s cannot be a file here; write a path inside the folder, such as enemies/wolf.yaml, without any of \ : * ? " < > |`, document.Quote(name))
	case slices.ContainsFunc(strings.Split(name, "/"), isHidden):
		return refusef("%s would be hidden, since a name in it starts with . # or ~", document.Quote(name))
	case !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name))):
		return refusef("a tree file's name ends in .yaml, .yml or .json, and %s does not", document.Quote(name))
	}
	for taken := range c.files {
		if strings.EqualFold(taken, name) && taken != renamed { // on many disks, that is one file
			return refusef("there is a file %s already; choose another name", taken)
		}
	}
	return nil
}

func isJSONPath(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

// create adds or replaces a file, and has its first tree shown.
func (c *change) create(name string, data []byte) {
	c.touch(name)
	c.Put(name, data)
	if trees := c.Load(c.files[name]).trees; len(trees) > 0 && c.before[name] == nil {
		c.shown = trees[0].fullRef()
	}
}

func (c *change) addFile(e Edit) error {
	if err := c.checkNewPath(e.File, ""); err != nil {
		return err
	}
	c.label("Add %s", e.File)
	switch {
	case e.Starter && isJSONPath(e.File):
		return refusef("the starter tree is YAML; end the file's name in .yaml")
	case e.Starter:
		c.create(e.File, starter)
	case isJSONPath(e.File):
		c.create(e.File, []byte("{\n  \"format\": 1,\n  \"trees\": {}\n}\n"))
	default:
		c.create(e.File, []byte("format: 1\ntrees:\n"))
	}
	return nil
}

func (c *change) renameFile(e Edit) error {
	old, err := c.findFile(e.File)
	to := e.To.Name
	if err != nil || to == e.File {
		return err
	}
	if err := c.checkNewPath(to, e.File); err != nil {
		return err
	}
	if isJSONPath(to) && (old.doc == nil || !old.doc.IsJSON()) {
		return refusef("%s is not JSON; end its new name in .yaml", e.File)
	}
	c.label("Rename %s to %s", e.File, to)
	moved := func(name string) string {
		if name == old.Path {
			return to
		}
		return name
	}
	for _, f := range c.Files() {
		for _, include := range f.includes() {
			target := f.resolve(include)
			if target != old.Path && (f != old || path.Dir(to) == path.Dir(old.Path)) {
				continue
			}
			if err := c.open(f); err != nil {
				return err
			}
			include.Value.SetText(relative(moved(f.Path), moved(target)))
		}
	}
	if err := c.save(); err != nil {
		return err
	}
	c.touch(old.Path)
	c.touch(to)
	c.Restore(to, c.Version(old.Path))
	c.Restore(old.Path, nil)
	return nil
}

func (c *change) deleteFile(e Edit) error {
	if _, err := c.findFile(e.File); err != nil {
		return err
	}
	c.label("Delete %s", e.File)
	c.touch(e.File)
	c.Restore(e.File, nil)
	return nil
}

func (c *change) writeFile(e Edit) error {
	f, err := c.findFile(e.File)
	if err != nil {
		return err
	}
	if len(e.Text) > document.MaxBytes {
		return refusef("the text is too large: the limit for a tree file is %d MiB", document.MaxBytes>>20)
	}
	c.label("Edit the text of %s", e.File)
	c.create(f.Path, splice.Encode(e.Text, f.Data))
	return nil
}

// fix applies a remedy of the loader's, which replaces a stretch of one line or more.
func (c *change) fix(e Edit) error {
	f, err := c.findFile(e.File)
	if err != nil {
		return err
	}
	lines := strings.SplitAfter(f.Text(), "\n")
	offset := func(line, column int) int {
		if line < 1 || line > len(lines) || column < 1 || column > utf8.RuneCountInString(lines[line-1])+1 {
			return -1
		}
		return len(strings.Join(lines[:line-1], "")) + len(string([]rune(lines[line-1])[:column-1]))
	}
	fix := cmp.Or(e.Fix, &document.Fix{})
	from, to := offset(fix.Line, fix.Column), offset(fix.EndLine, fix.EndColumn)
	if from < 0 || to < from {
		return missingf("the text that the remedy was for is no longer in %s", f.Path)
	}
	c.label("%s", fix.Title)
	c.create(f.Path, splice.Encode(f.Text()[:from]+fix.Text+f.Text()[to:], f.Data))
	return nil
}

// importFile adds e.YAML, which the caller has converted from the file e.Name, under a free name like that one.
func (c *change) importFile(e Edit) error {
	stem := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
			return r
		}
		return '-'
	}, cmp.Or(strings.TrimSuffix(e.Name, path.Ext(e.Name)), "imported"))
	name := stem + ".yaml"
	for n := 2; c.checkNewPath(name, "") != nil; n++ {
		name = fmt.Sprintf("%s-%d.yaml", stem, n)
	}
	c.label("Import %s", e.Name)
	c.create(name, []byte(e.YAML))
	return nil
}
