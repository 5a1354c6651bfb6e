package behavior3

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
	"github.com/kinome/kinome/treefile/importer/internal/source"
)

// errorKey is set where the source gives ERROR. The top tree watches it, and fails.
const errorKey = model.RootMark + "behavior3_error"

type reader struct {
	*model.Project
	custom  map[string]*value // custom_nodes, by name
	byID    map[string]*model.Tree
	botArmy bool
	raises  bool // some node gives ERROR
	// built and builtBytes count a node once for each link to it.
	built, builtBytes int
	described         map[string]bool
}

// Read reads a tree or a project.
func Read(f *source.File) *model.Project {
	document := parse(f)
	if data := document.get("data"); data.is(object) {
		document = data
	}
	trees := treesOf(document)
	r := &reader{Project: &model.Project{Format: "behavior3", OwnTrees: len(trees)}, custom: map[string]*value{}, byID: map[string]*model.Tree{}, described: map[string]bool{}}
	for _, holder := range append([]*value{document}, trees...) {
		for _, declared := range holder.get("custom_nodes").all() {
			if len(propertiesOf(declared).all()) > source.MaxPorts {
				declared.at.Fail("the node type has more than %d properties", source.MaxPorts)
			}
			r.described[declared.get("description").String()] = true
			r.custom[declared.get("name").String()] = declared
		}
	}
	r.declareTrees(trees)
	for i, t := range r.Trees {
		r.fill(t, trees[i])
	}
	r.chooseMain(document)
	if r.raises {
		r.catchErrors()
	}
	return r.Project
}

func treesOf(document *value) []*value {
	trees := []*value{document}
	if list := document.get("trees"); list.is(array) {
		trees = list.members
	}
	for _, t := range trees {
		if !t.get("nodes").is(object) {
			t.at.Fail(`this JSON is no behavior3 export: a tree has an object "nodes", and a project a list "trees" of them`)
		}
	}
	if len(trees) > source.MaxNodes {
		document.at.Fail("more than %d trees; import the project in parts", source.MaxNodes)
	}
	return trees
}

func (r *reader) declareTrees(trees []*value) {
	names := model.Names{}
	for _, v := range trees {
		id, title := v.get("id").String(), strings.TrimSpace(v.get("title").String())
		t := &model.Tree{Name: names.Take(cmp.Or(title, id, "Main")), At: v.at, Comment: v.get("description").String()}
		if title != "" && t.Name != title {
			r.Note(t.Origin(), "renamed, since another tree is called %q", title)
		}
		if r.byID[id] != nil {
			v.at.Fail("two trees have the id %q; change one", id)
		}
		if r.Trees = append(r.Trees, t); id != "" {
			r.byID[id] = t
		}
		for _, n := range v.get("nodes").members {
			name := n.get("name").String()
			r.botArmy = r.botArmy || r.custom[name] == nil && marksBotArmy(name)
		}
	}
}

func (r *reader) fill(t *model.Tree, v *value) {
	w := &walk{reader: r, nodes: map[string]*value{}, reached: map[string]bool{}, reads: map[string]bool{}}
	for _, n := range v.get("nodes").members {
		w.nodes[n.name] = n
	}
	if root := v.get("root"); root.String() == "" {
		r.Note(t.Origin(), "the tree has no root, so it fails")
		t.Root = model.Always(model.Failure).From(t.Origin())
	} else {
		t.Root = w.node(root)
	}
	r.OwnNodes += len(w.reached)
	for _, n := range v.get("nodes").members {
		if !w.reached[n.name] {
			r.Note(originOf(n), "left out, since nothing links to it from the root of %q", t.Name)
		}
	}
	t.Defaults = map[string]model.Value{}
	for _, p := range v.get("properties").all() {
		if t.Defaults[p.name] = constant(p); !w.reads[p.name] {
			r.Note(t.Origin(), "no node refers to its property %q (%q), which is left out", p.name, constant(p).Text)
		}
	}
}

func (r *reader) chooseMain(document *value) {
	main := r.byID[document.get("selectedTree").String()]
	if i := slices.IndexFunc(r.Trees, func(t *model.Tree) bool { return t.Name == "Root" }); i >= 0 && (r.botArmy || main == nil) {
		main = r.Trees[i]
	}
	if main != nil {
		r.Lead(main)
	}
	if len(r.Trees) == 0 {
		r.Note(model.Origin{At: document.at, Label: "project"}, "the file has no tree")
	}
}

// catchErrors ends each top tree that can meet an ERROR as soon as it does.
func (r *reader) catchErrors() {
	byName, called, raises := map[string]*model.Tree{}, r.Called(), map[*model.Tree]bool{}
	for _, t := range r.Trees {
		byName[t.Name] = t
	}
	var canRaise func(t *model.Tree) bool
	canRaise = func(t *model.Tree) bool {
		if _, known := raises[t]; !known {
			raises[t] = false
			t.Root.Walk(func(n *model.Node) {
				if n.Key == errorKey || n.Op == model.Call && canRaise(byName[n.Tree]) {
					raises[t] = true
				}
			})
		}
		return raises[t]
	}
	for i, t := range r.Trees {
		if (i == 0 || !called[t.Name]) && canRaise(t) {
			guarded := model.Unless(model.Holds(model.Key(errorKey)), t.Root)
			t.Root = model.New(model.Sequence, model.Store(errorKey, model.Bool(false)), guarded).From(t.Origin())
		}
	}
}
