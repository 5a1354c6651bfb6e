package loader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// otherNames are what people call the built-in key types in other languages.
var otherNames = map[string]string{
	"boolean": "bool", "integer": "int", "float64": "float", "double": "float", "number": "float", "text": "string", "vector": "vec2",
}

// maxWords keeps finding a word quick.
const maxWords = 1000

// declareKeyTypes names all the enums and forms before it reads the rest, so that types may hold each other.
func (l *loader) declareKeyTypes() {
	l.keyTypes = l.options.Registry.KeyTypes()
	var entries []document.Field
	for _, f := range l.order {
		entries = append(entries, l.Report.Entries(f.sections["key-types"], "key-types")...)
	}
	var standIns, forms []document.Field
	own := map[string]*document.Node{} // the first declarations of the types that the game lacks
	for _, entry := range entries {
		name, body := entry.Key.Text, entry.Value
		if _, known := l.keyTypes[name]; !known && own[name] == nil {
			own[name] = entry.Key
		}
		switch isFirst := own[name] == entry.Key; {
		case body.Get("enum") != nil:
			l.declareEnum(entry.Key, body, own[name])
		case body.Kind != document.Mapping || body.Get("like") != nil:
			standIns = append(standIns, entry)
		case isFirst:
			l.keyTypes[name] = catalogue.KeyType{Name: name, Go: catalogue.AnyType, Distinct: true, Form: &catalogue.Form{}}
			forms = append(forms, entry)
		}
	}
	for _, entry := range standIns {
		if t, ok := l.standInType(entry.Key.Text, entry.Value); ok && own[t.Name] == entry.Key {
			l.keyTypes[t.Name] = t
		} else if ok && catalogue.IsBuiltinKeyType(t.Name) {
			l.Report.Warn(entry.Key, fmt.Sprintf("this has no effect, since the key type %s is built in", entry.Key), "rename it")
		}
	}
	for _, entry := range forms {
		l.readForm(l.keyTypes[entry.Key.Text].Form, entry.Key, entry.Value)
	}
}

// declareEnum reads {enum: [...]}. first is the first declaration of the name, or nil if the game has the type.
func (l *loader) declareEnum(name, body, first *document.Node) {
	fields := l.Report.Fields(body, "an enum", "enum", "zero")
	e := enum.New(l.enumWords(fields["enum"]))
	if n := fields["zero"]; n != nil {
		e.Zero = ""
		if n.Text != "" {
			i, _ := l.Report.Choice(n, "zero", e.Words...)
			e.Zero = enum.Word(e.Words[i])
		}
	}
	switch old := l.keyTypes[name.Text]; {
	case first == name:
		l.keyTypes[name.Text] = catalogue.KeyType{Name: name.Text, Go: enum.WordType, Distinct: true, Enum: e}
	case old.Enum != nil && slices.Equal(old.Enum.Words, e.Words):
	case first != nil:
		l.Report.Add(name, fmt.Sprintf("the key type %s is declared otherwise at %s", name, first.Place()), "declare it in one file, and include that")
	default:
		l.Report.Warn(name, fmt.Sprintf("these words have no effect, since the key type %s is built in or the game's, and differs", name),
			"rename the type, or make the two agree")
	}
}

// enumWords gives at least one word, even after a problem.
func (l *loader) enumWords(n *document.Node) []string {
	if count := len(n.AsList()); count == 0 || count > maxWords {
		l.Report.Add(n, fmt.Sprintf("the enum has %d words", count), fmt.Sprintf("give it 1 to %d, as in [calm, alert, angry]", maxWords))
		return []string{"?"}
	}
	var words []string
	for _, item := range n.AsList() {
		word, ok := l.Report.Text(item, "an enum's word")
		switch {
		case !ok || !l.Report.Name(item):
		case word == "" || word[0] == '$':
			l.Report.Add(item, "an enum's word cannot be empty, or start with $", "write a plain word")
		case slices.Contains(words, word):
			l.Report.Add(item, fmt.Sprintf("the word %s is in the enum twice", item), "remove one")
		}
		words = append(words, word)
	}
	return words
}

