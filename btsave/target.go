package btsave

import (
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/carry"
	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/limits"
)

// matching is a saved shape, matched with the game's tree or schema.
type matching struct {
	*image.Target
	shape *image.Shape
	saved *shape
	// keyForms are the saved ones or, where there are none, what the names of the types tell.
	keyForms []carry.FormID
}

func (l *loading) target(at int) (*matching, error) {
	if at < 0 || at >= len(l.Shapes) {
		return nil, corrupted("an agent has no tree")
	}
	if l.targets[at] != nil {
		return l.targets[at], nil
	}
	shape, err := l.Shapes[at].check()
	if err != nil {
		return nil, err
	}
	t := &matching{shape: shape, saved: &l.Shapes[at]}
	t.Target, err = l.engine.Target(shape)
	if err != nil {
		return nil, err
	}
	for _, k := range t.saved.Keys {
		if k.Form == 0 {
			k.Form = l.unpacker.FormNamed(k.Type)
		}
		t.keyForms = append(t.keyForms, k.Form)
	}
	l.targets[at] = t
	return t, nil
}

func (s *shape) check() (*image.Shape, error) {
	out := &image.Shape{Tree: s.Tree}
	depths := make([]int, len(s.Places))
	isNodeBefore := func(at, end int) bool { return at >= 0 && at < end && bt.Kind(s.Places[at].Kind) <= bt.KindComposite }
	for i, p := range s.Places {
		if i == 0 && p.Parent != -1 || i > 0 && (!isNodeBefore(p.Parent, i) || depths[p.Parent] >= limits.Depth) {
			return nil, corrupted("tree %q is not a tree", s.Tree)
		}
		if i > 0 {
			depths[i] = depths[p.Parent] + 1
		}
		out.Places = append(out.Places, image.Place{
			Kind: p.Kind, Flow: p.Flow, Type: p.Type, Name: p.Name, Parent: p.Parent,
			Print: p.Print, ChildrenPrint: p.ChildrenPrint, Gated: p.Gated, Runs: p.Runs,
		})
	}
	for _, k := range s.Keys {
		if k.Owner != -1 && !isNodeBefore(k.Owner, len(s.Places)) {
			return nil, corrupted("key %q belongs to no node", k.Name)
		}
		out.Keys = append(out.Keys, image.Key{Name: k.Name, Type: k.Type, Owner: k.Owner, Constant: k.Constant})
	}
	return out, nil
}
