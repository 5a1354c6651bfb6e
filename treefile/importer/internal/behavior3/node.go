package behavior3

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
	"github.com/kinome/kinome/treefile/importer/internal/source"
)

// walk follows the links of one tree.
type walk struct {
	*reader
	nodes   map[string]*value
	reached map[string]bool
	reads   map[string]bool // the tree's properties that nodes refer to
	path    []string
}

// node is a JSON node on its way to a model.Node.
type node struct {
	*walk
	json       *value
	id, title  string
	origin     model.Origin
	properties *value
	used       map[string]bool // properties
	children   []*model.Node
	links      []*value
}

func originOf(v *value) model.Origin {
	return model.NodeOrigin(v.at, v.get("name").String(), titleOf(v))
}

// propertiesOf falls back on the parameters of old editors.
func propertiesOf(v *value) *value {
	if properties := v.get("properties"); len(properties.all()) > 0 {
		return properties
	}
	return v.get("parameters")
}

var placeholder = regexp.MustCompile(`<[^<>]+>`)

// titleOf fills in <property>, as the editor does.
func titleOf(v *value) string {
	const maxPlaceholders, maxLength = 20, 200
	filled := 0
	return strings.TrimSpace(placeholder.ReplaceAllStringFunc(v.get("title").String(), func(mark string) string {
		if filled++; filled > maxPlaceholders {
			return mark
		}
		if text := propertiesOf(v).get(mark[1 : len(mark)-1]).String(); text != "" && len(text) <= maxLength {
			return text
		}
		return mark
	}))
}

func (w *walk) node(link *value) *model.Node {
	id := link.String()
	v := w.nodes[id]
	switch {
	case link.kind != text && link.kind != number:
		link.at.Fail("a link to a node must be its id")
	case v == nil:
		link.at.Fail("no node has the id %q; add it, or remove the link", id)
	case slices.Contains(w.path, id):
		cycle := slices.Concat(w.path[slices.Index(w.path, id):], []string{id})
		link.at.Fail("a cycle of node ids: %q; remove one link", strings.Join(cycle, " > "))
	case len(w.path) >= source.MaxDepth:
		v.at.Fail("nested more than %d deep; flatten the tree", source.MaxDepth)
	case v.get("name").String() == "":
		v.at.Fail(`node %q has no "name"; add one that names its type`, id)
	case len(propertiesOf(v).all()) > source.MaxPorts:
		v.at.Fail("the node has more than %d properties", source.MaxPorts)
	case v.get("children") != nil && !v.get("children").is(array):
		v.get("children").at.Fail(`"children" must be a list of ids`)
	}
	// Counts each link, since nodes that are linked twice at each level double the tree.
	if w.built, w.builtBytes = w.built+1, w.builtBytes+len(v.raw); w.built > source.MaxNodes || w.builtBytes > source.MaxBytes {
		v.at.Fail("more than %d nodes, or %d MB of them; import the project in parts", source.MaxNodes, source.MaxBytes>>20)
	}
	n := &node{
		walk: w, json: v, id: v.get("name").String(), title: titleOf(v), origin: originOf(v),
		properties: propertiesOf(v), used: map[string]bool{}, links: v.get("children").all(),
	}
	if w.reached[id] {
		n.note("it has several parents; each gets a copy with memory of its own")
	}
	if child := v.get("child"); child.String() != "" && len(n.links) == 0 {
		n.links = []*value{child}
	}
	w.reached[id], w.path = true, append(w.path, id)
	for _, link := range n.links {
		n.children = append(n.children, w.node(link))
	}
	w.path = w.path[:len(w.path)-1]
	result := n.convert() // which may change the title
	return result.Titled(n.title, n.comment()).From(n.origin)
}

// comment gives a description only once: the editor copies a type's description to each of its nodes.
func (n *node) comment() string {
	description := n.json.get("description").String()
	if n.described[description] {
		return ""
	}
	n.described[description] = true
	return description
}

