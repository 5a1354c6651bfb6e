package edit

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

func (c *change) wrap(e Edit) error {
	parts, err := c.openParts(e, "Wrap")
	if err != nil {
		return err
	}
	t := parts[0].Tree
	of, err := t.findType(e.Type, bt.KindComposite)
	switch {
	case err != nil:
		return err
	case of.Kind != bt.KindComposite:
		return refusef("%s is not a composite, so it cannot hold other nodes", of.Name)
	case slices.ContainsFunc(parts, func(p *Part) bool { return !p.IsNode() || p.Parent != parts[0].Parent }):
		return refusef("only nodes that have the same parent can be wrapped together")
	}
	wrapper := &Part{Kind: of.Kind, Type: of, Tree: t, Entry: &splice.Entry{Value: t.newPart(of)}}
	held := hold(parts)
	if first := held[0]; first.root == nil {
		first.from.insert(parts[0].Index, loose{kind: of.Kind, entry: wrapper.Entry, share: first.share.copy()})
		if first.share.entry != nil {
			first.share.entry.SetNote("") // the wrapper's has it now
		}
	}
	takeOut(held)
	inside := partList{wrapper, collection(wrapper.Value(), children, document.List, false, partOrder)}
	for i, p := range held {
		inside.insert(i, p)
	}
	if held[0].root != nil {
		t.setRoot(wrapper.Entry)
	}
	c.choose(wrapper.Value())
	return nil
}

func (c *change) changeType(e Edit) error {
	p, err := c.openPart(e)
	if err != nil {
		return err
	}
	to, err := p.Tree.findType(e.Type, p.Kind)
	switch {
	case err != nil:
		return err
	case listFor(to.Kind) != listFor(p.Kind):
		return refusef("%s is a %s, which cannot take the place of a %s", to.Name, catalogue.KindName(to.Kind), catalogue.KindName(p.Kind))
	case to.Kind == bt.KindTask && len(p.Children) > 0:
		return refusef("%s is a task, which has no children; move or delete them first", to.Name)
	}
	c.label("Change %s to %s", p.Title(), to.Name)
	if !p.Value().Is(document.Mapping) {
		p.Entry.Set(p.Tree.newPart(to))
		c.choose(p.Value())
	}
	retype(p.Value(), to, p.formerly())
	p.Type = to
	if p.ShareProperty() == "scores" && p.Value().Field("scores") == nil && len(p.Children) > 0 {
		scores := collection(p.Value(), "scores", document.List, true, partOrder).Value
		for range p.Children {
			appendTo(scores, &splice.Entry{Value: splice.NewLiteral(neutralShares["scores"])})
		}
	}
	return nil
}

// retype changes the type in a part's mapping, and drops the fields that the new type would refuse, but for one.
func retype(v *splice.Value, to *catalogue.Type, kept *splice.Entry) {
	put(v, v.Field("type"), "type", splice.NewText(to.Name), partOrder)
	var unwanted []string
	for _, f := range v.Fields() {
		name := document.Kebab(f.Name())
		given := &document.Node{Kind: document.Scalar, Text: f.Value.String()}
		isAllowedMode := to.Aborts == nil || slices.ContainsFunc(to.Aborts, func(mode bt.AbortMode) bool { return given.Is(mode.String()) })
		switch {
		case to.HasProperty(name), f == kept:
		case !slices.Contains(to.Fields(), name), name == "aborts" && !isAllowedMode, (name == "not" || name == "notify") && !IsCondition(to):
			unwanted = append(unwanted, f.Name())
		}
	}
	for _, name := range unwanted {
		drop(v, v.Named(name))
	}
}

func (c *change) extract(e Edit) error {
	p, err := c.openPart(e)
	if err != nil {
		return err
	}
	t := p.Tree
	if !p.IsNode() {
		return refusef("only a node can become a tree")
	}
	if err := c.checkTreeName(t.File, e.Name); err != nil {
		return err
	}
	c.label("Extract %s", e.Name)
	branch, header := p.Value(), t.headerFor(p)
	body := splice.NewField(e.Name, branch)
	if len(header.Entries) > 0 {
		appendTo(header, splice.NewField("root", branch))
		body.Value = header
	}
	call := splice.NewMapping(true)
	appendTo(call, splice.NewField("type", splice.NewText("Subtree")))
	appendTo(call, splice.NewField("tree", splice.NewText(e.Name)))
	holder := hold([]*Part{p})[0].entry
	holder.Value, holder.Alias = call, false

	trees := t.File.section("trees", document.Mapping)
	trees.Insert(slices.Index(trees.Entries, t.Entry)+1, body)
	if !trees.Owns(t.Entry) { // the first tree is the one that a scenario runs
		trees.Remove(body)
		appendTo(trees, body)
	}
	c.choose(call)
	return nil
}

// headerFor declares the keys that a branch needs and its file does not give. By their names, they are the caller's.
func (t *Tree) headerFor(branch *Part) *splice.Value {
	header := splice.NewMapping(false)
	if !t.hasHeader() {
		return header
	}
	if extends := t.Entry.Value.Field("extends"); extends != nil {
		appendTo(header, splice.NewField("extends", extends.Value.Copy()))
	}
	for _, k := range t.keysUsedBy([]*Part{branch}, false) {
		if k.Scope == TreeScope {
			appendTo(collection(header, "keys", document.Mapping, false, headerOrder).Value, k.declaration())
		}
	}
	return header
}

// keysUsedBy returns the keys that are named in or beneath parts, or by the stubs that stand in for them.
// withShares adds those in the parts' own weights or scores.
func (t *Tree) keysUsedBy(parts []*Part, withShares bool) []*Key {
	used := map[string]bool{}
	for _, use := range t.Uses() {
		isShare := func(p *Part) bool { return withShares && p.Share() != nil && p.Share().Value == use.value }
		used[use.Name] = used[use.Name] || slices.ContainsFunc(parts, use.Part.isWithin) || slices.ContainsFunc(parts, isShare)
	}
	for _, stub := range t.File.stubs() {
		if slices.ContainsFunc(parts, func(p *Part) bool { return hasPart(p.Value(), stub.Name()) }) {
			for _, use := range t.Load.namesInStub(t, stub.Value).keys {
				used[use.Name] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Keys()), func(k *Key) bool { return !used[k.Name] })
}
