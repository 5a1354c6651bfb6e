package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// checkTreeName refuses a name that a tree in a file could not have, since one that is loaded with it has.
func (c *change) checkTreeName(f *File, name string) error {
	if err := checkName("tree", name); err != nil {
		return err
	}
	if c.Load(f).Registry.Tree(name) != nil {
		return refusef("the game has a tree %s; choose another name", document.Quote(name))
	}
	// A game loads a whole folder at once, but each scenario is loaded by itself.
	for _, other := range c.Files() {
		l := c.Load(other)
		isLoadedWith := slices.Contains(l.paths, f.Path) || !other.IsScenario() && !f.IsScenario()
		if t := l.Tree(name); t != nil && isLoadedWith {
			return refusef("there is a tree %s already, in %s; choose another name", document.Quote(name), t.File.Path)
		}
	}
	return nil
}

// renameTree renames e.Tree, or with none every tree that is named e.Name.
func (c *change) renameTree(e Edit) error {
	trees, err := c.treesToRename(e)
	if err != nil || trees[0].Name == e.To.Name {
		return err
	}
	from, to := trees[0].Name, e.To.Name
	c.label("Rename the tree %s to %s", from, to)
	c.shown = to + "@" + trees[0].File.Path
	for _, t := range trees {
		if t.InGame() {
			return refusef("the tree %q is built in Go; rename it in the game", t.Name)
		}
		err = cmp.Or(err, c.checkTreeName(t.File, to), c.open(t.File))
	}
	for _, t := range c.Trees() {
		if !slices.Contains(trees, t) && slices.Contains(formerNames(t.Entry.Value), to) {
			err = cmp.Or(err, refusef("the tree %q was once named %q, and saves still use that; choose another name", t.Name, to))
		}
	}
	var values []*splice.Value
	for _, s := range c.allNames() {
		for _, use := range s.trees {
			if use.value.Text == from && slices.Contains(trees, c.Load(use.file).Tree(from)) {
				values, err = append(values, use.value), cmp.Or(err, c.open(use.file))
			}
		}
	}
	var paths []*splice.Value
	for _, f := range c.Files() {
		if found := c.Load(f).pathsThrough(from); len(found) > 0 && slices.Contains(trees, c.Load(f).Tree(from)) {
			paths, err = append(paths, found...), cmp.Or(err, c.open(f))
		}
	}
	if err := cmp.Or(err, c.checkNoneIsHidden(from)); err != nil {
		return err
	}
	return c.addingNoErrors(func() {
		for _, path := range paths {
			path.SetText(withStep(path.Text, from, to))
		}
		for _, t := range trees {
			values = append(values, t.Entry.Key)
			if e.Was || slices.Contains(formerNames(t.Entry.Value), to) {
				recordRename(t.holderOfWas(), from, to, e.Was, headerOrder)
			}
		}
		for _, v := range values {
			v.SetText(to)
		}
	})
}

// pathsThrough returns the paths in the file's `finish` events that lead through a call which goes by its tree's name.
func (l *Load) pathsThrough(tree string) (paths []*splice.Value) {
	for _, run := range l.file.runs() {
		for _, event := range run.Field("events").Items() {
			for _, entry := range event.Value.Get("finish").Fields() {
				if withStep(entry.Name(), tree, "") != entry.Name() {
					paths = append(paths, entry.Key)
				}
			}
		}
	}
	if len(paths) > 0 && slices.ContainsFunc(l.visibleTrees(), func(t *Tree) bool { return hasPart(t.Entry.Value, tree) }) {
		return nil // the step is that node's own name
	}
	return paths
}

// withStep renames the steps of a path such as Guard/Attack[2]/Wait.
func withStep(path, from, to string) string {
	steps := strings.Split(path, "/")
	for i, step := range steps {
		if rest, found := strings.CutPrefix(step, from); found && (rest == "" || rest[0] == '[') {
			steps[i] = to + rest
		}
	}
	return strings.Join(steps, "/")
}

// holderOfWas is the tree's own mapping. A root can hold the field, which saves indenting every line, unless it would mean more there.
func (t *Tree) holderOfWas() *splice.Value {
	root := t.Root()
	if root == nil || root.Anchor != "" || !root.Value().Is(document.Mapping) || root.Type == nil || root.Type.HasProperty("was") {
		return t.header()
	}
	return t.Entry.Value
}

func (c *change) treesToRename(e Edit) (trees []*Tree, err error) {
	if e.Tree != "" {
		t, err := c.Tree(e.Tree)
		return []*Tree{t}, err
	}
	var known []string
	for _, t := range c.Trees() {
		known = append(known, t.Name)
		if t.Name == e.Name {
			trees = append(trees, t)
		}
	}
	if len(trees) == 0 {
		return nil, missingf("there is no tree %s%s", document.Quote(e.Name), suggestion(e.Name, known))
	}
	return trees, nil
}
