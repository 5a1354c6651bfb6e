package edit

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// partList is a node's children, decorators or services, ready to be changed.
type partList struct {
	owner *Part
	list  *splice.Entry
}

// loose is a part on its way into or out of a list.
type loose struct {
	kind  bt.Kind
	entry *splice.Entry
	share share
	from  partList // zero for a root or a new part
	root  *Tree    // set if it is that tree's root
}

// share is a child's item in its parent's weights or scores.
type share struct {
	property string
	entry    *splice.Entry
}

func (s share) copy() share {
	if s.entry != nil {
		s.entry = s.entry.Copy()
	}
	return s
}

// neutralShares has the properties that hold one item for each child, with the item that a newcomer gets.
var neutralShares = map[string]string{"weights": "1", "scores": "0"}

// ShareProperty returns the name of the part's property that has one item for each child, if any.
func (p *Part) ShareProperty() string {
	for name := range neutralShares {
		if p.Type != nil && p.Type.Builtin && p.Type.HasProperty(name) {
			return name
		}
	}
	return ""
}

// Share returns a child's weight or score, or nil.
func (p *Part) Share() *splice.Entry {
	if p.Parent == nil || !p.IsNode() || p.Parent.ShareProperty() == "" {
		return nil
	}
	items := p.Parent.Value().Field(p.Parent.ShareProperty()).Items()
	if p.Index >= len(items) {
		return nil
	}
	return items[p.Index]
}

func (p *Part) openList(kind bt.Kind) partList {
	v, name := p.Value(), listFor(kind)
	if name == children && len(v.Field(name).Items()) == 0 && p.mayBeBlock() {
		v.Restyle(false) // a branch on one line would grow without end
	}
	return partList{p, collection(v, name, document.List, v.Flow, partOrder)}
}

// mayBeBlock reports whether the part stands outside all brackets.
func (p *Part) mayBeBlock() bool {
	if p.Parent == nil {
		headerIsFlow := p.Tree.hasHeader() && p.Tree.Entry.Value.Flow
		return !headerIsFlow && !p.Tree.File.top().Get("trees").Flow
	}
	return !p.Parent.Value().Flow && !p.Parent.Value().Get(children).Flow && p.Parent.mayBeBlock()
}

// shares returns the owner's weights or scores if it has any, or if they are wanted.
func (l partList) shares(wanted bool) *splice.Entry {
	name, v := l.owner.ShareProperty(), l.owner.Value()
	if name == "" || l.list != v.Field(children) || len(v.Field(name).Items()) == 0 && !wanted {
		return nil
	}
	shares := collection(v, name, document.List, true, partOrder)
	if shares.Value.Anchor != "" { // other nodes' children are not changing
		shares.Set(shallowCopy(shares.Value))
	}
	return shares
}

func (l partList) insert(at int, p loose) {
	property := l.owner.ShareProperty()
	carried := p.share.entry != nil && p.share.property == property
	if p.share.entry != nil && !carried {
		p.entry.TakeNote(p.share.entry) // the weight ends here, and what was said of it need not
	}
	if shares := l.shares(carried || property == "scores"); shares != nil {
		neutral := func() *splice.Entry { return &splice.Entry{Value: splice.NewLiteral(neutralShares[property])} }
		for len(shares.Value.Entries) < len(l.list.Value.Entries) {
			appendTo(shares.Value, neutral())
		}
		if !carried {
			p.share.entry = neutral()
		}
		shares.Value.Insert(at, p.share.entry)
	}
	l.list.Value.Insert(at, p.entry)
}

// hold finds parts' entries, which stay good while their lists change.
func hold(parts []*Part) (held []loose) {
	for _, p := range parts {
		if p.Parent == nil {
			if p.formerly() != nil {
				p.Tree.header() // the earlier names are the tree's, and stay when its root goes
			}
			held = append(held, loose{kind: p.Kind, entry: p.Tree.rootEntry(), root: p.Tree})
			continue
		}
		l := loose{kind: p.Kind, from: p.Parent.openList(p.Kind)}
		l.entry = l.from.list.Value.Entries[p.Index]
		if shares := l.from.shares(false); shares != nil && p.Index < len(shares.Value.Entries) {
			l.share = share{p.Parent.ShareProperty(), shares.Value.Entries[p.Index]}
		}
		held = append(held, l)
	}
	return held
}

