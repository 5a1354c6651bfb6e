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
func Read(files *source.Reader, f *source.File) (*model.Project, error) {
	r := &reader{
		Project: &model.Project{Format: "BehaviorTree.CPP"}, files: files,
		read: map[string]*element{}, included: map[*element]*element{},
		byID: map[string]*definition{}, models: map[string]*nodeModel{},
	}
	root, err := r.collect(f, false)
	if err != nil {
		return nil, err
	}
	r.settleIDs(root)
	var own []*model.Tree
	for _, d := range r.definitions {
		if r.byID[d.id] != d {
			continue
		}
		t, err := r.tree(d)
		if err != nil {
			return nil, err
		}
		if r.Trees = append(r.Trees, t); d.own {
			own = append(own, t)
		}
	}
	r.chooseMain(root, own)
	return r.Project, nil
}

// collect gathers a file's trees and models, and those of its includes.
func (r *reader) collect(f *source.File, includerIsV4 bool) (*element, error) {
	root, err := parse(f)
	if err != nil {
		return nil, err
	}
	if root.tag != "root" {
		return nil, root.at.Errorf("this XML starts with <%s>; a BehaviorTree.CPP file starts with <root>", root.tag)
	}
	v4, err := r.isVersion4(root, includerIsV4)
	if err != nil {
		return nil, err
	}
	r.noteUnused(root, model.NodeOrigin(root.at, "root", ""), map[string]bool{"BTCPP_format": true, "main_tree_to_execute": true})
	identity := r.files.Identity(f.Name)
	r.read[identity] = root
	r.open, r.openNames = append(r.open, identity), append(r.openNames, f.Name)
	defer func() { r.open, r.openNames = r.open[:len(r.open)-1], r.openNames[:len(r.openNames)-1] }()

	known := 0
	for _, e := range root.children {
		switch e.tag {
		case "include":
			err = r.include(f.Name, e, v4)
		case "TreeNodesModel":
			err = r.addModels(e)
		case "BehaviorTree":
			err = r.define(&definition{element: e, id: e.get("ID"), v4: v4, own: len(r.open) == 1})
		default:
			r.Note(model.NodeOrigin(e.at, e.tag, ""), "this element is no tree, include or model, and is left out")
			continue
		}
		if known++; err != nil {
			return nil, err
		}
	}
	if known == 0 && root.get("BTCPP_format") == "" {
		return nil, root.at.Errorf("<root> holds no <BehaviorTree>, <include> or <TreeNodesModel>, so this is not a BehaviorTree.CPP file")
	}
	return root, nil
}

func (r *reader) define(d *definition) error {
	size := d.size() - 1
	if r.nodes += max(size, 1); r.nodes > source.MaxNodes {
		return d.at.Errorf("more than %d nodes; import the project in parts", source.MaxNodes)
	}
	if d.own {
		r.OwnTrees, r.OwnNodes = r.OwnTrees+1, r.OwnNodes+size
	}
	r.definitions = append(r.definitions, d)
	return nil
}

func (r *reader) include(from string, e *element, v4 bool) error {
	name, err := r.locate(from, e)
	if err != nil {
		return err
	}
	identity := r.files.Identity(name)
	if i := slices.Index(r.open, identity); i >= 0 {
		return e.at.Errorf("a cycle of includes: %s includes %s; remove one <include>", strings.Join(r.openNames[i:], " includes "), name)
	}
	if r.included[e] = r.read[identity]; r.included[e] != nil {
		return nil
	}
	f, err := r.files.Read(name)
	if err != nil {
		return e.at.Errorf("cannot include %w", err)
	}
	r.included[e], err = r.collect(f, v4)
	return err
}

// locate looks for a ROS package among the folders above the file and their children, as there is no ROS to ask.
func (r *reader) locate(from string, e *element) (string, error) {
	written, pkg := strings.ReplaceAll(e.get("path"), `\`, "/"), e.get("ros_pkg")
	if written == "" {
		return "", e.at.Errorf("<include> has no path; add one or remove it")
	}
	if pkg == "" || path.IsAbs(written) {
		return r.files.Beside(from, written), nil
	}
	const levels = 8
	for up := range levels {
		if name := r.files.Beside(from, path.Join(strings.Repeat("../", up), pkg, written)); r.files.Exists(name) {
			return name, nil
		}
	}
	return "", e.at.Errorf("cannot include %q: no ROS package %q with that file is beside or above this one; give a path without ros_pkg", written, pkg)
}

// settleIDs names the trees that have no ID. Of several with one ID the last wins, and a file's own come after its includes'.
func (r *reader) settleIDs(root *element) {
	names := model.Names{}
	for _, d := range r.definitions {
		names[d.id] = 1
	}
	for _, d := range r.definitions {
		if d.id == "" {
			d.id = names.Take("MainTree")
		}
	}
	// Backwards, so that a file that is included again counts where it is last included.
	visited := map[*element]bool{}
	byElement := map[*element]*definition{}
	for _, d := range r.definitions {
		byElement[d.element] = d
	}
	var visit func(root *element)
	visit = func(root *element) {
		if visited[root] {
			return
		}
		visited[root] = true
		for _, e := range slices.Backward(root.children) {
			if d := byElement[e]; d != nil {
				r.claim(d)
			}
		}
		for _, e := range slices.Backward(root.children) {
			if included := r.included[e]; included != nil {
				visit(included)
			}
		}
	}
	visit(root)
}

func (r *reader) claim(d *definition) {
	if winner := r.byID[d.id]; winner != nil {
		r.Note(model.NodeOrigin(d.at, "tree", d.id), "left out, since the definition at %s replaces it", winner.at)
		return
	}
	r.byID[d.id] = d
}

func (r *reader) tree(d *definition) (*model.Tree, error) {
	t := &model.Tree{Name: d.id, At: d.at, Comment: d.get("_description")}
	r.noteUnused(d.element, t.Origin(), map[string]bool{"ID": true, "_description": true})
	switch len(d.children) {
	case 0:
		r.Note(t.Origin(), "the tree is empty, so it fails")
		t.Root = model.Always(model.Failure).From(t.Origin())
		return t, nil
	case 1:
		var err error
		t.Root, err = r.node(d.children[0], d)
		return t, err
	}
	return nil, d.children[1].at.Errorf("tree %q has a second top node; put them in a Sequence", d.id)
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
