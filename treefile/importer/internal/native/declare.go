package native

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
	"github.com/kinome/kinome/treefile/importer/internal/script"
)

const anyType model.Type = "any"

// declared is an entry of the file's types.
type declared struct {
	*model.Declaration
	name       string
	properties []*property
	byPort     map[string]*property
	names      model.Names // of its properties, folded
	listsKeys  bool
	project    *model.Project
}

// property is a port, with the one type that fits all its uses.
type property struct {
	model.Port
	name                  string
	keyType, constantType model.Type
	hasConstant           bool
}

var reservedProperties = []string{"type", "name", "children", "decorators", "services", "not", "aborts", "notify"}

// fold drops what tree files ignore in a name.
func fold(name string) string {
	return strings.ToLower(strings.NewReplacer("-", "", "_", "", " ", "").Replace(name))
}

func (c *converter) declare(source *model.Declaration) *declared {
	if d := c.typeOf[source]; d != nil {
		return d
	}
	wanted := source.Name
	if slices.Contains(builtIns, wanted) {
		wanted = "Custom" + wanted
	}
	d := &declared{Declaration: source, name: c.typeNames.Take(wanted), byPort: map[string]*property{}, names: model.Names{}, project: c.Project}
	if d.name != source.Name {
		c.Note(d.origin(), "this type is declared as %q, since its name is %s", d.name, flaw(source.Name))
	}
	for _, port := range source.Ports {
		p := d.property(port.Name)
		p.Port = port
		p.see(port.Default)
	}
	c.typeOf[source], c.types = d, append(c.types, d)
	return d
}

// flaw says why a name cannot stay.
func flaw(name string) string {
	if name != model.Shorten(name) {
		return "too long"
	}
	return "taken"
}

func (d *declared) origin() model.Origin { return model.NodeOrigin(d.At, d.Name, "") }

func (d *declared) property(port string) *property {
	if p := d.byPort[port]; p != nil {
		return p
	}
	p := &property{Port: model.Port{Name: port}, name: model.Shorten(port)}
	if fold(port) == "" || slices.Contains(reservedProperties, fold(port)) {
		p.name += "_port"
	}
	folded := fold(p.name)
	if p.name += strings.TrimPrefix(d.names.Take(folded), folded); p.name != port {
		d.project.Note(d.origin(), "its property %q is called %q, since that name is %s", port, p.name, flaw(port))
	}
	d.byPort[port], d.properties = p, append(d.properties, p)
	return p
}

// widen gives a type that holds the constants of both.
func widen(a, b model.Type) model.Type {
	isNumber := func(t model.Type) bool { return t == model.IntType || t == model.FloatType }
	switch {
	case a == "" || b == "" || a == b:
		return cmp.Or(a, b)
	case isNumber(a) && isNumber(b):
		return model.FloatType
	case a == model.StringType || b == model.StringType:
		return model.StringType
	}
	return anyType
}

// see takes note of a constant. Editors write empty text where there is no value, whatever the type.
func (p *property) see(v model.Value) {
	if v.Key == "" && v.Text != "" {
		p.constantType = widen(p.constantType, v.Type)
	}
	p.hasConstant = p.hasConstant || v.Key == "" && v.Type != ""
}

func (p *property) seeKey(k *key) {
	if p.keyType != "" && p.keyType != k.typ() {
		p.keyType = anyType
	} else {
		p.keyType = k.typ()
	}
}

func (p *property) typ() model.Type {
	switch {
	case p.keyType == "":
		return cmp.Or(widen(p.constantType, p.Type), model.StringType)
	case p.keyType == model.StringType && p.constantType != "" && p.Type != model.StringType && p.constantType != model.StringType:
		return anyType
	case widen(p.constantType, p.keyType) == p.keyType:
		return p.keyType
	}
	return anyType
}

// argument is a constant that can be spelt only once all uses of its property are known.
type argument struct {
	*property
	value model.Value
	file  *converter
}

func (a argument) isAbsent() bool {
	return a.value.Text == "" && (a.value.Type == "" || a.typ() != model.StringType && a.typ() != anyType)
}

func (a argument) scalar() scalar {
	if a.typ() == anyType {
		return constant(a.value, a.value.Type)
	}
	return constant(a.value, a.typ())
}

// apartFromKeys quotes a text that is also a key's name, lest it be taken for a forgotten $.
func (c *converter) apartFromKeys(s scalar) scalar {
	s.isQuoted = s.isText && c.keyNames[s.value] > 0
	return s
}

func (t *translator) use(u model.Use) *node {
	d := t.declare(u.Type)
	n := newNode(d.name)
	var keys list
	names := map[string]string{}
	for _, name := range u.Keys {
		k := t.key(t.tree, name)
		keys, names[name] = append(keys, reference(k)), k.name
	}
	for _, a := range u.Args {
		p := d.property(a.Name)
		if a.Value.Key == "" {
			if keys != nil {
				a.Value.Text = script.Rename(a.Value.Text, names)
			}
			p.see(a.Value)
			n.properties = append(n.properties, field{p.name, argument{p, a.Value, t.converter}})
			continue
		}
		k := t.key(t.tree, a.Value.Key)
		p.seeKey(k)
		n.properties = append(n.properties, field{p.name, reference(k)})
	}
	if keys != nil {
		d.listsKeys, n.properties = true, append(n.properties, field{"keys", keys})
	}
	return n
}

var kinds = map[model.Kind]string{model.Task: "task", model.Condition: "decorator", model.Decorator: "decorator", model.Composite: "composite"}

func (d *declared) entry() mapping {
	entry := mapping{{"kind", plain(kinds[d.Kind])}}
	if d.Help != "" {
		entry = append(entry, field{"help", text(d.Help)})
	}
	var properties mapping
	for _, p := range d.properties {
		properties = append(properties, field{p.name, p.entry()})
	}
	if d.listsKeys {
		properties = append(properties, field{"keys", mapping{{"type", plain("any")}, {"takes", plain("key")}, {"list", plain("true")}}})
	}
	if properties != nil {
		entry = append(entry, field{"properties", block(properties)})
	}
	return entry
}

func (p *property) entry() item {
	entry := mapping{{"type", plain(string(p.typ()))}}
	if p.Output && !p.hasConstant {
		entry = append(entry, field{"takes", plain("key")})
	}
	if initial := (argument{property: p, value: p.Default}); p.Default.Key == "" && !initial.isAbsent() {
		entry = append(entry, field{"default", initial.scalar()})
	}
	if p.Help != "" {
		entry = append(entry, field{"help", text(p.Help)})
	}
	return typeOrMapping(entry)
}

// typeOrMapping shortens {type: T} to T.
func typeOrMapping(entry mapping) item {
	if len(entry) == 1 {
		return entry[0].value
	}
	return entry
}