func (n *node) convert() *model.Node {
	b, isBuiltIn := builtIns[n.id]
	if !isBuiltIn && n.botArmy {
		b, isBuiltIn = botArmyBuiltIns[n.id]
	}
	switch t := n.byID[n.id]; {
	case t != nil && len(n.children) == 0:
		if n.title == t.Name || n.title == n.id {
			n.title = ""
		}
		return &model.Node{Op: model.Call, Tree: t.Name, Args: n.arguments()}
	case isBuiltIn && n.custom[n.id] == nil:
		return n.builtIn(b)
	}
	return n.declared(n.id)
}

func (n *node) note(format string, args ...any) { n.Note(n.origin, format, args...) }

var uuid = regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)

// declared makes a node of a game's own type.
func (n *node) declared(typeName string, args ...model.Arg) *model.Node {
	declaration := n.custom[n.id]
	category := cmp.Or(declaration.get("category").String(), n.json.get("category").String())
	d := model.Declaration{Name: typeName, At: n.origin.At, Kind: model.KindOf(len(n.children)), Help: declaration.get("description").String()}
	switch {
	case len(n.children) > 0 && (category == "composite" || category != "decorator" && n.json.get("children") != nil):
		d.Kind = model.Composite
	case len(n.children) > 0:
	case category == "condition":
		d.Kind = model.Condition
	case category == "decorator":
		return n.raise("a decorator with no child gives ERROR")
	case category == "composite":
		n.note("it has no children, so it is declared as a task")
	case category == "tree" || declaration == nil && uuid.MatchString(typeName):
		n.note("this subtree is defined elsewhere, so it is declared as a task; export the whole project to import it")
		d.Name = cmp.Or(n.title, typeName)
	}
	declared := n.Declare(d)
	if declared.At == d.At && declared.Ports == nil {
		declared.Ports = portsOf(declaration)
	}
	switch {
	case d.Kind == model.Task:
		// Only named nodes are traced.
		n.title = cmp.Or(n.title, d.Name)
	case n.title == d.Name:
		n.title = ""
	}
	return model.Use{Type: declared, Args: n.withTemplates(append(args, n.arguments()...))}.Node(n.children...)
}

func portsOf(declaration *value) []model.Port {
	var ports []model.Port
	for _, p := range propertiesOf(declaration).all() {
		port := model.Port{Name: p.name}
		if !template.MatchString(p.text) && constant(p).Text != "" {
			port.Default = constant(p)
		}
		ports = append(ports, port)
	}
	return ports
}

// arguments takes the properties that nothing has read yet.
func (n *node) arguments() []model.Arg {
	var args []model.Arg
	for _, p := range n.properties.all() {
		if n.used[p.name] || p.kind == null {
			continue
		}
		if p.raw != nil {
			n.note("its property %q is a list or an object, and is kept as JSON text", p.name)
		}
		n.used[p.name], args = true, append(args, model.Arg{Name: p.name, Value: n.value(p)})
	}
	return args
}

var template = regexp.MustCompile(`\{\{\s*([\pL_][\pL\pN_]*)\s*\}\}`)

// value reads a constant, or {{key}}.
func (w *walk) value(v *value) model.Value {
	if match := template.FindStringSubmatch(v.String()); match != nil && match[0] == strings.TrimSpace(v.text) {
		w.reads[match[1]] = true
		return model.Key(match[1])
	}
	return constant(v)
}

// withTemplates passes on the keys that are named inside text, so that the game can fill them in.
func (n *node) withTemplates(args []model.Arg) []model.Arg {
	named := map[string]bool{}
	for _, a := range args {
		for _, match := range template.FindAllStringSubmatch(a.Value.Text, -1) {
			if key := match[1]; !named[key] {
				n.note("%s stays in the text of %q; the key is passed as the property %q", match[0], a.Name, "with_"+key)
				n.reads[key], named[key] = true, true
				args = append(args, model.Arg{Name: "with_" + key, Value: model.Key(key)})
			}
		}
	}
	return args
}

func constant(v *value) model.Value {
	if v.is(number) || v.is(boolean) {
		return model.Guess(v.text)
	}
	var compact bytes.Buffer
	if v != nil && v.raw != nil && json.Compact(&compact, v.raw) == nil {
		return model.Text(compact.String())
	}
	return model.Text(v.String())
}
