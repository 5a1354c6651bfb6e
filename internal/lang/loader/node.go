package loader

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// item is a node, decorator or service as a file gives it.
type item struct {
	at     *document.Node
	name   string
	typ    *catalogue.Type // nil if it is unknown or misplaced
	fields map[string]*document.Node
	stub   *stub
}

func (it *item) origin() bt.Origin {
	origin := it.at.Origin()
	if it.typ != nil {
		origin.Type = it.typ.Name
	}
	return origin
}

// places says where each kind of type belongs.
var places = map[bt.Kind]string{
	bt.KindTask: "`children`", bt.KindComposite: "`children`", bt.KindDecorator: "a node's `decorators`", bt.KindService: "a node's `services`",
}

// requiredHooks tell a game's type from a decorator, which is what it counts as without one.
var requiredHooks = map[bt.Kind]string{bt.KindTask: "Execute", bt.KindService: "Run"}

// item finds a mapping's type and checks its fields' names. KindTask stands for composites too.
func (s *Scope) item(n *document.Node, kind bt.Kind) *item {
	report := s.load.Report
	it := &item{at: n, fields: map[string]*document.Node{}}
	if n.Kind != document.Mapping {
		report.Add(n, fmt.Sprintf("a node should be a mapping, not %s", n), "write it as {type: Name}, with a space after the colon")
		return it
	}
	it.name = s.load.nodeName(n)
	s.tree.size++
	it.typ = s.findType(it, kind)
	if it.typ != nil && !s.load.spend(len(it.typ.Properties), n) {
		it.typ = nil
	}
	if it.typ == nil {
		for _, name := range catalogue.CommonFields(kind) {
			it.fields[name] = n.Get(name)
		}
		return it
	}
	known := it.typ.Fields()
	for _, p := range it.typ.Properties {
		known = append(known, p.Name)
	}
	it.fields = report.Fields(n, it.typ.Name, s.load.reportMisplacedFields(n, it.typ, known)...)
	return it
}

func (l *loader) nodeName(n *document.Node) string {
	if name := n.Get("name"); name != nil && l.Report.Name(name) {
		return l.optionalText(name, "a name")
	}
	return ""
}

// typeNamed finds the type of a node, or nil. The game's comes first, then a declared one, then a built-in.
func (l *loader) typeNamed(typeName, nodeName string, kind bt.Kind) *catalogue.Type {
	t, declared := l.options.Registry.Type(typeName, kind), l.types[typeName]
	switch {
	case declared != nil && (t == nil || t.Builtin):
		return &declared.Type
	case t != nil && t.Yields() && cmp.Or(l.stubs[typeName], l.stubs[nodeName]) != nil:
		return nil
	}
	return t
}

func (s *Scope) findType(it *item, kind bt.Kind) *catalogue.Type {
	l := s.load
	n := it.at.Get("type")
	if n.Empty() {
		l.Report.Add(it.at, "the node has no type", l.remedyForNoType(it.at))
		return nil
	}
	name, ok := l.Report.Text(n, "a type")
	if !ok || !l.Report.Name(n) {
		return nil
	}
	t := l.typeNamed(name, it.name, kind)
	if declared := l.types[name]; declared != nil && t == &declared.Type {
		declared.missing = l.options.StandIn == nil
	}
	it.stub = l.stubFor(name, it.name, t)
	if it.stub != nil && t == nil {
		t = undeclaredType(name, it.at, kind)
	}
	switch {
	case t == nil:
		l.reportUnknownType(n, kind)
	case places[t.Kind] != places[kind]:
		remedy := "move it to " + places[t.Kind]
		if t.Kind == bt.KindDecorator && kind == bt.KindTask {
			remedy += ", or make a condition a leaf with {type: Check, condition: ...}"
		}
		if t.Name == "FindNearest" && kind == bt.KindTask {
			remedy += ", or use the task PickNearest"
		}
		if !t.Builtin && t.Kind == bt.KindDecorator {
			remedy += "; if it is meant to be a " + catalogue.KindName(kind) + ", its Go type needs the method " + requiredHooks[kind]
		}
		l.Report.Add(n, fmt.Sprintf("%s is a %s, which cannot stand here", n, catalogue.KindName(t.Kind)), remedy)
	default:
		return t
	}
	return nil
}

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

func (s *Scope) decorator(n *document.Node) (bt.Decorator, bool) {
	report := s.load.Report
	if report.Full() {
		return bt.Decorator{}, false
	}
	if s.isDisabled(n, bt.KindDecorator) {
		return bt.NewDecorator(nil).At(n.Origin()).Disabled(), true
	}
	it := s.item(n, bt.KindDecorator)
	impl, ok := s.implementation(it)
	d, ready := impl.(bt.Decorator)
	if ok && !ready {
		d = bt.NewDecorator(impl)
	}
	if not, _ := report.Bool(it.fields["not"], "not"); not && ok {
		d = d.Not()
	}
	if mode := it.fields["aborts"]; mode != nil {
		if i, known := report.Choice(mode, "aborts", catalogue.AbortNames...); known && ok {
			d = d.Aborts(catalogue.AbortModes[i])
		} else {
			ok = false
		}
	}
	if notify := it.fields["notify"]; notify != nil {
		i, known := report.Choice(notify, "notify", "result-change", "value-change")
		if i == 1 && ok {
			d = d.OnValueChange()
		}
		if i == 0 && known && ok {
			s.warnOfIdleNotify(it)
		}
	}
	if ok && !it.typ.HasProperty("interval") {
		if interval, given := s.serviceTime(it, "interval"); given {
			d = d.Interval(interval)
		}
	}
	if !ok {
		s.broken[n.Origin()] = true
		return d, false
	}
	if it.name != "" {
		d = d.Named(it.name)
	}
	return d.At(it.origin()), true
}

func (s *Scope) service(n *document.Node) (bt.Service, bool) {
	if s.load.Report.Full() {
		return bt.Service{}, false
	}
	if s.isDisabled(n, bt.KindService) {
		return bt.NewService(nil).Disabled(), true
	}
	it := s.item(n, bt.KindService)
	impl, ok := s.implementation(it)
	service, ready := impl.(bt.Service)
	if ok && !ready {
		service = bt.NewService(impl)
	}
	if interval, given := s.serviceTime(it, "interval"); given && ok {
		service = service.Interval(interval)
	}
	if deviation, given := s.serviceTime(it, "deviation"); given && ok {
		service = service.Deviation(deviation)
	}
	if every, _ := s.load.Report.Bool(it.fields["every-entry"], "every-entry"); every && ok {
		service = service.EveryEntry()
	}
	if !ok {
		s.broken[n.Origin()] = true
		return service, false
	}
	if it.name != "" {
		service = service.Named(it.name)
	}
	return service.At(it.origin()), true
}

func (s *Scope) serviceTime(it *item, name string) (time.Duration, bool) {
	if it.fields[name] == nil {
		return 0, false
	}
	value, ok := s.Constant(it.fields[name], catalogue.KeyType{Go: catalogue.DurationType}, name)
	d, _ := value.(time.Duration)
	return d, ok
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
	impl := it.typ.New()
	ok := s.setProperties(impl, it.typ.Name, it.typ.Properties, it.fields, it.at)
	return impl, ok && (!it.typ.Builtin || s.checkSameEnums(it))
}
