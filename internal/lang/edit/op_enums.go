package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
	"github.com/kinome/kinome/internal/lang/expr"
)

// enumDeclaration is an entry of a file's `key-types` that lists words.
type enumDeclaration struct {
	name string
	file *File
	body *splice.Value
}

// enumOf finds the declaration of the enum that a type is or holds. It returns nil for the game's enums too.
func (l *Load) enumOf(t catalogue.KeyType) *enumDeclaration {
	if t.Enum == nil || l.Registry.HasKeyType(t.Innermost().Name) {
		return nil
	}
	for _, f := range l.files() {
		entry := f.top().Get("key-types").Named(t.Innermost().Name)
		if entry != nil && entry.Value.Field("enum") != nil {
			return &enumDeclaration{entry.Name(), f, entry.Value}
		}
	}
	return nil
}

// Words lists the words of a key's enum as they are typed, with commas between. It is empty unless a file declares the enum.
func (t *Tree) Words(k *Key) string {
	if t.Load.enumOf(k.Type) == nil {
		return ""
	}
	list := splice.NewList(true)
	for _, word := range k.Type.Enum.Words {
		appendTo(list, &splice.Entry{Value: splice.NewText(word)})
	}
	return strings.TrimSuffix(strings.TrimPrefix(inline(list), "["), "]")
}

func parseWords(text string) (words []string, err error) {
	errUnreadable := refusef("write the words with commas between them, as in calm, alert, angry")
	list, err := splice.ParseValue("[" + text + "]")
	if err != nil || len(list.Items()) == 0 {
		return nil, errUnreadable
	}
	for _, item := range list.Items() {
		word := item.Value.String()
		switch {
		case word == "":
			return nil, errUnreadable
		case slices.Contains(words, word):
			return nil, refusef("the word %s is there twice; remove one", document.Quote(word))
		}
		if err := checkName("word", word); err != nil {
			return nil, err
		}
		words = append(words, word)
	}
	return words, nil
}

// setWords changes the words of a key's enum, or for the field "enum" gives the key a new one, which is named after it.
func (c *change) setWords(t *Tree, k *Key, e Edit) error {
	words, err := parseWords(e.Text)
	if err != nil {
		return err
	}
	if e.Field == "enum" {
		return c.addEnum(t, k, words, e)
	}
	enum := t.Load.enumOf(k.Type)
	if enum == nil {
		return refusef("no file declares words for %s; the game's enums are changed in its code", document.Quote(k.Type.Name))
	}
	if err := c.open(enum.file); err != nil {
		return err
	}
	if from, to, isRename := onlyDifference(k.Type.Enum.Words, words); isRename {
		return c.renameWord(enum, from, to)
	}
	enum.list(words)
	return nil
}

func (c *change) addEnum(t *Tree, k *Key, words []string, e Edit) error {
	isTaken := func(name string) bool {
		declares := func(f *File) bool { return f.top().Get("key-types").Named(name) != nil }
		return t.checkKeyType(name) == nil || slices.ContainsFunc(c.Files(), declares)
	}
	stem := strings.NewReplacer("<", "", ">", "").Replace(document.Kebab(k.Name))
	enum := enumDeclaration{name: stem, body: splice.NewMapping(true)}
	for n := 2; isTaken(enum.name); n++ {
		enum.name = stem + "-" + strconv.Itoa(n)
	}
	enum.list(words)
	appendTo(k.file.section("key-types", document.Mapping), splice.NewField(enum.name, enum.body))
	if err := c.save(); err != nil {
		return err
	}
	e.Field, e.Text = "type", enum.name
	return c.setKey(e)
}

// list gives the enum these words. Those that it has already keep their spelling and their comments.
func (d enumDeclaration) list(words []string) {
	list := collection(d.body, "enum", document.List, true, nil).Value
	for i, word := range words {
		at := slices.IndexFunc(list.Entries, func(e *splice.Entry) bool { return e.Value.String() == word })
		if at < 0 {
			list.Insert(i, &splice.Entry{Value: splice.NewText(word)})
		} else if at != i {
			entry := list.Entries[at]
			list.Remove(entry)
			list.Insert(i, entry)
		}
	}
	for len(list.Entries) > len(words) {
		list.Remove(list.Entries[len(words)])
	}
}

// onlyDifference finds the word that has been typed over, if nothing else has changed.
func onlyDifference(old, now []string) (from, to string, found bool) {
	for i := range min(len(old), len(now)) {
		if old[i] != now[i] {
			return old[i], now[i], slices.Equal(old[i+1:], now[i+1:])
		}
	}
	return "", "", false
}

func (c *change) renameWord(enum *enumDeclaration, from, to string) (err error) {
	constants := []*splice.Value{enum.body.Get("zero")}
	for _, item := range enum.body.Field("enum").Items() {
		constants = append(constants, item.Value)
	}
	expressions := map[*splice.Value]bool{}
	for _, s := range c.allNames() {
		l := c.Load(s.file)
		if seen := l.enumOf(l.keyType(enum.name)); seen == nil || seen.body != enum.body {
			continue
		}
		for _, use := range s.words {
			if use.enum == enum.name {
				constants, err = append(constants, use.value), cmp.Or(err, c.open(s.file))
			}
		}
		for _, use := range s.keys {
			if use.inExpression && use.Name == from && s.meansWordOf(enum.name, use, l) {
				expressions[use.value], err = true, cmp.Or(err, c.open(s.file))
			}
		}
	}
	if err := cmp.Or(err, c.checkNoneIsHidden(from)); err != nil {
		return err
	}
	spelt := to
	if expr.QuoteName(to) != to {
		spelt = expr.QuoteText(to)
	}
	return c.addingNoErrors(func() {
		for _, v := range constants {
			if document.Kebab(v.String()) == document.Kebab(from) {
				v.SetText(to)
			}
		}
		for v := range expressions {
			respell(v, from, spelt)
		}
	})
}

// meansWordOf reports whether a name in an expression is an enum's word. If other enums have it too, the keys beside it decide.
func (s scoped) meansWordOf(enum string, name Use, l *Load) bool {
	isRival := func(typeName string) bool {
		other := l.keyType(typeName).Enum
		return typeName != enum && other != nil && slices.Contains(other.Words, name.Name)
	}
	isKeyBeside := func(use Use) bool {
		k := s.tree.Key(use.Name)
		return use.value == name.value && k != nil && k.Type.Enum != nil && k.Type.Innermost().Name == enum
	}
	return s.tree.Key(name.Name) == nil && (!slices.ContainsFunc(l.KeyTypes(), isRival) || slices.ContainsFunc(s.keys, isKeyBeside))
}