// standInType reads the name of the type that stands in for a game's, alone or as {like: name}.
func (l *loader) standInType(name string, body *document.Node) (catalogue.KeyType, bool) {
	distinct := body.Kind == document.Mapping
	if distinct {
		body = l.Report.Fields(body, "a key type", "like")["like"]
	}
	like, ok := l.messageType(body)
	if !ok {
		like, ok = l.keyType(body)
	}
	if item, isList := like.Item(); isList {
		// Go never frees the types that lists of lists would make.
		like = catalogue.KeyType{Go: catalogue.AnyType}
		if distinct {
			like.Form = &catalogue.Form{Shape: catalogue.List, Item: item}
		}
	}
	like.Name, like.Distinct = name, distinct || like.Distinct
	return like, ok
}

// messageType reads message<T> for any T. Only a game can give a key such a type, so it has to name it.
func (l *loader) messageType(n *document.Node) (catalogue.KeyType, bool) {
	name, isMessage := catalogue.PayloadName(n.Text)
	payload, known := l.keyTypeSpelt(name)
	if !isMessage || !known {
		return catalogue.KeyType{}, false
	}
	return catalogue.MessageOf(payload), true
}

func (l *loader) readForm(form *catalogue.Form, name, body *document.Node) {
	fields := l.Report.Fields(body, "a key type", "enum", "like", "fields", "list", "length", "map", "optional")
	switch {
	case fields["fields"] != nil:
		holder := &declaredType{at: name, defaults: map[string]*document.Node{}}
		for _, entry := range l.Report.Entries(fields["fields"], "fields") {
			l.declareProperty(holder, entry.Key, entry.Value)
		}
		form.Fields = holder.Properties
	case fields["list"] != nil:
		form.Shape = catalogue.List
		form.Item, _ = l.keyType(fields["list"])
		if n := fields["length"]; n != nil {
			length, _ := l.Report.Int(n, "length", 1, document.MaxEntries)
			form.Length = int(length)
		}
	case len(fields["map"].AsList()) == 2:
		form.Shape = catalogue.Map
		form.Key, _ = l.keyType(fields["map"].Items[0])
		form.Item, _ = l.keyType(fields["map"].Items[1])
	case fields["optional"] != nil:
		form.Shape = catalogue.Optional
		form.Item, _ = l.keyType(fields["optional"])
	case len(fields) == len(body.Fields):
		l.Report.Add(name, "the key type "+name.String()+" does not say what it is", "write {enum: [calm, angry]}, or the name of a built-in type")
	}
}

func (l *loader) keyType(n *document.Node) (catalogue.KeyType, bool) {
	name, ok := l.Report.Text(n, "a key's type")
	if !ok {
		return catalogue.KeyType{}, false
	}
	if t, ok := l.keyTypeSpelt(name); ok {
		return t, true
	}
	l.reportUnknownKeyType(n)
	return catalogue.KeyType{}, false
}

// keyTypeSpelt finds a type by its name, a list of one, or a message that carries a file's enum.
func (l *loader) keyTypeSpelt(name string) (catalogue.KeyType, bool) {
	if t, ok := l.keyTypeNamed(name); ok {
		return t, true
	}
	if element, ok := catalogue.ElementName(name); ok {
		if t, ok := l.keyTypeNamed(element); ok {
			return catalogue.ListOf(t), true
		}
	}
	if payload, ok := catalogue.PayloadName(name); ok {
		if t := l.keyTypes[payload]; t.Go == enum.WordType && !l.options.Registry.HasKeyType(payload) {
			return catalogue.MessageOf(t), true
		}
	}
	return catalogue.KeyType{}, false
}

func (l *loader) keyTypeNamed(name string) (catalogue.KeyType, bool) {
	t, ok := l.keyTypes[name]
	if !ok {
		name = strings.ToLower(name)
		t, ok = l.keyTypes[cmp.Or(otherNames[name], name)]
	}
	return t, ok
}
