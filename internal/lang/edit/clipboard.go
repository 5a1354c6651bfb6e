package edit

import (
	"encoding/json"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Copy returns parts as YAML that stands alone. That is a list of them, unless they need more. Then it is a mapping
// that has them under `children`, `decorators` and `services`, beside their weights or scores, their `keys`,
// and the `key-types` and `types` that files declare for them.
func (t *Tree) Copy(ids []string) (string, error) {
	parts, err := t.selection(ids)
	if err != nil {
		return "", err
	}
	clip := splice.NewMapping(false)
	add := func(section string, kind document.Kind, entry *splice.Entry) {
		_, isShares := neutralShares[section]
		appendTo(collection(clip, section, kind, isShares, []string{""}).Value, entry)
	}
	declare := func(section, name string) {
		for _, f := range t.Load.files() {
			if entry := f.top().Get(section).Named(name); entry != nil && clip.Get(section).Named(name) == nil {
				add(section, document.Mapping, entry.Copy())
			}
		}
	}
	for _, p := range parts {
		mappings(p.Value().Copy(), func(v *splice.Value) { declare("types", v.Get("type").String()) })
	}
	for _, k := range t.keysUsedBy(parts, true) {
		if k.Type.Go != nil {
			declare("key-types", k.Type.Innermost().Name)
		}
		add("keys", document.Mapping, k.declaration())
	}
	nodes := slices.DeleteFunc(slices.Clone(parts), func(p *Part) bool { return !p.IsNode() })
	lacksShare := func(p *Part) bool {
		return p.Share() == nil || p.Parent.ShareProperty() != nodes[0].Parent.ShareProperty()
	}
	for _, p := range nodes {
		if !slices.ContainsFunc(nodes, lacksShare) {
			add(p.Parent.ShareProperty(), document.List, &splice.Entry{Value: bare(p.Share().Value)})
		}
	}
	for _, p := range parts {
		item := &splice.Entry{Value: p.Value().Copy()}
		item.SetNote(p.Note())
		if was := p.formerly(); was != nil {
			item.Value.Remove(item.Value.Named(was.Name()))
		}
		add(listFor(p.Kind), document.List, item)
	}
	if t.File.doc.IsJSON() {
		for _, section := range clip.Entries {
			for _, e := range section.Value.Entries {
				e.Value = laidOut(e.Value)
			}
		}
	}
	if len(clip.Entries) == 1 && !slices.ContainsFunc(parts, (*Part).isOfUnclearKind) {
		return splice.Format(clip.Entries[0].Value), nil
	}
	return splice.Format(clip), nil
}

// isOfUnclearKind reports whether the part's type alone would not bring it back to the same list.
func (p *Part) isOfUnclearKind() bool {
	return listFor(p.Tree.kindOf(p.Value())) != listFor(p.Kind)
}

// kindOf goes by a part's type, and takes one that it does not know for a node.
func (t *Tree) kindOf(part *splice.Value) bt.Kind {
	if of := t.Load.Result().Type(part.Get("type").String(), bt.KindTask); of != nil {
		return of.Kind
	}
	return bt.KindTask
}

func (c *change) paste(e Edit) error {
	t, err := c.openTree(e.Tree)
	if err != nil {
		return err
	}
	clip, err := splice.ParseValue(e.YAML)
	if err != nil {
		return refusef("the clipboard does not hold YAML: %w", err)
	}
	if json.Valid([]byte(e.YAML)) {
		clip.Value = laidOut(clip.Value)
	}
	parts := t.partsIn(clip)
	if len(parts) == 0 || slices.ContainsFunc(parts, func(p loose) bool { return p.entry.Value.Get("type").String() == "" }) {
		return refusef("the clipboard holds no nodes; copy some, or YAML such as {type: Wait, time: 1s}")
	}
	c.label("Paste")
	if err := c.placeApart(t, e, parts); err != nil {
		return err
	}
	for _, p := range parts {
		mappings(p.entry.Value, func(v *splice.Value) {
			if v.Get("type").String() == "Subtree" {
				c.includeTree(t.Load, v.Get("tree").String())
			}
		})
	}
	if clip.Value.Field("type") != nil {
		return nil
	}
	// What the new includes declare need not be declared again.
	if err := c.save(); err != nil {
		return err
	}
	t, err = c.Tree(t.fullRef())
	if err != nil {
		return err
	}
	return c.declareMissing(t, clip.Value)
}

// placeApart puts nodes at the edit's target, and decorators and services on the node that it has for those.
func (c *change) placeApart(t *Tree, e Edit, parts []loose) error {
	byTarget := map[Target][]loose{}
	for _, p := range parts {
		to := e.To
		if listFor(p.kind) != children && e.Onto != "" {
			to = Target{Parent: e.Onto}
		}
		byTarget[to] = append(byTarget[to], p)
	}
	for _, to := range slices.Compact([]Target{e.To, {Parent: e.Onto}}) {
		if len(byTarget[to]) == 0 {
			continue
		}
		if err := c.place(t, to, byTarget[to]); err != nil {
			return err
		}
	}
	c.chooseLoose(parts)
	return nil
}

func (t *Tree) partsIn(clip *splice.Entry) (parts []loose) {
	v := clip.Value
	if !v.Is(document.Mapping) || v.Field("type") != nil {
		for _, item := range clip.Items() {
			parts = append(parts, loose{kind: t.kindOf(item.Value), entry: item})
		}
		return parts
	}
	for _, kind := range []bt.Kind{bt.KindTask, bt.KindDecorator, bt.KindService} {
		for i, item := range v.Field(listFor(kind)).Items() {
			part := loose{kind: kind, entry: &splice.Entry{Value: item.Value}}
			part.entry.TakeNote(item)
			for name := range neutralShares {
				if shares := v.Field(name).Items(); kind == bt.KindTask && i < len(shares) {
					part.share = share{name, &splice.Entry{Value: shares[i].Value}}
				}
			}
			parts = append(parts, part)
		}
	}
	return parts
}

// declareMissing adds the clipboard's declarations that a tree lacks to its file.
func (c *change) declareMissing(t *Tree, clip *splice.Value) error {
	known := t.Load.Result()
	lacking := func(section string, isKnown func(name string) bool) []*splice.Entry {
		return slices.DeleteFunc(slices.Clone(clip.Get(section).Fields()), func(e *splice.Entry) bool { return isKnown(e.Name()) })
	}
	keyTypes := lacking("key-types", func(name string) bool { _, ok := known.KeyType(name); return ok })
	types := lacking("types", func(name string) bool { return known.Type(name, bt.KindTask) != nil })
	keys := lacking("keys", func(name string) bool { return t.Key(name) != nil })
	if len(keyTypes)+len(types)+len(keys) == 0 {
		return nil
	}
	if err := c.open(t.File); err != nil {
		return err
	}
	for _, entry := range keyTypes {
		appendTo(t.File.section("key-types", document.Mapping), entry)
	}
	for _, entry := range types {
		appendTo(t.File.section("types", document.Mapping), entry)
	}
	for _, entry := range keys {
		// For the whole file, it would become one with any other tree's own key of that name.
		scope := FileScope
		if t.hasHeader() || slices.ContainsFunc(t.Load.trees, func(other *Tree) bool { return other.Key(entry.Name()) != nil }) {
			scope = TreeScope
		}
		t.declare(entry, scope)
		if entry.Value.Get("type").String() == "tree" {
			c.includeTree(t.Load, entry.Value.Get("default").String())
		}
	}
	return nil
}
