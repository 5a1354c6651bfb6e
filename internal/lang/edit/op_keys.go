package edit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// checkName refuses what cannot be the name of a key or a tree.
func checkName(what, name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return refusef("a %s needs a name", what)
	case name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl) || !utf8.ValidString(name):
		return refusef("a %s's name cannot start or end with a space, or hold a line break or another control character", what)
	case utf8.RuneCountInString(name) > document.MaxName:
		return refusef("the name is too long: the limit is %d characters", document.MaxName)
	case name[0] == '$':
		return refusef("a %s's name cannot start with $", what)
	case name == "<<":
		return refusef("YAML keeps the name << for itself")
	}
	return nil
}

func (k *Key) place() string {
	switch k.Scope {
	case GameScope:
		return "in the game's schema " + document.Quote(k.Schema)
	case SchemaScope:
		return "in the schema " + document.Quote(k.Schema) + " of " + k.file.Path
	}
	return "in " + k.file.Path
}

func (t *Tree) checkKeyType(name string) error {
	if _, ok := t.Load.Result().KeyType(name); !ok {
		return refusef("there is no key type %s; use one such as bool, int, float, duration or entity", document.Quote(name))
	}
	return nil
}

func (c *change) addKey(e Edit) error {
	t, err := c.openTree(e.Tree)
	if err != nil {
		return err
	}
	if err := cmp.Or(checkName("key", e.Name), t.checkKeyType(e.Type)); err != nil {
		return err
	}
	if old := t.Key(e.Name); old != nil {
		return refusef("there is a key %s already, %s; choose another name", document.Quote(e.Name), old.place())
	}
	c.label("Add the key %s", e.Name)
	t.declare(splice.NewField(e.Name, splice.NewText(e.Type)), e.Scope)
	return nil
}

// UnusedSchemas lists the game's schemas whose keys the tree could see, and does not.
func (t *Tree) UnusedSchemas() []string {
	return slices.DeleteFunc(t.Load.Registry.SchemaNames(), func(name string) bool { return t.keySet().schemas[name] })
}

// extend gives a tree's file the keys of one of the game's schemas.
func (c *change) extend(e Edit) error {
	t, err := c.openTree(e.Tree)
	if err != nil {
		return err
	}
	if !slices.Contains(t.UnusedSchemas(), e.Name) {
		return refusef("the game has no schema %s, or the tree has its keys already", document.Quote(e.Name))
	}
	c.label("Use the game's keys %s", e.Name)
	appendTo(t.File.section("extends", document.List), &splice.Entry{Value: splice.NewText(e.Name)})
	return nil
}

func (t *Tree) declare(key *splice.Entry, scope Scope) {
	if scope == TreeScope {
		appendTo(collection(t.header(), "keys", document.Mapping, false, headerOrder).Value, key)
	} else {
		appendTo(t.File.section("keys", document.Mapping), key)
	}
}

// openKey finds the nearest declaration of a key that a tree sees, and opens its file.
func (c *change) openKey(e Edit) (*Tree, *Key, error) {
	t, err := c.Tree(e.Tree)
	if err != nil {
		return nil, nil, err
	}
	c.shown = t.fullRef()
	k := t.Key(e.Name)
	switch {
	case k == nil:
		return nil, nil, missingf("the tree %s has no key %s", document.Quote(t.Name), document.Quote(e.Name))
	case k.Scope == GameScope:
		return nil, nil, errGameKey(k)
	}
	return t, k, c.open(k.file)
}

func errGameKey(k *Key) error {
	return refusef("the key %s is declared %s; change it in the game's code", document.Quote(k.Name), k.place())
}

// longForm turns `Name: type` into `Name: {type: type}`, and returns the mapping.
func (k *Key) longForm() *splice.Value {
	if short := k.entry.Value; !short.Is(document.Mapping) {
		k.entry.Set(splice.NewMapping(true))
		appendTo(k.entry.Value, splice.NewField("type", short))
	} else if short.Anchor != "" { // other keys are not changing
		k.entry.Set(short.Copy())
	}
	return k.entry.Value
}

// shorten undoes longForm for a key that has only its type, on one line.
func (k *Key) shorten() {
	if body := k.entry.Value; len(body.Entries) == 1 && body.Flow && body.Field("type") != nil {
		k.entry.Set(body.Get("type"))
	}
}

func (c *change) setKey(e Edit) error {
	t, k, err := c.openKey(e)
	if err != nil {
		return err
	}
	c.label("Set the %s of %s", e.Field, k.Name)
	var value *splice.Value
	switch e.Field {
	case "type":
		return c.retypeKey(t, k, e.Text)
	case "default":
		value, err = constantValue(e.Text, k.Type)
	case "enum", "words":
		return c.setWords(t, k, e)
	case "help", "keep", "ttl":
		value = splice.NewText(e.Text)
	default:
		err = refusef("a key has no field %q", e.Field)
	}
	switch {
	case err != nil:
		return err
	case e.Text != "":
		body := k.longForm()
		put(body, body.Field(e.Field), e.Field, value, keyOrder)
	case k.entry.Value.Field(e.Field) != nil:
		body := k.longForm()
		drop(body, body.Field(e.Field))
		k.shorten()
	}
	return nil
}

// retypeKey changes all the declarations of one key, since they have to agree.
func (c *change) retypeKey(t *Tree, nearest *Key, to string) error {
	if err := t.checkKeyType(to); err != nil || nearest.Type.Name == to {
		return err
	}
	for _, k := range c.Family(t, nearest.Name).Keys {
		if k.Scope == GameScope {
			return errGameKey(k)
		}
		if err := c.open(k.file); err != nil {
			return err
		}
		if !k.entry.Value.Is(document.Mapping) {
			k.entry.Set(splice.NewText(to))
			continue
		}
		body := k.longForm()
		put(body, body.Field("type"), "type", splice.NewText(to), keyOrder)
		keepsDefault := to == "float" && k.Type.Name == "int" || to == "int" && k.Type.Name == "float" && !strings.Contains(k.Default, ".")
		fields := len(body.Entries)
		if !keepsDefault {
			drop(body, body.Field("default"))
		}
		if !strings.HasPrefix(to, "message") {
			drop(body, body.Field("keep"))
			drop(body, body.Field("ttl"))
		}
		if len(body.Entries) < fields {
			k.shorten()
		}
	}
	return nil
}

func (c *change) deleteKey(e Edit) error {
	t, k, err := c.openKey(e)
	if err != nil {
		return err
	}
	c.label("Delete the key %s", k.Name)
	keys := collection(k.holder, "keys", document.Mapping, false, headerOrder)
	drop(keys.Value, keys.Value.Named(k.Name))
	tidy(k.holder, keys)
	if k.Scope == TreeScope && len(k.holder.Entries) == 1 && k.holder.Field("root") != nil {
		root := k.holder.Field("root")
		t.Entry.TakeNote(root)
		t.Entry.Value = root.Value
	}
	return nil
}
