package loader

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

func (s *Scope) node(n *document.Node) bt.Node {
	if s.load.Report.Full() {
		return bt.Node{}
	}
	if s.isDisabled(n, bt.KindTask) {
		return disabledNode(n)
	}
	it := s.item(n, bt.KindTask)
	children := it.fields["children"].AsList()
	node, ok := s.bareNode(it)
	if ok && it.typ.Kind == bt.KindTask && len(children) > 0 {
		s.load.Report.Add(it.fields["children"], it.typ.Name+" is a task, which has no children", "put them in a Sequence or a Selector")
		ok = false
	}
	if ok && it.typ.Kind == bt.KindTask && !it.fields["children"].Empty() {
		s.load.Report.Warn(it.fields["children"], it.typ.Name+" is a task, so children has no effect", "remove it")
	}
	if !ok {
		s.broken[n.Origin()] = true
		if node = bt.Selector(""); len(children) == 0 {
			node = bt.Do("", func(*bt.Context) bt.Result { return bt.Failed })
		}
	}
	var attachments []bt.Attachment
	for _, entry := range it.fields["decorators"].AsList() {
		if d, ok := s.decorator(entry); ok {
			attachments = append(attachments, d)
		}
	}
	for _, entry := range it.fields["services"].AsList() {
		if service, ok := s.service(entry); ok {
			attachments = append(attachments, service)
		}
	}
	if len(children) > 0 {
		nodes := make([]bt.Node, len(children))
		for i, child := range children {
			nodes[i] = s.node(child)
		}
		node = node.Of(nodes...)
	}
	if it.name != "" {
		node = node.Named(it.name)
	}
	return node.With(attachments...).At(it.origin())
}

func (s *Scope) bareNode(it *item) (bt.Node, bool) {
	defer s.reading(it.typ)()
	if it.typ != nil && it.stub == nil {
		switch it.typ.Prototype.(type) {
		case catalogue.Subtree:
			return s.call(it)
		case catalogue.DynamicSubtree:
			return s.dynamicCall(it)
		case catalogue.SetField:
			return s.setField(it)
		}
	}
	impl, ok := s.implementation(it)
	if !ok {
		return bt.Node{}, false
	}
	switch impl := impl.(type) {
	case bt.Node:
		return impl, true
	case catalogue.Builder:
		if it.typ.Builtin {
			return impl.Build(), true
		}
	}
	if it.typ.Kind == bt.KindComposite {
		return bt.NewComposite(impl), true
	}
	return bt.NewTask(impl), true
}

// implementation returns a ready node, or a pointer to a struct with its properties set.
func (s *Scope) implementation(it *item) (any, bool) {
	if it.typ == nil {
		return nil, false
	}
	defer s.reading(it.typ)()
	if it.typ.Prototype == nil || it.stub != nil {
		return s.standIn(it)
	}
	if contents, isOpaque := s.opaqueContents(it); isOpaque && it.typ.Builtin && s.load.options.StandIn != nil {
		impl, ok := s.standIn(it)
		return impl, ok && s.checkContents(it, contents)
	}
	switch it.typ.Prototype.(type) {
	case bt.Node, bt.Decorator, bt.Service:
		return it.typ.Prototype, true
	}
	if declared := s.load.types[it.typ.Name]; declared != nil {
		for name, value := range declared.defaults {
			unset := func(p catalogue.Property) bool { return p.Name == name && catalogue.IsZero(p.Default) }
			if it.fields[name] == nil && slices.ContainsFunc(it.typ.Properties, unset) {
				it.fields[name] = value
			}
		}
	}
	if it.typ.Builtin && it.typ.Name == "Stub" {
		s.warnOfIdleStub(it.fields)
	}
	if it.typ.Builtin {
		s.warnOfIdleProperties(it)
	}
	impl := it.typ.New()
	ok := s.setProperties(impl, it.typ.Name, it.typ.Properties, it.fields, it.at)
	if ok && it.typ.Builtin && it.typ.Name == "HasComponent" {
		return s.hasComponent(it, impl), true
	}
	return impl, ok && (!it.typ.Builtin || s.checkSameEnums(it) && s.checkOpaqueComparison(it))
}
