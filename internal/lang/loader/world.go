package loader

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/expr"
	"github.com/kinome/kinome/nodes"
)

// declaredWorld is the sections `functions` and `components`.
type declaredWorld struct {
	// world is the registry and, without the game, what the files declare.
	world      *catalogue.Registry
	functions  []*catalogue.Function
	components []*catalogue.Component
}

// maxComponents keeps what a file declares within the room that donburi has.
const maxComponents = 1000

func (l *loader) declareWorld() {
	for _, f := range l.order {
		for _, entry := range l.Report.Entries(f.sections["functions"], "functions") {
			l.declareFunction(entry.Key, entry.Value)
		}
		for _, entry := range l.Report.Entries(f.sections["components"], "components") {
			l.declareComponent(entry.Key, entry.Value)
		}
	}
	l.world = l.options.Registry.Copy()
	if l.options.StandIn != nil {
		l.addWorld(l.world)
	}
}

// addWorld adds what the registry lacks. The game's own, or the first declaration of a name, stands.
func (l *loader) addWorld(r *catalogue.Registry) {
	for _, f := range l.functions {
		_ = r.AddFunction(f)
	}
	for _, c := range l.components {
		_ = r.AddComponent(c)
	}
}

func (l *loader) declareFunction(name, body *document.Node) {
	before := l.Report.Count()
	fields := l.Report.Fields(body, "a declared function", "takes", "gives", "help")
	f := &catalogue.Function{Name: name.Text, Help: l.optionalText(fields["help"], "help")}
	for _, n := range fields["takes"].AsList() {
		t, _ := l.keyType(n)
		f.Parameters = append(f.Parameters, t)
	}
	if fields["gives"] == nil {
		l.Report.Add(name, "the function "+name.String()+" does not say what it gives", "write it as {takes: [entity], gives: float}")
		return
	}
	var known bool
	f.Result, known = l.keyType(fields["gives"])
	if known && !expr.CanBeResult(f.Result) {
		l.Report.Add(fields["gives"], "a function cannot give type "+f.Result.Name, expr.ResultRemedy)
	}
	if l.Report.Count() == before {
		l.functions = append(l.functions, f)
	}
}

func (l *loader) declareComponent(name, body *document.Node) {
	var data catalogue.KeyType
	if !body.Is("tag") {
		if body.Get("type") != nil {
			body = l.Report.Fields(body, "a declared component", "type")["type"]
		}
		var known bool
		data, known = l.keyType(body)
		if !known {
			return
		}
	}
	if len(l.components) >= maxComponents {
		l.Report.Add(name, fmt.Sprintf("there are too many components: the limit is %d", maxComponents), "declare only those that trees use")
		return
	}
	if l.options.Registry.Component(name.Text) == nil {
		l.components = append(l.components, catalogue.StandInComponent(name.Text, data))
	}
}

// Component returns the component or tag that a value names.
func (s *Scope) Component(n *document.Node) (donburi.IComponentType, bool) {
	l := s.load
	name, ok := l.Report.Text(n, "a component's name")
	if c := l.world.Component(name); ok && c != nil {
		return c.Go, true
	}
	if ok {
		l.Report.Add(n, "unknown component "+n.String(), l.Report.Suggest(name, slices.Values(l.world.ComponentNames()), expr.ComponentRemedy))
	}
	return nil, false
}

// hasComponent lets HasComponent name a component as the game has registered it, besides by donburi's name.
func (s *Scope) hasComponent(it *item, byDonburisName any) any {
	c := s.load.options.Registry.Component(textOf(it.fields["component"]))
	if c == nil {
		return byDonburisName
	}
	if it.fields["entity"] == nil {
		return nodes.HasComponent(c.Go)
	}
	entity, _ := bt.As[donburi.Entity](s.keyOrExpression(it.fields["entity"]))
	return nodes.HasComponent(c.Go, entity)
}

// setField reads the task that writes a component's field.
func (s *Scope) setField(it *item) (bt.Node, bool) {
	const what = "SetField's value"
	for _, name := range []string{"field", "value"} {
		if it.fields[name].Empty() {
			s.reportMissing(it.at, it.typ.Name, name)
			return bt.Node{}, false
		}
	}
	var field expr.Field
	ok := s.compile(it.fields["field"], func(text string) (mistake *expr.Error) {
		field, mistake = expr.CompileField(text, s.Env())
		return mistake
	})
	if !ok {
		return bt.Node{}, false
	}
	task := &catalogue.SetField{Field: field.Value, Locate: field.Locate}
	value, ok := s.valueOfType(it.fields["value"], field.Type, what)
	properties := bt.Properties(task)
	return bt.NewTask(task), ok && properties[1].Set(task, value) == nil
}
