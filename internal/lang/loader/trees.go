package loader

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/limits"
	"github.com/kinome/kinome/internal/lang/document"
)

// tree is an entry of `trees`, or one of the game's.
type tree struct {
	// fanOut bounds how many keys are read when one is, through the expressions in the maps beneath it.
	fanOut int

	name     string
	at, root *document.Node
	file     *file
	keys     *keySet
	was      []string
	inGame   bool // only declared here

	started  bool
	scope    *Scope
	compiled *bt.Tree // nil if it has problems
	needs    []*tree
	uses     map[string]bool // key names, those of unmapped subtrees included
	dynamic  bool            // it has a slot, at any depth
	// hasGameCode is set if anything in it is the game's, which may use any key unseen.
	hasGameCode bool
	size        int // nodes, attachments and private keys, with subtrees pasted in
}

func (l *loader) declareTrees() {
	registry := l.options.Registry
	for _, name := range registry.TreeNames() {
		t := &tree{name: name, started: true, hasGameCode: true, compiled: registry.Tree(name), uses: map[string]bool{}}
		t.keys = gameKeySet(name, registry.TreeKeys(name))
		for _, k := range t.keys.list {
			t.uses[k.Name] = true
		}
		l.trees[name] = t
	}
	for _, f := range l.order {
		if l.reportLooseNode(f.sections["trees"]) {
			continue
		}
		for _, entry := range l.Report.Entries(f.sections["trees"], "trees") {
			l.declareTree(f, entry.Key, entry.Value)
		}
	}
}

func (l *loader) declareTree(f *file, name, body *document.Node) {
	t := &tree{name: name.Text, at: name, root: body, file: f, keys: f.keys}
	known := []string{"extends", "keys", "root", "in-game", "was"}
	if body.Get("type") == nil && slices.ContainsFunc(known, func(name string) bool { return body.Get(name) != nil }) {
		fields := l.Report.Fields(body, "a tree", known...)
		t.root, t.keys = fields["root"], l.keySet(f, f.keys, fields, nil)
		t.was = l.texts(fields["was"], "was")
		if t.inGame, _ = l.Report.Bool(fields["in-game"], "in-game"); t.inGame && t.root != nil {
			l.Report.Add(t.root, "a tree that is in the game has no root here", "remove `root` or `in-game`")
		}
	}
	if t.root == body {
		l.takeFormerNames(t)
	}
	switch old := l.trees[t.name]; {
	case t.inGame && old != nil && (old.file == nil || old.inGame):
		return
	case t.inGame && l.options.StandIn == nil:
		l.Report.Add(name, fmt.Sprintf("the tree %s is declared, but the game has not registered it", name), "call Registry.AddTree")
		l.trees[t.name] = t
	case old == nil:
		l.trees[t.name] = t
	case old.file == nil:
		l.Report.Add(name, fmt.Sprintf("duplicate tree %s: the game has registered one of that name", name), "rename one")
	default:
		l.Report.Add(name, fmt.Sprintf("duplicate tree %s, first at %s", name, old.at.Place()), "rename one")
	}
	l.listed = append(l.listed, t)
}

// compileTrees makes two passes if a slot has a default. A tree is immutable, so it cannot hold a
// default that needs the tree itself, and only the first pass shows which need which.
func (l *loader) compileTrees() {
	for _, t := range l.listed {
		l.compile(t)
	}
	if l.Report.Count() == 0 && slices.ContainsFunc(l.listed, func(t *tree) bool { return t.keys.built == nil }) {
		l.findSlotNeeds()
		l.pasted = 0
		for _, t := range l.listed {
			t.started = false
		}
		for _, t := range l.listed {
			l.compile(t)
		}
	}
}

func (l *loader) findSlotNeeds() {
	l.slotDefaults = map[*tree]map[*tree]bool{}
	var visit func(t *tree, seen map[*tree]bool)
	visit = func(t *tree, seen map[*tree]bool) {
		if seen[t] || t.file == nil || !l.spend(1+len(t.needs), t.at) {
			return
		}
		seen[t] = true
		for _, next := range t.needs {
			visit(next, seen)
		}
	}
	for _, t := range l.listed {
		for _, k := range t.keys.list {
			if k.slot != nil && l.slotDefaults[l.trees[k.slot.Text]] == nil {
				seen := map[*tree]bool{}
				visit(l.trees[k.slot.Text], seen)
				l.slotDefaults[l.trees[k.slot.Text]] = seen
			}
		}
	}
}

