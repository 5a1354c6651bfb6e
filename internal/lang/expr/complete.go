package expr

import (
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/lang/catalogue"
)

// Completion is something that may be typed at some place in an expression.
type Completion struct {
	// Text replaces the span that [Complete] gives. A function's ends with its opening bracket.
	Text string `json:"text"`
	// Kind is key, word, function, component, field or keyword.
	Kind string `json:"kind"`
	// Detail is a type, or a function's parameters.
	Detail string `json:"detail,omitempty"`
	Help   string `json:"help,omitempty"`
}

// Complete lists what fits at an offset, in bytes, and starts as the name there does. The text may be half typed.
func Complete(text string, offset int, env Env) (replace Span, fitting []Completion) {
	offset = clamp(offset, 0, len(text))
	before := tokenize(text[:min(offset, MaxLength)])
	before = before[:len(before)-1]
	replace, typed := Span{offset, offset}, ""
	if last := len(before) - 1; last >= 0 && before[last].To == offset {
		switch t := before[last]; {
		case t.isName(), t.kind == unclosedToken && t.text == "`", t.is(reserved...) && startsName(rune(text[t.From])):
			rest := text[offset:]
			replace = Span{t.From, offset + len(rest) - len(strings.TrimLeftFunc(rest, continuesName))}
			typed, before = strings.Trim(text[t.From:offset], "`"), before[:last]
		case t.kind != signToken:
			return replace, nil
		}
	}
	c := &compiler{Env: env, text: text}
	for _, candidate := range c.candidates(before) {
		if strings.HasPrefix(strings.ToLower(strings.TrimLeft(candidate.Text, "`'")), strings.ToLower(typed)) {
			fitting = append(fitting, candidate)
		}
	}
	return replace, fitting
}

func (c *compiler) candidates(before []token) []Completion {
	last := token{}
	if len(before) > 0 {
		last = before[len(before)-1]
	}
	switch {
	case last.is("."):
		return c.afterDot(c.lastOperand(before[:len(before)-1]))
	case endsOperand(last):
		return keywords("and", "or", "in")
	}
	wanted := c.Want
	if last.is(comparisons...) {
		wanted = c.lastOperand(before[:len(before)-1])
	}
	return slices.Concat(c.words(wanted), c.keyNames(), c.functionNames(), c.valueKeywords())
}

func endsOperand(t token) bool {
	return t.kind != endToken && t.kind != signToken || t.is(")", "]", "true", "false", "none", "never", "self", "it")
}

// lastOperand gives the type of the name, call or field that the tokens end with. Its Go is nil if there is no telling.
func (c *compiler) lastOperand(tokens []token) (t catalogue.KeyType) {
	start := len(tokens)
	for depth := 0; start > 0; start-- {
		previous := tokens[start-1]
		if previous.is(")", "]") {
			depth++
		} else if previous.is("(", "[") {
			depth--
		}
		if depth < 0 || depth == 0 && !endsOperand(previous) && !previous.is("(", "[", ".") {
			break
		}
	}
	if start < len(tokens) {
		part := &compiler{Env: c.Env, text: c.text[tokens[start].From:tokens[len(tokens)-1].To]}
		_ = catch(func() { t = part.compile(parse(part.text)).typ }) // a mistake only means that there is no telling
	}
	return t
}

func (c *compiler) afterDot(whole catalogue.KeyType) (all []Completion) {
	switch {
	case whole.Go == nil:
	case kindOf(whole) == entityKind:
		for _, name := range c.Registry.ComponentNames() {
			all = append(all, Completion{Text: QuoteName(name), Kind: "component", Detail: c.Registry.ComponentType(c.Registry.Component(name)).Name})
		}
	case kindOf(whole) == vectorKind:
		return []Completion{{Text: "x", Kind: "field", Detail: "float"}, {Text: "y", Kind: "field", Detail: "float"}}
	default:
		for _, m := range c.members(whole) {
			all = append(all, Completion{Text: QuoteName(m.name), Kind: "field", Detail: m.typ.Name})
		}
	}
	return all
}

func (c *compiler) words(t catalogue.KeyType) (all []Completion) {
	if t.Go == nil || kindOf(t) != enumKind {
		return nil
	}
	for _, word := range t.Enum.Words {
		if key, _ := c.Key(word); key != nil || QuoteName(word) != word {
			word = QuoteText(word)
		}
		all = append(all, Completion{Text: word, Kind: "word", Detail: t.Name})
	}
	return all
}

func (c *compiler) keyNames() (all []Completion) {
	for name, t := range c.Keys {
		text := QuoteName(name)
		if text == name && c.IsWord(name) {
			text = "`" + name + "`"
		}
		all = append(all, Completion{Text: text, Kind: "key", Detail: t.Name})
	}
	return all
}

func (c *compiler) functionNames() (all []Completion) {
	for _, name := range c.Registry.FunctionNames() {
		f := c.Registry.Function(name)
		parameters, _ := c.Registry.Signature(f)
		all = append(all, Completion{QuoteName(name) + "(", "function", "(" + strings.Join(catalogue.TypeNames(parameters), ", ") + ")", f.Help})
	}
	for _, b := range builtins {
		if c.Registry.Function(b.name) == nil && (b.name != "random" || !c.NoRandom) {
			all = append(all, Completion{b.name + "(", "function", "(" + b.parameters + ")", b.help})
		}
	}
	return all
}

func (c *compiler) valueKeywords() []Completion {
	all := keywords("not", "true", "false", "none", "never", "self")
	if c.It.Go != nil {
		all = append(all, Completion{Text: "it", Kind: "keyword", Detail: c.It.Name})
	}
	return all
}

func keywords(words ...string) (all []Completion) {
	for _, word := range words {
		all = append(all, Completion{Text: word, Kind: "keyword"})
	}
	return all
}
