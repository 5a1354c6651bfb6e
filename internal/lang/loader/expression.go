package loader

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/expr"
)

// expressions is what a Scope keeps for them.
type expressions struct {
	// owner is the type whose properties are being read, if any.
	owner *catalogue.Type
	// computed has the types of the keys that stand for expressions.
	computed map[bt.AnyKey]catalogue.KeyType
	words    map[string]bool // of the enums of the tree's keys
}

// expressionWork is the work that a byte of an expression counts as.
const expressionWork = 4

// reading notes whose properties are being read, until the function that it returns is called.
func (s *Scope) reading(t *catalogue.Type) (done func()) {
	outer := s.owner
	s.owner = t
	return func() { s.owner = outer }
}

// isExpression reports whether a value is written $(…). A key that has such a name wins.
func (s *Scope) isExpression(n *document.Node) bool {
	return n != nil && strings.HasPrefix(n.Text, "$(") && (s.tree == nil || s.tree.keys.get(n.Text[1:]) == nil)
}

// Env returns what expressions may name here.
func (s *Scope) Env() expr.Env {
	env := expr.Env{Registry: s.load.world, Keys: s.soundKeys, Key: s.keyNamed, IsWord: s.isWord, NoRandom: s.forbidsRandom(catalogue.Property{})}
	if name := s.load.options.Entity; name != nil && s.load.isScenario() {
		env.Entity = func(word string) (donburi.Entity, bool) {
			if s.load.run().Get("entities").Get(word) == nil {
				return donburi.Null, false
			}
			return name(word), true
		}
	}
	return env
}

func (s *Scope) soundKeys(yield func(string, catalogue.KeyType) bool) {
	if s.tree == nil {
		return
	}
	for _, k := range s.tree.keys.list {
		if k.Type.Go != nil && !yield(k.Name, k.Type) {
			return
		}
	}
}

func (s *Scope) keyNamed(name string) (bt.AnyKey, catalogue.KeyType) {
	if s.tree == nil {
		return nil, catalogue.KeyType{}
	}
	k, ok := s.schema.Key(name)
	if !ok {
		return nil, catalogue.KeyType{}
	}
	return k, s.TypeOf(k)
}

func (s *Scope) isWord(name string) bool {
	if s.words == nil {
		s.words = map[string]bool{}
		seen := map[string]bool{}
		for _, t := range s.soundKeys {
			if t.Enum != nil && !seen[t.Name] {
				seen[t.Name] = true
				for _, word := range t.Enum.Words {
					s.words[word] = true
				}
			}
		}
	}
	return s.words[name]
}

// forbidsRandom is true where no node is entered, and in conditions and scores. The time of a built-in
// such as Cooldown is no part of its condition, since it is read only once the node has been entered.
func (s *Scope) forbidsRandom(p catalogue.Property) bool {
	t := s.owner
	switch {
	case t == nil, s.nested > 0, p.It != "", p.Name == "score", p.Name == "scores":
		return true
	case t.Kind != bt.KindDecorator:
		return false
	case t.Builtin && t.Prototype != nil:
		_, isCondition := reflect.PointerTo(reflect.TypeOf(t.Prototype)).MethodByName("Check")
		return isCondition && p.Type != catalogue.DurationType
	}
	return !slices.Equal(t.Aborts, []bt.AbortMode{bt.None})
}

// compile hands a value's expression, with or without $( ) round it, to the compiler, and reports a mistake at its place.
func (s *Scope) compile(n *document.Node, compile func(text string) *expr.Error) bool {
	l := s.load
	if n.Kind != document.Scalar {
		l.Report.Add(n, "an expression should be text, not "+n.String(), "write one such as Health < 30; put it in quotes if it starts with [ or {")
		return false
	}
	if n.LostBang {
		l.Report.Add(n, "YAML takes a ! at the start for its own, which would turn the condition round", "write not")
		return false
	}
	if !l.spend(expressionWork*min(len(n.Text), expr.MaxLength), n) {
		return false
	}
	text, skipped := n.Text, 0
	if name, isKey := keyReference(n); s.isExpression(n) {
		text, skipped = name, 1
	} else if isKey && s.tree != nil && s.tree.keys.get(name) != nil {
		text = expr.QuoteName(name)
	} else if k, _ := s.keyNamed(text); k == nil && slices.Contains([]string{"True", "TRUE", "False", "FALSE"}, text) {
		text = strings.ToLower(text) // a bool of YAML's
	}
	isExplained := s.noteUses(text)
	mistake := compile(text)
	switch {
	case mistake == nil:
	case mistake.Unclosed && l.Report.AddCut(n):
	case !isExplained:
		l.Report.AddWithin(n, min(mistake.From+skipped, len(n.Text)), min(mistake.To+skipped, len(n.Text)), mistake.Cause, mistake.Remedy)
	}
	return mistake == nil
}

