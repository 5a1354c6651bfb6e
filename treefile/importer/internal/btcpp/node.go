package btcpp

import (
	"slices"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// node is an element on its way to a model.Node.
type node struct {
	*reader
	element  *element
	id       string
	v4       bool
	origin   model.Origin
	children []*model.Node
	used     map[string]bool // attributes
}

var categories = []string{"Action", "Condition", "Decorator", "Control", "SubTree", "SubTreePlus"}

func (r *reader) node(e *element, in *definition) *model.Node {
	n := &node{reader: r, element: e, id: e.tag, v4: in.v4, used: map[string]bool{}}
	if slices.Contains(categories, e.tag) {
		if n.id = n.text("ID"); n.id == "" {
			e.at.Fail("<%s> has no ID; add one that names its type", e.tag)
		}
	}
	name, comment := n.text("name"), n.text("_description")
	n.origin = model.NodeOrigin(e.at, n.id, name)
	for _, child := range e.children {
		n.children = append(n.children, r.node(child, in))
	}

	var result *model.Node
	b, isBuiltIn := builtIns[n.id]
	switch {
	case e.tag == "SubTree" || e.tag == "SubTreePlus":
		result = n.subtree()
	case e.tag == n.id && !isBuiltIn && !in.v4 && n.id != in.id && r.byID[n.id] != nil && len(n.children) == 0 && !n.isModelled():
		n.note("it is taken for a call of the tree of that name; write <Action ID=...> if it is an action")
		result = n.subtree()
	case isBuiltIn:
		if result = n.builtIn(b); name == n.id && len(n.children) > 0 {
			name = ""
		}
	default:
		result = n.custom()
	}
	if name == "" && result.Op == model.Custom && len(n.children) == 0 {
		// Only named nodes are traced.
		name = n.id
	}
	result = n.withConditions(result.Titled(name, comment)).From(n.origin)
	r.noteUnused(e, n.origin, n.used)
	return result
}

func (r *reader) noteUnused(e *element, o model.Origin, used map[string]bool) {
	for _, a := range e.attributes {
		if key := a.Name.Local; !used[key] && a.Value != "" && !slices.Contains(editorAttributes, key) {
			r.Note(o, "the attribute %s=%q has no counterpart, and is left out", key, a.Value)
		}
	}
}

var editorAttributes = []string{"_uid", "_fullpath", "_fullPath", "_collapsed"}

func (n *node) note(format string, args ...any) { n.Note(n.origin, format, args...) }

// afford counts text that is about to be expanded, and fails once there has been too much.
func (n *node) afford(text string) string {
	const most = 512 << 10
	if n.expanded += len(text); n.expanded > most {
		n.origin.Fail("scripts, queues and port defaults come to more than %d KB; import the project in parts", most>>10)
	}
	return text
}

func (n *node) isModelled() bool {
	m := n.models[n.id]
	return m != nil && m.category != "SubTree"
}

func (n *node) builtIn(b builtIn) *model.Node {
	switch count := len(n.children); {
	case count == 0 && b.least > 0:
		status, word := model.Failure, "fails"
		if strings.Contains(n.id, "Sequence") {
			status, word = model.Success, "succeeds"
		}
		n.note("it has no children, which BehaviorTree.CPP refuses; here it %s", word)
		n.arguments()
		return model.Always(status)
	case count < b.least:
		n.origin.Fail("it needs %d children and has %d", b.least, count)
	case count > b.most:
		n.origin.Fail("it has %d children, and takes at most %d", count, b.most)
	}
	return b.build(n)
}

// arguments takes the attributes that are ports.
func (n *node) arguments() []model.Arg {
	var args []model.Arg
	for _, a := range n.element.attributes {
		if port := a.Name.Local; !n.used[port] && !isReserved(port) {
			args = append(args, model.Arg{Name: port, Value: portValue(port, n.text(port))})
		}
	}
	return args
}

func isReserved(attribute string) bool {
	return slices.Contains(editorAttributes, attribute) || slices.Contains(conditionAttributes, attribute)
}

func (n *node) custom() *model.Node {
	d := model.Declaration{Name: n.id, At: n.origin.At, Kind: model.KindOf(len(n.children))}
	category, m := n.element.tag, n.models[n.id]
	if m == nil {
		m = &nodeModel{}
	} else if !slices.Contains(categories, category) {
		category = m.category
	}
	d.Help, d.Ports = m.help, m.ports
	switch {
	case category == "Control" && len(n.children) > 0:
		d.Kind = model.Composite
	case (category == "Control" || category == "Decorator") && len(n.children) == 0:
		n.note("it has no children, so it is declared as a task")
	case category == "Condition" && d.Kind == model.Task && m.writes():
		// Kinome's conditions cannot write keys.
		d.Instant = true
	case category == "Condition" && d.Kind == model.Task:
		d.Kind = model.Condition
	}
	if text := nav2Notes[n.id]; text != "" && len(n.children) > 0 {
		n.note("%s", text)
	}
	args := n.withDefaults(n.arguments(), m.ports, func(v model.Value) bool { return v.Key != "" })
	return model.Use{Type: n.Declare(d), Args: args}.Node(n.children...)
}

func (n *node) withDefaults(args []model.Arg, ports []model.Port, wanted func(model.Value) bool) []model.Arg {
	given := map[string]bool{}
	for _, a := range args {
		given[a.Name] = true
	}
	for _, port := range ports {
		if !given[port.Name] && wanted(port.Default) {
			n.afford(port.Name + port.Default.String())
			args, given[port.Name] = append(args, model.Arg{Name: port.Name, Value: port.Default}), true
		}
	}
	return args
}

func (n *node) subtree() *model.Node {
	if len(n.children) > 0 {
		n.origin.Fail("a subtree call takes no children; move them to a <BehaviorTree>")
	}
	call := &model.Node{Op: model.Call, Tree: n.id}
	if n.flag("_autoremap", false) {
		call.Share = model.SharePublic
	}
	if shared, forwarded := n.flag("__shared_blackboard", false), n.flag("__autoremap", false); shared || forwarded {
		call.Share = model.ShareAll
	}
	for _, a := range n.arguments() {
		if a.Value.Key == "" && a.Value.Text == "" {
			continue
		}
		if a.Value.Key == "" && !n.v4 && n.element.tag != "SubTreePlus" {
			a.Value = model.Key(a.Value.Text)
		}
		call.Args = append(call.Args, a)
	}
	if m := n.models[n.id]; m != nil && n.v4 && call.Share == model.ShareNone {
		call.Args = n.withDefaults(call.Args, m.ports, func(v model.Value) bool { return v != model.Value{} })
	}
	if n.byID[n.id] != nil {
		return call
	}
	n.note("this subtree is defined elsewhere, so it is declared as a task; <include> its file to import it")
	d := n.Declare(model.Declaration{Name: n.id, At: n.origin.At, Help: "A subtree that the imported files do not define."})
	return model.Use{Type: d, Args: call.Args}.Node()
}
