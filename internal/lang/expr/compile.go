package expr

import (
	"iter"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/formula"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// Env is what an expression may name, and what is wanted of it.
type Env struct {
	Registry *catalogue.Registry
	// Keys lists the tree's keys by name and type, and Key finds one.
	Keys iter.Seq2[string, catalogue.KeyType]
	Key  func(name string) (bt.AnyKey, catalogue.KeyType)
	// IsWord reports whether a name is a word of the enum of any key.
	IsWord func(name string) bool
	// Entity, if set, gives the entity that a scenario calls by a name.
	Entity func(name string) (donburi.Entity, bool)

	// Want is the type of the result, and It that of the variable it. Either may be left out.
	Want, It catalogue.KeyType
	// What names the property in a message.
	What string
	// Condition lets a lone name of any type stand for whether it is set.
	Condition bool
	// NoRandom forbids random.
	NoRandom bool
}

// Expression is a compiled expression.
type Expression struct {
	// Value works it out for an agent.
	Value bt.AnyValue
	Type  catalogue.KeyType
	// Constant is the result, if that is always the same, and otherwise nil.
	Constant any
}

// compiler types one expression, and notes what it reads.
type compiler struct {
	Env
	text    string
	keys    []bt.AnyKey // once for each mention
	polled  bool
	randoms int
}

// Compile parses and types an expression.
func Compile(text string, env Env) (e Expression, mistake *Error) {
	c := &compiler{Env: env, text: text}
	mistake = catch(func() { e = c.finish(c.compile(parse(text))) })
	return e, mistake
}

// result gives the whole expression the type that is wanted of it.
func (c *compiler) result(v *value) *value {
	switch isName := v.operator == "" && !v.constant; {
	case c.Want.Go == nil:
		return settled(v)
	case c.Condition && isName && kindOf(c.Want) == boolKind:
		v = v.as(newValue(boolType, truth(v)))
	}
	return c.convert(v, c.Want, c.What)
}

func (c *compiler) finish(whole *value) Expression {
	v := c.result(whole)
	write := store(v)
	e := Expression{Type: v.typ}
	test, _ := v.closure.(func(input) bool)
	var compared []comparison
	if test != nil {
		compared = comparisonsOf(whole)
	}
	e.Value = seam.Of[bt.System]().FromFormula(formula.Formula[*bt.Context, bt.AnyKey]{
		Name: "(" + excerpt(c.text, v.Span) + ")", Type: v.typ.Go, It: c.It.Go, Observes: c.keys, Polled: c.polled, Random: c.randoms > 0,
		Evaluate: write, Test: test, Comparisons: compared, Explain: func(in input) string { return explainer{c.text, in}.explain(v) },
	})
	if v.constant {
		result := reflect.New(v.typ.Go)
		write(input{}, result.UnsafePointer())
		e.Constant = result.Elem().Interface()
	}
	return e
}

// Widen reads an int key as a float. It gives nil for any other pair of types.
func Widen(key bt.AnyKey, have, want catalogue.KeyType) bt.AnyValue {
	if want.Go == nil || kindOf(have) != intKind || kindOf(want) != floatKind {
		return nil
	}
	return seam.Of[bt.System]().FromFormula(formula.Formula[*bt.Context, bt.AnyKey]{
		Name: key.Name(), Type: want.Go, Observes: []bt.AnyKey{key}, Evaluate: store(newValue(want, toFloat(fromKey(key, have)))),
	})
}

func (c *compiler) quote(at Span) string { return document.Quote(excerpt(c.text, at)) }

func (c *compiler) compile(n *node) *value {
	var v *value
	keysBefore := len(c.keys)
	switch n.form {
	case groupForm:
		return c.compile(n.parts[0])
	case atomForm:
		v = c.atom(n.token)
	case fieldForm:
		v = c.field(settled(c.compile(n.parts[0])), n.token)
	case indexForm:
		v = c.index(settled(c.compile(n.parts[0])), c.compile(n.parts[1]))
	case prefixForm:
		v = c.prefix(n.token, c.compile(n.parts[0]))
	case infixForm:
		v = c.infix(n)
	case callForm:
		v = c.call(n)
	case listForm:
		fail(n.Span, "for a point, write vec(x, y)", "a list can be written out only after in")
	}
	if v.kind == entityKind && v.place.base != nil && len(c.keys) > keysBefore {
		c.polled = true // an entity's removal changes no list or struct that holds it
	}
	v.Span = n.Span
	return v
}

func (c *compiler) compileAll(nodes []*node) []*value {
	all := make([]*value, len(nodes))
	for i, n := range nodes {
		all[i] = c.compile(n)
	}
	return all
}

// madeOf marks a value as a function of its parts alone, so that it is constant if they are.
func (v *value) madeOf(operator string, parts ...*value) *value {
	v.operator, v.parts = operator, parts
	v.constant = !slices.ContainsFunc(parts, func(part *value) bool { return !part.constant })
	return v.folded()
}

func (c *compiler) atom(t token) *value {
	switch {
	case t.isName():
		return c.named(t)
	case t.kind == numberToken:
		return number(t)
	case t.kind == textToken:
		return newConstant(textType, t.text)
	}
	switch t.text {
	case "never":
		return newConstant[int64](durationType, never)
	case "none":
		return newConstant(entityType, int64(donburi.Null))
	case "self":
		v := newValue(entityType, func(in input) int64 { return int64(in.Context.Entity()) })
		v.isSelf = true
		return v
	case "it":
		if c.It.Go == nil {
			fail(t.Span, "use it in a where or a score; a key of that name is written `it`", "there is no it here")
		}
		return load(c.It, placeOfIt)
	}
	return newConstant(boolType, t.text == "true")
}

func number(t token) *value {
	digits, base := strings.ReplaceAll(t.text, "_", ""), 10
	if hex, ok := strings.CutPrefix(digits, "0x"); ok && hex != "" && strings.Trim(hex, "0123456789abcdefABCDEF") == "" {
		digits, base = hex, 16
	}
	if base == 16 || strings.Trim(digits, "0123456789") == "" {
		whole, err := strconv.ParseInt(digits, base, 64)
		if err != nil {
			fail(t.Span, "write it as a float, such as 1e20", "the int %s is out of range", document.Quote(t.text))
		}
		return newConstant(intType, whole)
	}
	if f, err := strconv.ParseFloat(digits, 64); err == nil && !strings.ContainsAny(digits, "xX") {
		return newConstant(floatType, f)
	}
	d, err := time.ParseDuration(t.text)
	if err != nil {
		fail(t.Span, "write one such as 3, 0.25, 1e3, 300ms or 2m30s", "%s is no number or duration, or is out of range", document.Quote(t.text))
	}
	return newConstant(durationType, int64(d))
}

// named gives a key's value. Any other bare name may turn out to be an enum's word.
func (c *compiler) named(t token) *value {
	key, typ := c.Key(t.text)
	switch isBare := t.kind == nameToken; {
	case key == nil && !isBare:
		c.unknownKey(t.Span, t.text, nil)
	case key == nil:
		return &value{kind: wordKind, word: t.text, settle: func(want catalogue.KeyType) *value { return c.wordAs(t, want) }}
	case isBare && c.IsWord(t.text):
		c.ambiguous(t.Span, t.text)
	}
	c.keys = append(c.keys, key)
	v := fromKey(key, typ)
	if t.kind == nameToken {
		v.word = t.text
	}
	return v
}

func (c *compiler) wordAs(t token, want catalogue.KeyType) *value {
	if want.Go != nil && kindOf(want) == enumKind {
		rank := slices.Index(want.Enum.Words, t.text)
		if rank < 0 {
			c.unknownKey(t.Span, t.text, &want)
		}
		return newConstant(want, int64(rank))
	}
	if c.Entity != nil && want.Go == catalogue.EntityType {
		if e, ok := c.Entity(t.text); ok {
			return newConstant(entityType, int64(e))
		}
	}
	c.unknownKey(t.Span, t.text, nil)
	return nil
}

func (c *compiler) ambiguous(at Span, name string) {
	fail(at, "write `"+name+"` for the key, or '"+name+"' for the word", "%s could be a key or an enum's word", document.Quote(name))
}

// unknownKey reports a name that means nothing. enum is set where one of its words would do.
func (c *compiler) unknownKey(at Span, name string, enum *catalogue.KeyType) {
	known, remedy := slices.Clone(reserved), "add it to `keys`; text goes in quotes"
	for key := range c.Keys {
		if key != name && QuoteName(key) != key && strings.HasPrefix(c.text[at.From:], key) {
			fail(Span{at.From, at.From + len(key)}, "write "+QuoteName(key), "the name of the key %s is no plain word", document.Quote(key))
		}
		known = append(known, key)
	}
	if enum != nil {
		known, remedy = append(known, enum.Enum.Words...), "use "+document.Or(enum.Enum.Words[:min(len(enum.Enum.Words), 16)])
	}
	if nearest, ok := document.Nearest(name, known); ok {
		remedy = "did you mean " + document.Quote(nearest) + "?"
	}
	switch {
	case enum != nil:
		fail(at, remedy, "%s is no key, and no word of %s", document.Quote(name), enum.Name)
	case c.IsWord(name):
		fail(at, "compare it with a key of that enum", "%s is an enum's word, which cannot stand here", document.Quote(name))
	case c.Registry.Component(name) != nil:
		remedy = "for the agent's component, write self." + QuoteName(name)
	}
	fail(at, remedy, "unknown key %s", document.Quote(name))
}
