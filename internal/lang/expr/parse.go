package expr

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/lang/document"
)

type form uint8

const (
	atomForm   form = iota // a literal or a name
	groupForm              // (a)
	prefixForm             // not a, -a
	infixForm              // a + b
	fieldForm              // a.b
	indexForm              // a[b]
	callForm               // f(a, b)
	listForm               // [a, b]
)

// node is a part of a parsed expression.
type node struct {
	Span
	form  form
	token token // the atom, the operator, or the name of the field or function
	parts []*node
}

var comparisons = []string{"<", "<=", "==", "!=", ">=", ">", "in"}

type parser struct {
	text   string
	tokens []token // those still to be read
	depth  int
}

func parse(text string) *node {
	if len(text) > MaxLength {
		fail(Span{0, len(text)}, "work out parts of it in keys", "the expression is too long: the limit is %d bytes", MaxLength)
	}
	p := &parser{text: text, tokens: tokenize(text)}
	if p.peek().kind == endToken {
		fail(Span{}, "write one such as Health < 30", "the expression is empty")
	}
	n := p.or()
	if p.peek().kind != endToken {
		p.unexpected("an operator")
	}
	return n
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) take() token {
	t := p.peek()
	p.tokens = p.tokens[1:]
	return t
}

func (p *parser) nested(at token, inner func() *node) *node {
	p.depth++
	if p.depth > MaxDepth {
		fail(at.Span, "work out parts of it in keys", "the expression is nested too deeply: the depth limit is %d", MaxDepth)
	}
	n := inner()
	p.depth--
	return n
}

func infix(left *node, operator token, right *node) *node {
	return &node{Span{left.From, right.To}, infixForm, operator, []*node{left, right}}
}

// chain reads operands with operators of one level between them, from left to right.
func (p *parser) chain(operand func() *node, operators ...string) *node {
	left := operand()
	for p.peek().is(operators...) {
		left = infix(left, p.take(), operand())
	}
	return left
}

// prefixed reads an operand with any number of one operator before it.
func (p *parser) prefixed(operand func() *node, operator string) *node {
	if !p.peek().is(operator) {
		return operand()
	}
	t := p.take()
	inner := p.nested(t, func() *node { return p.prefixed(operand, operator) })
	return &node{Span{t.From, inner.To}, prefixForm, t, []*node{inner}}
}

func (p *parser) or() *node      { return p.chain(p.and, "or") }
func (p *parser) and() *node     { return p.chain(p.not, "and") }
func (p *parser) not() *node     { return p.prefixed(p.comparison, "not") }
func (p *parser) sum() *node     { return p.chain(p.product, "+", "-") }
func (p *parser) product() *node { return p.chain(p.signed, "*", "/", "%") }
func (p *parser) signed() *node  { return p.prefixed(p.selection, "-") }

func (p *parser) comparison() *node {
	left := p.sum()
	if !p.peek().is(comparisons...) {
		return left
	}
	n := infix(left, p.take(), p.sum())
	if p.peek().is(comparisons...) {
		second := p.take()
		middle, last := n.parts[1], p.sum()
		fail(second.Span, fmt.Sprintf("write %s and %s", excerpt(p.text, n.Span), excerpt(p.text, Span{middle.From, last.To})), "comparisons do not chain")
	}
	return n
}

func (p *parser) selection() *node {
	n := p.primary()
	for p.peek().is(".", "[") {
		sign := p.take()
		if sign.is("[") {
			index := p.nested(sign, p.or)
			n = &node{Span{n.From, p.close(sign, "]")}, indexForm, sign, []*node{n, index}}
			continue
		}
		if next := p.peek(); !next.isName() && !next.is(reserved...) {
			p.unexpected("a field's name")
		}
		name := p.take()
		n = &node{Span{n.From, name.To}, fieldForm, name, []*node{n}}
	}
	return n
}

func (p *parser) primary() *node {
	t := p.peek()
	isAtom := t.isName() || t.kind == numberToken || t.kind == textToken || t.is("true", "false", "none", "never", "self", "it")
	if !isAtom && !t.is("(", "[") {
		p.unexpected("a value")
	}
	p.take()
	switch {
	case t.is("("):
		inner := p.nested(t, p.or)
		return &node{Span{t.From, p.close(t, ")")}, groupForm, t, []*node{inner}}
	case t.is("["):
		items, end := p.items(t, "]")
		return &node{Span{t.From, end}, listForm, t, items}
	case t.isName() && p.peek().is("("):
		arguments, end := p.items(p.take(), ")")
		return &node{Span{t.From, end}, callForm, t, arguments}
	}
	return &node{Span: t.Span, token: t}
}

// items reads what stands between commas, up to a closing bracket.
func (p *parser) items(opening token, closing string) (items []*node, end int) {
	if p.peek().kind != endToken && !p.peek().is(closing) {
		items = append(items, p.nested(opening, p.or))
		for p.peek().is(",") {
			p.take()
			items = append(items, p.nested(opening, p.or))
		}
	}
	return items, p.close(opening, closing)
}

func (p *parser) close(opening token, closing string) (end int) {
	if p.peek().kind == endToken {
		panic(&Error{opening.Span, "this " + opening.text + " is never closed", "add the " + closing, true})
	}
	if !p.peek().is(closing) {
		p.unexpected("an operator or " + closing)
	}
	return p.take().To
}

// slips give the remedies for what people bring from other languages and from word processors.
var slips = map[string]string{
	"=": "to compare, write ==; to write a key, use SetKey", "&": "write and", "|": "write or",
	"?": "write if(condition, a, b)", ":": "write if(condition, a, b)", "^": "multiply, or use sqrt",
	"$": "inside an expression, write a key's name with no $", "not": "put it in brackets, as in A == (not B), or first, as in not A in List",
	"≤": "write <=", "≥": "write >=", "≠": "write !=", "−": "write -", "–": "write -", "×": "write *", "÷": "write /",
	"‘": "use plain quotes", "’": "use plain quotes", "“": "use plain quotes", "”": "use plain quotes",
	",": "write decimals with a point", ")": "remove it, or add what is missing before it",
}

func (p *parser) unexpected(wanted string) {
	t := p.peek()
	remedy := slips[t.text]
	switch lower := strings.ToLower(t.text); {
	case t.kind == endToken:
		fail(t.Span, "finish it", "the expression ends where %s should come", wanted)
	case t.kind == unclosedToken:
		panic(&Error{t.Span, "this " + t.text + " is never closed", "add the closing " + t.text, true})
	case t.kind == nameToken && slices.Contains(reserved, lower):
		remedy = "write " + lower
	case t.kind == nameToken && isUnit(t.text):
		remedy = "write a duration with no space, as in 2s"
	case t.kind == nameToken:
		remedy = "add the operator; a name with spaces goes in backquotes"
	case remedy == "":
		remedy = "add what is missing, or remove it"
	}
	fail(t.Span, remedy, "expected %s, not %s", wanted, document.Quote(p.text[t.From:t.To]))
}

func isUnit(word string) bool {
	return slices.Contains([]string{"ms", "s", "sec", "seconds", "m", "min", "minutes", "h"}, word)
}

// excerpt gives a part of a text on one line.
func excerpt(text string, at Span) string {
	lines := strings.Split(text[at.From:at.To], "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.TrimSpace(strings.Join(lines, " "))
}
