package loader

import (
	"fmt"
	"maps"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

func (s *Scope) call(it *item) (bt.Node, bool) {
	l := s.load
	name := it.fields["tree"]
	if name.Empty() {
		l.Report.Add(it.at, "the Subtree names no tree", "add `tree:`")
		return bt.Node{}, false
	}
	callee := s.findTree(name)
	if callee == nil {
		return bt.Node{}, false
	}
	compiled := s.need(callee, name)
	work := len(callee.uses)
	if mapSize(it) > 0 || callee.keys != s.tree.keys {
		work += len(callee.keys.list)
	}
	if !l.spend(work+mapSize(it)*mapSize(it), name) {
		return bt.Node{}, false
	}
	mapped := map[string]bool{}
	var mappings []catalogue.Write
	for _, entry := range l.Report.Entries(it.fields["map"], "map") {
		declared := callee.keys.get(entry.Key.Text)
		if declared == nil {
			l.Report.AddUnknown(entry.Key, entry.Key.Text, fmt.Sprintf("the tree %s has no key %s", name, entry.Key),
				maps.Keys(callee.keys.index), "add it to that tree's keys")
			continue
		}
		if inner := s.innerKey(compiled, entry.Key, declared.Type); inner != nil {
			if to, ok := s.valueFor(inner.Name(), declared.Type, entry.Value); ok {
				mappings, mapped[inner.Name()] = append(mappings, catalogue.Write{Key: inner, Value: to}), true
			}
		}
	}
	if compiled == nil || !s.checkSharedKeys(it, callee, mapped) || !s.checkFanOut(it, callee) {
		return bt.Node{}, false
	}
	for used := range callee.uses {
		if !mapped[used] {
			s.tree.uses[used] = true
		}
	}
	s.warnOfIdleCall(it, callee)
	s.tree.dynamic, s.tree.hasGameCode = s.tree.dynamic || callee.dynamic, s.tree.hasGameCode || callee.hasGameCode
	// The call itself has been counted, but becomes one node with the root that it calls.
	s.tree.size = min(s.tree.size-1+callee.size+len(mappings)+s.privateKeys(callee), maxPasted+1)
	return withMappings(s.freshIfAsked(it, bt.Call(compiled)), mappings), len(mappings) == mapSize(it)
}

// checkSharedKeys finds the clashes that the compiler cannot: between types that only their names tell apart.
func (s *Scope) checkSharedKeys(it *item, callee *tree, mapped map[string]bool) bool {
	if callee.keys == s.tree.keys {
		return true
	}
	for _, inner := range callee.keys.list {
		own := s.tree.keys.get(inner.Name)
		if own != nil && !mapped[own.Name] && own.Type.Go == inner.Type.Go && own.Type.Differs(inner.Type) {
			s.load.Report.Add(it.at, fmt.Sprintf("key %q is %s in the subtree, and %s here", own.Name, inner.Type.Name, own.Type.Name),
				"rename one, or map the subtree's key")
			return false
		}
	}
	return true
}

func (s *Scope) privateKeys(callee *tree) (count int) {
	if callee.keys == s.tree.keys {
		return 0
	}
	for _, k := range callee.keys.list {
		if s.tree.keys.get(k.Name) == nil {
			count++
		}
	}
	return count
}

func (s *Scope) dynamicCall(it *item) (bt.Node, bool) {
	var call catalogue.DynamicSubtree
	s.tree.dynamic = true
	ok := s.setProperties(&call, it.typ.Name, it.typ.Properties[:1], it.fields, it.at)
	var mappings []catalogue.Write
	for _, entry := range s.load.Report.Entries(it.fields["map"], "map") {
		value, t := s.typedValue(entry.Value)
		if inner := s.innerKey(nil, entry.Key, t); inner != nil {
			if to, ok := s.valueFor(inner.Name(), t, value); ok {
				mappings = append(mappings, catalogue.Write{Key: inner, Value: to})
			}
		}
	}
	if !ok || len(mappings) != mapSize(it) || !s.load.spend(len(mappings)*len(mappings), it.at) {
		return bt.Node{}, false
	}
	return withMappings(s.freshIfAsked(it, bt.Dynamic(call.Slot)), mappings), true
}

// typedValue reads $Key or {type: ..., value: ...}, and returns the value with its type, whose Go is nil after a problem.
func (s *Scope) typedValue(n *document.Node) (*document.Node, catalogue.KeyType) {
	if _, isKey := keyReference(n); isKey {
		if k := s.keyOrExpression(n); k != nil {
			return n, s.TypeOf(k)
		}
		return n, catalogue.KeyType{}
	}
	if n.Get("type") == nil || n.Get("value") == nil {
		s.load.Report.Add(n, "a constant for a DynamicSubtree needs its type, since the tree is not known yet", "write it as {type: int, value: 3}")
		return n, catalogue.KeyType{}
	}
	fields := s.load.Report.Fields(n, "a typed constant", "type", "value")
	t, _ := s.load.keyType(fields["type"])
	return fields["value"], t
}

// innerKey returns a subtree's key. Without the tree it makes one, since a key is its name and type.
func (s *Scope) innerKey(callee *bt.Tree, name *document.Node, t catalogue.KeyType) bt.AnyKey {
	if t.Go == nil {
		return nil
	}
	if callee != nil {
		k, _ := callee.Schema().Key(name.Text)
		return k
	}
	k, err := bt.NewSchema().Declare(name.Text, t.Initial(t.Zero()))
	if err != nil {
		s.load.Report.Add(name, err.Error(), "leave it unmapped")
		return nil
	}
	return k
}

func mapSize(it *item) int {
	if it.fields["map"] == nil {
		return 0
	}
	return len(it.fields["map"].Fields)
}

func (s *Scope) freshIfAsked(it *item, call bt.Node) bt.Node {
	if fresh, _ := s.load.Report.Bool(it.fields["fresh"], "fresh"); fresh {
		return call.Fresh()
	}
	return call
}

func withMappings(call bt.Node, mappings []catalogue.Write) bt.Node {
	for _, m := range mappings {
		call = call.Map(m.Key, m.Value)
	}
	return call
}
