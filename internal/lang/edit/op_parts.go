package edit

import (
	"fmt"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

func (c *change) openParts(e Edit, verb string) ([]*Part, error) {
	t, err := c.openTree(e.Tree)
	if err != nil {
		return nil, err
	}
	parts, err := t.selection(e.IDs)
	if err != nil {
		return nil, err
	}
	what := parts[0].Title()
	if len(parts) > 1 {
		what = fmt.Sprintf("%d parts", len(parts))
	}
	c.label("%s %s", verb, what)
	return parts, nil
}

func (t *Tree) findType(name string, kind bt.Kind) (*catalogue.Type, error) {
	found := t.Load.Result().Type(name, kind)
	if found == nil {
		return nil, refusef("there is no type %s; choose one from the palette, or name the game's catalogue with --catalogue", document.Quote(name))
	}
	return found, nil
}

// newPart makes a part in the style of the tree's others: on one line, unless they are all blocks.
func (t *Tree) newPart(of *catalogue.Type) *splice.Value {
	var flows, blocks int
	for _, p := range t.Parts() {
		if p.Value().Flow {
			flows++
		} else if p.Kind != bt.KindComposite {
			blocks++
		}
	}
	v := splice.NewMapping(of.Kind != bt.KindComposite && (flows > 0 || blocks == 0))
	v.Insert(0, splice.NewField("type", splice.NewText(of.Name)))
	return v
}

func (c *change) add(e Edit) error {
	t, err := c.openTree(e.Tree)
	if err != nil {
		return err
	}
	kind := bt.KindTask
	if before, err := t.Part(e.To.Before); err == nil {
		kind = before.Kind // a Stub can be a task or a service
	}
	of, err := t.findType(e.Type, kind)
	if err != nil {
		return err
	}
	c.label("Add %s", of.Name)
	part := &Part{Kind: of.Kind, Type: of, Tree: t, Entry: &splice.Entry{Value: t.newPart(of)}}
	for _, setting := range e.Set {
		if err := c.setField(part, setting); err != nil {
			return err
		}
	}
	return c.place(t, e.To, []loose{{kind: of.Kind, entry: part.Entry}})
}

// place puts parts at a target, and selects them.
func (c *change) place(t *Tree, to Target, parts []loose) error {
	at, err := t.spotAt(to, parts)
	if err != nil {
		return err
	}
	at.put(parts)
	c.chooseLoose(parts)
	return nil
}

func (c *change) chooseLoose(parts []loose) {
	var values []*splice.Value
	for _, p := range parts {
		values = append(values, p.entry.Value)
	}
	c.choose(values...)
}

func (c *change) move(e Edit) error {
	parts, err := c.openParts(e, "Move")
	if err != nil {
		return err
	}
	t := parts[0].Tree
	if parent, err := t.Part(e.To.Parent); err == nil && slices.ContainsFunc(parts, parent.isWithin) {
		return refusef("a branch cannot be moved into itself")
	}
	held := hold(parts)
	at, err := t.spotAt(e.To, held)
	if err != nil {
		return err
	}
	at.stepPast(held)
	takeOut(held)
	at.put(held)
	tidyUp(held)
	c.chooseLoose(held)
	return nil
}

func (c *change) delete(e Edit) error {
	parts, err := c.openParts(e, "Delete")
	if err != nil {
		return err
	}
	c.choose()
	if heir := heirOf(parts); heir != nil {
		c.choose(heir.Value())
	}
	held := hold(parts)
	takeOut(held)
	tidyUp(held)
	return nil
}

// heirOf returns the part to select once others are deleted: the next sibling, the one before, or the parent.
func heirOf(deleted []*Part) *Part {
	first := deleted[0]
	if first.Parent == nil {
		return nil
	}
	siblings := first.Siblings()
	for _, p := range siblings[first.Index:] {
		if !slices.Contains(deleted, p) {
			return p
		}
	}
	if first.Index > 0 {
		return siblings[first.Index-1]
	}
	return first.Parent
}

// Siblings returns the list that the part is in.
func (p *Part) Siblings() []*Part {
	switch {
	case p.Parent == nil:
		return []*Part{p}
	case p.Kind == bt.KindDecorator:
		return p.Parent.Decorators
	case p.Kind == bt.KindService:
		return p.Parent.Services
	}
	return p.Parent.Children
}

func (c *change) duplicate(e Edit) error {
	parts, err := c.openParts(e, "Duplicate")
	if err != nil {
		return err
	}
	if parts[0].Parent == nil {
		return refusef("a tree has one root; wrap it in a composite first, or copy it into another tree")
	}
	held := hold(parts)
	var copies []loose
	for _, original := range held {
		// The copies of several siblings follow the last of them.
		last := original
		for _, other := range held {
			if other.from.list == original.from.list {
				last = other
			}
		}
		twin := loose{kind: original.kind, entry: original.entry.Copy(), share: original.share.copy()}
		at := slices.Index(last.from.list.Value.Entries, last.entry) + 1
		for _, earlier := range copies {
			if earlier.from.list == original.from.list {
				at++
			}
		}
		twin.from = original.from
		original.from.insert(at, twin)
		copies = append(copies, twin)
	}
	c.chooseLoose(copies)
	return nil
}

func (c *change) disable(e Edit) error {
	parts, err := c.openParts(e, map[bool]string{true: "Disable", false: "Enable"}[e.Disabled])
	if err != nil {
		return err
	}
	c.outcome.Select = e.IDs
	for _, p := range parts {
		v := p.Value()
		switch {
		case !v.Is(document.Mapping):
			return errNotAMapping(p)
		case p.Type != nil && p.Type.HasProperty("disabled"):
			return refusef("%s has a property of its own that is named disabled, so it cannot be switched off", p.TypeName())
		case e.Disabled:
			put(v, v.Field("disabled"), "disabled", splice.NewLiteral("true"), partOrder)
		default:
			drop(v, v.Field("disabled"))
		}
	}
	return nil
}

func errNotAMapping(p *Part) error {
	return refusef("%s is not written as a node; change its type, or delete it", document.Quote(p.Title()))
}

func (c *change) note(e Edit) error {
	p, err := c.openPart(e)
	if err != nil {
		return err
	}
	if p.Tree.File.doc.IsJSON() {
		return refusef("%s is JSON, which has no comments to keep a note in", p.Tree.File.Path)
	}
	c.label("Change the note of %s", p.Title())
	p.noteHolder().SetNote(e.Text)
	return nil
}

func (c *change) unshare(e Edit) error {
	p, err := c.openPart(e)
	if err != nil {
		return err
	}
	c.label("Unshare %s", p.Title())
	// Whatever is shared on the way down to it needs a copy, so the copy starts at the highest.
	var highest *splice.Entry
	for ; p != nil; p = p.Parent {
		if p.Value().Anchor != "" {
			highest = p.Entry
		}
		if p.Parent == nil {
			break
		}
		if list := p.Parent.Value().Field(listFor(p.Kind)); list.Value.Anchor != "" {
			highest = list
		}
	}
	if highest == nil {
		return refusef("it is not shared with any other place")
	}
	highest.Value, highest.Alias = highest.Value.Copy(), false
	c.choose(highest.Value)
	return nil
}