// takeOut removes parts from where they are. A root gets an entry of its own.
func takeOut(held []loose) {
	for i, p := range held {
		if p.root != nil {
			held[i].entry = &splice.Entry{Value: p.entry.Value}
			p.entry.Set(&splice.Value{})
			continue
		}
		p.from.list.Value.Remove(p.entry)
		if shares := p.from.shares(false); shares != nil {
			shares.Value.Remove(p.share.entry)
		}
	}
}

// tidyUp removes the lists that parts have left empty.
func tidyUp(held []loose) {
	for _, p := range held {
		if p.root != nil {
			continue
		}
		owner := p.from.owner.Value()
		if shares := owner.Field(p.share.property); shares != nil {
			tidy(owner, shares)
		}
		tidy(owner, p.from.list)
	}
}

// spot is a place for parts of any kinds: in a node, or as the root of an empty tree.
type spot struct {
	tree   *Tree
	lists  map[string]partList
	before *splice.Entry
}

func (t *Tree) spotAt(to Target, parts []loose) (*spot, error) {
	s := &spot{tree: t, lists: map[string]partList{}}
	if to.Parent == "" {
		switch {
		case t.Root() != nil:
			return nil, refusef("the tree has a root already; choose a composite to put it in, or wrap the root in one")
		case len(parts) != 1 || listFor(parts[0].kind) != children:
			return nil, refusef("the root is one task or composite; add a Selector or a Sequence first")
		}
		return s, nil
	}
	parent, err := t.Part(to.Parent)
	if err != nil {
		return nil, err
	}
	for _, p := range parts {
		switch name := listFor(p.kind); {
		case !parent.IsNode():
			return nil, refusef("nothing goes inside a decorator or a service; choose its node")
		case !parent.Value().Is(document.Mapping):
			return nil, errNotAMapping(parent)
		case name == children && parent.Kind == bt.KindTask && parent.Type != nil && len(parent.Children) == 0:
			return nil, refusef("%s is a task, which has no children; put it in a Sequence or a Selector", parent.Title())
		default:
			s.lists[name] = parent.openList(p.kind)
		}
	}
	if to.Before == "" {
		return s, nil
	}
	before, err := t.Part(to.Before)
	if err != nil {
		return nil, err
	}
	if l, ok := s.lists[listFor(before.Kind)]; ok && before.Parent == parent {
		s.before = l.list.Value.Entries[before.Index]
	}
	return s, nil
}

// stepPast moves the spot on, if the part that it lies before is among those that are moving.
func (s *spot) stepPast(moving []loose) {
	for _, p := range moving {
		if s.before == nil || p.entry != s.before {
			continue
		}
		entries := p.from.list.Value.Entries
		s.before = nil
		if next := slices.Index(entries, p.entry) + 1; next < len(entries) {
			s.before = entries[next]
		}
	}
}

func (s *spot) put(parts []loose) {
	if len(s.lists) == 0 {
		s.tree.setRoot(parts[0].entry)
		return
	}
	for _, p := range parts {
		l := s.lists[listFor(p.kind)]
		at := slices.Index(l.list.Value.Entries, s.before)
		if at < 0 {
			at = len(l.list.Value.Entries)
		}
		l.insert(at, p)
	}
}

func (t *Tree) setRoot(root *splice.Entry) {
	if t.rootEntry() == nil {
		insert(t.Entry.Value, splice.NewField("root", &splice.Value{}), headerOrder)
	}
	holder := t.rootEntry()
	holder.TakeNote(root)
	holder.Value, holder.Alias = root.Value, false
}

// header returns the mapping for the tree's own keys, and moves the root beneath `root` if it has to.
func (t *Tree) header() *splice.Value {
	if !t.hasHeader() {
		header, root := splice.NewMapping(false), t.Entry.Value
		if t.Root() != nil && t.Root().formerly() != nil {
			was := t.Root().formerly()
			root.Remove(was)
			appendTo(header, was)
		}
		appendTo(header, splice.NewField("root", root))
		t.Entry.Value, t.Entry.Alias = header, false
	}
	return t.Entry.Value
}
