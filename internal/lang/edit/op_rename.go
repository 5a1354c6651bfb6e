package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// renameKey renames the key that e.Tree sees, or with no tree every key of that name.
func (c *change) renameKey(e Edit) error {
	from, to := e.Name, e.To.Name
	if err := checkName("key", to); err != nil {
		return err
	}
	g := c.callGraph()
	families, err := c.familiesToRename(g, e)
	if err != nil || from == to {
		return err
	}
	c.label("Rename the key %s to %s", from, to)
	for _, f := range families {
		if err := c.checkKeyRename(g, f, to); err != nil {
			return err
		}
		if err := c.openFamily(f); err != nil {
			return err
		}
	}
	return c.addingNoErrors(func() {
		for _, f := range families {
			f.rename(to, e.Was)
		}
	})
}

func (c *change) familiesToRename(g callGraph, e Edit) (families []Family, err error) {
	if e.Tree != "" {
		t, _, err := c.openKey(e)
		if err != nil {
			return nil, err
		}
		return []Family{g.family(t, e.Name)}, nil
	}
	var known []string
	for _, t := range c.Trees() {
		isFound := slices.ContainsFunc(families, func(f Family) bool { return slices.Contains(f.Trees, t) })
		if t.Key(e.Name) != nil && !isFound {
			families = append(families, g.family(t, e.Name))
		}
	}
	for _, file := range c.Files() { // a schema may have no tree yet
		for _, k := range c.Load(file).declarations() {
			known = append(known, k.Name)
			declares := func(f Family) bool {
				return slices.ContainsFunc(f.Keys, func(other *Key) bool { return other.entry == k.entry })
			}
			if k.Name == e.Name && !slices.ContainsFunc(families, declares) {
				families = append(families, Family{Name: e.Name, Keys: []*Key{k}})
			}
		}
	}
	if len(families) == 0 {
		return nil, missingf("there is no key %s%s", document.Quote(e.Name), suggestion(e.Name, known))
	}
	return families, nil
}

func suggestion(word string, known []string) string {
	if nearest, ok := document.Nearest(word, known); ok {
		return "; did you mean " + document.Quote(nearest) + "?"
	}
	return ""
}

// checkKeyRename refuses a name that would make two keys one, or part a key from the game's.
func (c *change) checkKeyRename(g callGraph, f Family, to string) error {
	clash := func(k *Key) error {
		return refusef("there is a key %s already, %s; choose another name", document.Quote(to), k.place())
	}
	for _, k := range f.Keys {
		if k.Scope == GameScope {
			return errGameKey(k)
		}
		if k.holder.Get("keys").Named(to) != nil {
			return clash(k)
		}
		// A file's key is the game's key of that name, whatever the file extends.
		if game := gameKey(c.Load(k.file).Registry, f.Name); game != nil {
			return errGameKey(game)
		}
		if game := gameKey(c.Load(k.file).Registry, to); game != nil {
			return clash(game)
		}
	}
	for _, t := range c.Trees() {
		for _, k := range f.Keys {
			if found, extends := t.keySet().schemas[k.Schema]; extends && !found && k.Scope == SchemaScope {
				return refusef("%s extends the schema %s and does not include it, so its uses cannot be followed; include %s, or name that as the catalogue",
					t.File.Path, document.Quote(k.Schema), k.file.Path)
			}
		}
		isMember := slices.Contains(f.Trees, t)
		for _, k := range t.Keys() {
			if isMember && k.entry != nil && k.Name != f.Name && slices.Contains(formerNames(k.entry.Value), to) {
				return refusef("the key %s was once named %s, and saves still use that; choose another name", document.Quote(k.Name), document.Quote(to))
			}
		}
		for _, other := range append(g.passesTo(t, to), t) {
			switch {
			case isMember && other.Key(to) != nil:
				return clash(other.Key(to))
			case t.Key(to) != nil && slices.Contains(f.Trees, other) && !f.isAlwaysMappedInto(other, g, t):
				return clash(t.Key(to))
			}
		}
	}
	return nil
}