// noteUses marks the keys that an expression names as used. It reports whether one of
// them is missing for a reason that has been reported already.
func (s *Scope) noteUses(text string) (isExplained bool) {
	if s.tree == nil || len(text) > expr.MaxLength {
		return false
	}
	for _, name := range expr.KeySpans(text) {
		if k, _ := s.keyNamed(name.Text); k != nil {
			s.tree.uses[name.Text] = true
		} else if s.tree.keys.get(name.Text) != nil || s.tree.file.incomplete {
			isExplained = true
		}
	}
	return isExplained
}

func (s *Scope) expression(n *document.Node, env expr.Env) (e expr.Expression, ok bool) {
	ok = s.compile(n, func(text string) (mistake *expr.Error) {
		e, mistake = expr.Compile(text, env)
		return mistake
	})
	if ok {
		s.noteType(e.Value, e.Type)
	}
	return e, ok
}

func (s *Scope) noteType(v bt.AnyValue, t catalogue.KeyType) {
	if s.computed == nil {
		s.computed = map[bt.AnyKey]catalogue.KeyType{}
	}
	s.computed[v.Key()] = t
}

// expressionOfType is expression for a place that is no property.
func (s *Scope) expressionOfType(n *document.Node, t catalogue.KeyType, what string) (expr.Expression, bool) {
	env := s.Env()
	env.Want, env.What = t, what
	return s.expression(n, env)
}

// Condition compiles a bool expression. Its Get works on an Agent, outside any hook.
func (s *Scope) Condition(n *document.Node, what string) (bt.Value[bool], bool) {
	env := s.Env()
	env.Want, env.What, env.Condition = s.load.world.KeyTypeOf(reflect.TypeFor[bool]()), what, true
	e, ok := s.expression(n, env)
	if !ok {
		return bt.Value[bool]{}, false
	}
	key, _ := bt.As[bool](e.Value.Key())
	return bt.From(key), true
}

// operandOf gives an expression as Property.Set and Node.Map take it.
func operandOf(e expr.Expression) any {
	if e.Constant != nil {
		return e.Constant
	}
	return e.Value
}

// takesExpression reports whether a value of a property is to be compiled as one.
func (s *Scope) takesExpression(p catalogue.Property, n *document.Node) bool {
	return p.TakesKey && s.isExpression(n) || p.It != "" && !n.Empty()
}

// expressionProperty reads an expression in a property that takes keys.
func (s *Scope) expressionProperty(what string, p catalogue.Property, n *document.Node, about subject) (any, bool) {
	// A game's node may write a key without saying so.
	if !p.TakesConstant && (p.Written || s.owner == nil || !s.owner.Builtin) {
		s.load.Report.Add(n, what+" takes a key, which an expression cannot stand for", "name a key; SetKey writes an expression to one")
		return nil, false
	}
	env := s.Env()
	env.What, env.It, env.Condition, env.NoRandom = what, about.it, p.It != "", s.forbidsRandom(p)
	env.Want = s.load.options.Registry.PropertyType(p)
	hasSubject := env.Want.Go == nil && about.exists && len(p.Accepts) == 0
	if hasSubject {
		env.Want = s.typeOfUntyped(p, n, about)
	}
	if about.lacksIt || hasSubject && env.Want.Go == nil {
		return nil, false // the property that it depends on has a problem
	}
	e, ok := s.expression(n, env)
	if ok && !p.Admits(e.Type) {
		e, ok = s.acceptedExpression(p, n, env, e.Type)
	}
	switch {
	case !ok:
		return nil, false
	case !p.TakesConstant:
		return e.Value, true
	case e.Constant != nil:
		if s.owner != nil && s.owner.Builtin && s.owner.Name == "If" {
			s.load.Report.Warn(n, fmt.Sprintf("this condition reads nothing, so it is always %v", e.Constant), "name a key, with no quotes round its name")
		}
		return e.Constant, s.inRange(what, p, n, reflect.ValueOf(e.Constant))
	}
	return e.Value, true
}

