package btcpp

import (
	"path"
	"slices"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
	"github.com/kinome/kinome/treefile/importer/internal/source"
)

// definition is a <BehaviorTree>.
type definition struct {
	*element
	id      string
	v4, own bool
}

type reader struct {
	*model.Project
	files       *source.Reader
	open        []string // the chain of includes, by identity
	openNames   []string
	read        map[string]*element   // each file's <root>, by identity
	included    map[*element]*element // the <root> that each <include> stands for
	definitions []*definition
	byID        map[string]*definition
	models      map[string]*nodeModel
	nodes       int
	expanded    int // bytes of scripts, queues and defaults, which become many nodes or are copied to many
}

// Read reads a file and those that it includes.
func Read(files *source.Reader, f *source.File) *model.Project {
	r := &reader{
		Project: &model.Project{Format: "BehaviorTree.CPP"}, files: files,
		read: map[string]*element{}, included: map[*element]*element{},
		byID: map[string]*definition{}, models: map[string]*nodeModel{},
	}
	root := r.collect(f, false)
	r.settleIDs(root)
	var own []*model.Tree
	for _, d := range r.definitions {
		if r.byID[d.id] != d {
			continue
		}
		t := r.tree(d)
		if r.Trees = append(r.Trees, t); d.own {
			own = append(own, t)
		}
	}
	r.chooseMain(root, own)
	return r.Project
}

// collect gathers a file's trees and models, and those of its includes.
func (r *reader) collect(f *source.File, includerIsV4 bool) *element {
	root := parse(f)
	if root.tag != "root" {
		root.at.Fail("this XML starts with <%s>; a BehaviorTree.CPP file starts with <root>", root.tag)
	}
	v4 := r.isVersion4(root, includerIsV4)
	r.noteUnused(root, model.NodeOrigin(root.at, "root", ""), map[string]bool{"BTCPP_format": true, "main_tree_to_execute": true})
	identity := r.files.Identity(f.Name)
	r.read[identity] = root
	r.open, r.openNames = append(r.open, identity), append(r.openNames, f.Name)
	defer func() { r.open, r.openNames = r.open[:len(r.open)-1], r.openNames[:len(r.openNames)-1] }()

	known := 0
	for _, e := range root.children {
		switch e.tag {
		case "include":
			r.include(f.Name, e, v4)
		case "TreeNodesModel":
			r.addModels(e)
		case "BehaviorTree":
			r.define(&definition{element: e, id: e.get("ID"), v4: v4, own: len(r.open) == 1})
		default:
			r.Note(model.NodeOrigin(e.at, e.tag, ""), "this element is no tree, include or model, and is left out")
			continue
		}
		known++
	}
	if known == 0 && root.get("BTCPP_format") == "" {
		root.at.Fail("<root> holds no <BehaviorTree>, <include> or <TreeNodesModel>, so this is not a BehaviorTree.CPP file")
	}
	return root
}

func (r *reader) define(d *definition) {
	size := d.size() - 1
	if r.nodes += max(size, 1); r.nodes > source.MaxNodes {
		d.at.Fail("more than %d nodes; import the project in parts", source.MaxNodes)
	}
	if d.own {
		r.OwnTrees, r.OwnNodes = r.OwnTrees+1, r.OwnNodes+size
	}
	r.definitions = append(r.definitions, d)
}

func (r *reader) include(from string, e *element, v4 bool) {
	name := r.locate(from, e)
	identity := r.files.Identity(name)
	if i := slices.Index(r.open, identity); i >= 0 {
		e.at.Fail("a cycle of includes: %s includes %s; remove one <include>", strings.Join(r.openNames[i:], " includes "), name)
	}
	if r.included[e] = r.read[identity]; r.included[e] == nil {
		r.included[e] = r.collect(r.files.Read(name, e.at.String()+": cannot include "), v4)
	}
}

// locate looks for a ROS package among the folders above the file and their children, as there is no ROS to ask.
func (r *reader) locate(from string, e *element) string {
	written, pkg := strings.ReplaceAll(e.get("path"), `\`, "/"), e.get("ros_pkg")
	if written == "" {
		e.at.Fail("<include> has no path; add one or remove it")
	}
	if pkg == "" || path.IsAbs(written) {
		return r.files.Beside(from, written)
	}
	const levels = 8
	for up := range levels {
		if name := r.files.Beside(from, path.Join(strings.Repeat("../", up), pkg, written)); r.files.Exists(name) {
			return name
		}
	}
	e.at.Fail("cannot include %q: no ROS package %q with that file is beside or above this one; give a path without ros_pkg", written, pkg)
	return ""
}

// settleIDs names the trees that have no ID. Of several with one ID the last wins, and a file's own come after its includes'.
func (r *reader) settleIDs(root *element) {
	names, byElement := model.Names{}, map[*element]*definition{}
	for _, d := range r.definitions {
		names[d.id], byElement[d.element] = 1, d
	}
	for _, d := range r.definitions {
		if d.id == "" {
			d.id = names.Take("MainTree")
		}
	}
	r.claimIDs(root, byElement, map[*element]bool{})
}

// claimIDs goes backwards, so that a file that is included again counts where it is last included.
func (r *reader) claimIDs(root *element, definitions map[*element]*definition, visited map[*element]bool) {
	visited[root] = true
	for _, e := range slices.Backward(root.children) {
		if d := definitions[e]; d != nil && r.byID[d.id] != nil {
			r.Note(model.NodeOrigin(d.at, "tree", d.id), "left out, since the definition at %s replaces it", r.byID[d.id].at)
		} else if d != nil {
			r.byID[d.id] = d
		}
	}
	for _, e := range slices.Backward(root.children) {
		if included := r.included[e]; included != nil && !visited[included] {
			r.claimIDs(included, definitions, visited)
		}
	}
}

func (r *reader) tree(d *definition) *model.Tree {
	t := &model.Tree{Name: d.id, At: d.at, Comment: d.get("_description")}
	r.noteUnused(d.element, t.Origin(), map[string]bool{"ID": true, "_description": true})
	switch len(d.children) {
	case 0:
		r.Note(t.Origin(), "the tree is empty, so it fails")
		t.Root = model.Always(model.Failure).From(t.Origin())
	case 1:
		t.Root = r.node(d.children[0], d)
	default:
		d.children[1].at.Fail("tree %q has a second top node; put them in a Sequence", d.id)
	}
	return t
}

func (r *reader) chooseMain(root *element, own []*model.Tree) {
	wanted := root.get("main_tree_to_execute")
	if i := slices.IndexFunc(r.Trees, func(t *model.Tree) bool { return t.Name == wanted }); i >= 0 {
		r.Lead(r.Trees[i])
		return
	}
	if len(own) == 0 {
		own = r.Trees
	}
	if len(own) == 0 {
		r.Note(model.NodeOrigin(root.at, "root", ""), "the file has no tree")
		return
	}
	called := r.Called()
	main := own[max(0, slices.IndexFunc(own, func(t *model.Tree) bool { return !called[t.Name] }))]
	if wanted != "" {
		r.Note(main.Origin(), "the main tree %q is not defined here, so this one is put first", wanted)
	} else if len(own) > 1 {
		r.Note(main.Origin(), "no tree is marked as the main one, so this one is put first")
	}
	r.Lead(main)
}