// isAlwaysMappedInto reports whether a caller's own key of the new name cannot reach a tree, since the maps will have that name.
func (f Family) isAlwaysMappedInto(t *Tree, g callGraph, caller *Tree) bool {
	return t != caller && !slices.Contains(g.passesTo(caller, f.Name), t)
}

func gameKey(registry *catalogue.Registry, name string) *Key {
	for _, schema := range registry.SchemaNames() {
		for _, k := range registry.Schema(schema) {
			if k.Name == name {
				return gameKeys([]catalogue.Key{k}, schema)[0]
			}
		}
	}
	return nil
}

func (c *change) openFamily(f Family) (err error) {
	for _, k := range f.Keys {
		err = cmp.Or(err, c.open(k.file))
	}
	for _, use := range f.Uses {
		err = cmp.Or(err, c.open(use.file))
	}
	for _, call := range f.mapped {
		err = cmp.Or(err, c.open(call.Tree.File))
	}
	return cmp.Or(err, c.checkNoneIsHidden(f.Name))
}

// checkNoneIsHidden refuses to rename while a file that cannot be read may use the name.
func (c *change) checkNoneIsHidden(name string) error {
	for _, f := range c.Files() {
		if f.Locked != "" && strings.Contains(f.Text(), name) {
			return refusef("%s may use %s, and cannot be changed until its text is mended: %s", f.Path, document.Quote(name), f.Locked)
		}
	}
	return nil
}

func (f Family) rename(to string, was bool) {
	for _, k := range f.Keys {
		k.entry.Key.SetText(to)
		if was || slices.Contains(formerNames(k.entry.Value), to) {
			recordRename(k.longForm(), f.Name, to, was, keyOrder)
			k.shorten()
		}
	}
	for _, use := range f.Uses {
		if use.byDefault == nil {
			use.rename(to)
		} else if v, err := use.byDefault.spell(Setting{Form: FromKey, Text: to}); err == nil {
			use.byDefault.put(v)
		}
	}
	for _, call := range f.mapped {
		if entry := call.Value().Get("map").Named(f.Name); entry != nil {
			entry.Key.SetText(to)
		}
	}
}

// recordRename keeps a `was` true: it never has the present name, and has the old one if that is wanted.
func recordRename(body *splice.Value, from, to string, wanted bool, order []string) {
	names := slices.DeleteFunc(formerNames(body), func(name string) bool { return name == to })
	if wanted && !slices.Contains(names, from) {
		names = append(names, from)
	}
	list := splice.NewList(true)
	for _, name := range names {
		appendTo(list, &splice.Entry{Value: splice.NewText(name)})
	}
	switch len(names) {
	case 0:
		drop(body, body.Field("was"))
	case 1:
		put(body, body.Field("was"), "was", list.Entries[0].Value, order)
	default:
		put(body, body.Field("was"), "was", list, order)
	}
}

// addingNoErrors makes a change that should keep the files' meaning, and refuses it if the loader finds more to object to.
func (c *change) addingNoErrors(do func()) error {
	before := c.errors()
	do()
	if err := c.save(); err != nil {
		return err
	}
	for path, problems := range c.errors() {
		if len(problems) > len(before[path]) {
			isNew := func(p string) bool { return !slices.Contains(before[path], p) }
			return refusef("nothing was renamed, since it would cause an error: %s", problems[max(0, slices.IndexFunc(problems, isNew))])
		}
	}
	return nil
}

// errors lists each file's errors.
func (c *change) errors() map[string][]string {
	all := map[string][]string{}
	for _, f := range c.Files() {
		for _, problem := range c.Load(f).Checked().Problems {
			if !problem.IsWarning() {
				all[f.Path] = append(all[f.Path], problem.String())
			}
		}
	}
	return all
}