func (l *loader) compile(t *tree) {
	if t.started {
		return
	}
	t.started, t.compiled, t.needs, t.uses, t.size = true, nil, nil, map[string]bool{}, 0
	outer, before := l.Report.Tree, l.Report.Count()
	l.Report.Tree, l.building = t.name, append(l.building, t)
	defer func() { l.Report.Tree, l.building = outer, l.building[:len(l.building)-1] }()

	if t.root.Empty() && !t.inGame {
		l.Report.Add(t.at, "the tree has no root node", "give it one, such as {type: Idle}")
		return
	}
	work := len(t.keys.list)
	if t.keys.built == nil {
		work *= declareWork
	}
	if !l.spend(work, t.at) {
		return
	}
	s := &Scope{load: l, tree: t, broken: map[bt.Origin]bool{}, intervals: map[bt.Origin]*document.Node{}}
	t.scope, s.schema = s, s.buildSchema()
	root := s.root()
	if l.Report.Full() {
		return
	}
	compiled, err := bt.Compile(s.schema, root, bt.CompileOptions{Name: t.name, Was: t.was})
	if problems, ok := errors.AsType[bt.Problems](err); ok {
		s.reportCompiling(problems)
	} else if err != nil {
		l.Report.Add(t.at, err.Error(), "")
	}
	if l.Report.Count() == before && len(s.broken) == 0 && l.paste(t) {
		t.compiled = compiled
		if len(s.intervals) > 0 {
			s.warnOfIdleIntervals(compiled.Root())
		}
	}
}

func (s *Scope) root() bt.Node {
	if !s.tree.inGame {
		return s.node(s.tree.root)
	}
	for _, k := range s.tree.keys.list {
		s.tree.uses[k.Name] = true
	}
	return bt.Do("", func(*bt.Context) bt.Result { return bt.Succeeded }).At(s.tree.at.Origin())
}

// reportCompiling passes on the compiler's problems, but for echoes of those already reported.
func (s *Scope) reportCompiling(problems bt.Problems) {
	for _, p := range problems {
		p.Origin.Type = ""
		if p.Origin.File == "" {
			p.Origin = s.tree.at.Origin()
		}
		if !s.broken[p.Origin] {
			s.load.Report.AddProblem(p)
		}
	}
}

// buildSchema declares the keys afresh, so that a file can give a default to a Go key that has none.
func (s *Scope) buildSchema() *bt.Schema {
	set := s.tree.keys
	if set.built != nil {
		return set.built
	}
	var parents []*bt.Schema
	for _, k := range set.list {
		// A key of an interface type cannot be declared from its default.
		if k.Schema != nil && k.Type.Go.Kind() == reflect.Interface && !slices.Contains(parents, k.Schema) {
			parents = append(parents, k.Schema)
		}
	}
	schema, shared := bt.NewSchema(parents...), true
	for _, k := range set.list {
		initial := k.Type.Initial(k.Default)
		if k.slot != nil {
			initial, shared = s.slotDefault(k.slot), false
		}
		if k.Type.Go == nil || k.Type.Go.Kind() == reflect.Interface && k.Schema != nil {
			continue
		}
		declared, err := schema.Declare(k.Name, initial)
		if err != nil {
			s.load.Report.Add(s.tree.at, err.Error(), "check the key's declaration "+k.place())
			continue
		}
		k.applyLimits(schema)
		bt.Was(declared, k.formerNames()...)
	}
	if shared {
		set.built = schema
	}
	return schema
}

func (s *Scope) slotDefault(name *document.Node) *bt.Tree {
	t := s.findTree(name)
	switch {
	case t == nil:
	case s.load.slotDefaults == nil:
		s.tree.needs = append(s.tree.needs, t)
	case !s.load.slotDefaults[t][s.tree]:
		return s.need(t, name)
	}
	return nil
}

func (s *Scope) findTree(n *document.Node) *tree {
	l := s.load
	name, ok := l.Report.Text(n, "a tree's name")
	t := l.trees[name]
	switch {
	case !ok:
	case s.tree == nil:
		l.Report.Add(n, "a tree cannot be named inside a default", "use a key of type tree")
	case t != nil:
		l.checkIncluded(l.files[n.File], t.file, n)
		return t
	case !s.tree.file.incomplete:
		l.Report.AddUnknown(n, name, "unknown tree "+n.String(),
			maps.Keys(l.trees), "add it to `trees`, or `include` its file")
	}
	return nil
}

// need compiles a tree that the current one calls or names. It is nil if that cannot be done.
func (s *Scope) need(t *tree, at *document.Node) *bt.Tree {
	l := s.load
	s.tree.needs = append(s.tree.needs, t)
	if i := slices.Index(l.building, t); i >= 0 {
		var names []string
		for _, caller := range l.building[i:] {
			names = append(names, caller.name)
		}
		l.Report.Add(at, "the trees need each other in a cycle: "+strings.Join(names, " → ")+" → "+t.name,
			"repeat with Loop, or let the game put the tree in a DynamicSubtree's slot")
		return nil
	}
	if len(l.building) > limits.Depth {
		l.Report.Add(at, fmt.Sprintf("subtrees are nested too deeply: the depth limit is %d", limits.Depth), "call them from nearer the root")
		return nil
	}
	l.compile(t)
	return t.compiled
}