// acceptedExpression gives an expression the first accepted type that it can become, as an int can a float.
func (s *Scope) acceptedExpression(p catalogue.Property, n *document.Node, env expr.Env, have catalogue.KeyType) (expr.Expression, bool) {
	for _, name := range slices.Sorted(maps.Keys(s.load.keyTypes)) {
		env.Want = s.load.keyTypes[name]
		if !p.Admits(env.Want) || !s.load.spend(expressionWork*len(n.Text), n) {
			continue
		}
		if _, mistake := expr.Compile(strings.TrimPrefix(n.Text, "$"), env); mistake == nil {
			return s.expression(n, env)
		}
	}
	s.load.Report.Add(n, env.What+" needs type "+document.Or(p.Accepts)+", but the expression has type "+have.Name, "use a value of that type")
	return expr.Expression{}, false
}

// findIt gives a property's variable it the type that its tag leads to.
func (s *Scope) findIt(about subject, p catalogue.Property, properties []catalogue.Property, fields map[string]*document.Node) subject {
	if !slices.ContainsFunc(properties, func(other catalogue.Property) bool { return other.Name == p.It }) {
		about.it = s.load.keyTypes[p.It]
		return about
	}
	if fields[p.It].Empty() {
		return about
	}
	k := s.keyOrExpression(fields[p.It])
	if k == nil {
		about.lacksIt = true
		return about
	}
	about.it = s.TypeOf(k)
	if payload, ok := about.it.Payload(); ok {
		about.it = payload
	} else {
		about.it, _ = about.it.Item()
	}
	return about
}

// keyOrExpression is Key, but also gives the key that stands for an expression.
func (s *Scope) keyOrExpression(n *document.Node) bt.AnyKey {
	if !s.isExpression(n) {
		return s.Key(n)
	}
	if e, ok := s.expressionOfType(n, catalogue.KeyType{}, ""); ok {
		return e.Value.Key()
	}
	return nil
}

// widened reads an int key where a float is wanted. It gives nil anywhere else.
func (s *Scope) widened(k bt.AnyKey, want catalogue.KeyType) bt.AnyValue {
	v := expr.Widen(k, s.TypeOf(k), want)
	if v != nil {
		s.noteType(v, want)
	}
	return v
}

// widenedProperty is widened for a property. A game's property of any type gets the key that it always got.
func (s *Scope) widenedProperty(p catalogue.Property, n *document.Node, about subject) bt.AnyValue {
	name, isKey := keyReference(n)
	k, have := s.keyNamed(name)
	if !isKey || k == nil || !p.TakesKey || !p.TakesConstant {
		return nil
	}
	want, float := s.load.options.Registry.PropertyType(p), s.load.keyTypes["float"]
	switch {
	case want.Go != nil:
	case !p.Admits(have) && p.Admits(float):
		want = float
	case about.key != nil && len(p.Accepts) == 0 && s.owner != nil && s.owner.Builtin:
		want = s.typeOfUntyped(p, n, about)
	}
	s.tree.uses[name] = true
	return s.widened(k, want)
}

// maxFanOut keeps maps such as {A: $(A + A)}, one inside another, from doubling the work of a read at each call.
const maxFanOut = 100_000

func (s *Scope) checkFanOut(call *item, callee *tree) bool {
	reads := 1
	for _, entry := range s.load.Report.Entries(call.fields["map"], "map") {
		if s.isExpression(entry.Value) && len(entry.Value.Text) <= expr.MaxLength+1 {
			reads = max(reads, len(expr.KeySpans(entry.Value.Text)))
		}
	}
	fanOut := reads * max(callee.fanOut, 1)
	if fanOut > maxFanOut {
		s.load.Report.Add(call.at, fmt.Sprintf("the expressions in maps are nested too deeply: the limit is %d keys read for one", maxFanOut),
			"write some of the values to keys, and map those")
		return false
	}
	s.tree.fanOut = max(s.tree.fanOut, fanOut)
	return true
}
