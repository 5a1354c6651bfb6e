package btsave

import (
	"fmt"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/limits"
	"github.com/kinome/kinome/internal/base/values"
)

// target matches a saved shape with the game's tree or schema, once.
func (l *loader) target(at int) (shape *image.Shape, target *image.Target, err error) {
	if at < 0 || at >= len(l.Shapes) {
		return nil, nil, corrupted("an agent has no tree")
	}
	if l.shapes[at] != nil {
		return l.shapes[at], l.targets[at], nil
	}
	if shape, err = l.Shapes[at].check(); err != nil {
		return nil, nil, err
	}
	if len(shape.Places) > 0 {
		target, err = l.engine.TreeTarget(shape, func(name string) any { return l.trees[name] })
	} else if schema, missing := l.squadSchema(shape); schema != nil {
		target = l.engine.SquadTarget(shape, schema)
	} else {
		err = fmt.Errorf("the save has a squad with key %q; add its schema to Options.Squads", missing)
	}
	l.shapes[at], l.targets[at] = shape, target
	return shape, target, err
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

// squadSchema gives the game's schema that fits a saved squad best or, failing that, one made of its trees' keys.
func (l *loader) squadSchema(saved *image.Shape) (schema *bt.Schema, missingKey string) {
	bestShared, bestSize := 0, 0
	for _, candidate := range l.options.Squads {
		shared, size := 0, len(candidate.Keys())
		for _, k := range saved.Keys {
			if keyIn(candidate, k) != nil {
				shared++
			}
		}
		if shared > bestShared || shared == bestShared && size < bestSize {
			schema, bestShared, bestSize = candidate, shared, size
		}
	}
	if schema != nil {
		return schema, ""
	}
	schema = bt.NewSchema()
	for _, k := range saved.Keys {
		at := slices.IndexFunc(l.options.Trees, func(t *bt.Tree) bool { return keyIn(t.Schema(), k) != nil })
		if at < 0 {
			return nil, k.Name
		}
		if _, err := schema.Declare(k.Name, keyIn(l.options.Trees[at].Schema(), k).Default()); err != nil {
			return nil, k.Name
		}
	}
	return schema, ""
}

func keyIn(s *bt.Schema, saved image.Key) bt.AnyKey {
	if k, ok := s.Key(saved.Name); ok && values.Of(k.Type()).Name() == saved.Type {
		return k
	}
	return nil
}
