package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// Longer or deeper scripts are left as text.
const (
	maxTokens = 2000
	maxDepth  = 32
)

var (
	token      = regexp.MustCompile(`'[^']*'|"[^"]*"|0[xX][[:xdigit:]]+|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|@?[\pL_][\pL\pN_]*|&&|\|\||[:=!<>+*/-]=|\S`)
	identifier = regexp.MustCompile(`^@?[\pL_]`)
)

// Condition translates comparisons joined by and, or and not.
func Condition(code string) (*model.Cond, bool) {
	p := newParser(code)
	c := p.or()
	p.accept(";")
	return c, p.done()
}

// Statements translates assignments of constants and keys.
func Statements(code string) ([]*model.Node, bool) {
	p := newParser(code)
	var nodes []*model.Node
	for len(p.tokens) > 0 && !p.failed {
		nodes = append(nodes, p.assignment())
		if !p.accept(";") {
			break
		}
	}
	return nodes, p.done()
}

// Keys lists the names in any script, each once.
func Keys(code string) []string {
	var keys []string
	for _, t := range token.FindAllString(code, maxTokens) {
		if isKey(t) && !slices.Contains(keys, t) {
			keys = append(keys, t)
		}
	}
	return keys
}

func isKey(t string) bool { return identifier.MatchString(t) && t != "true" && t != "false" }

type parser struct {
	tokens []string
	depth  int
	failed bool
}

func newParser(code string) *parser {
	tokens := token.FindAllString(code, maxTokens)
	return &parser{tokens: tokens, failed: len(tokens) == maxTokens}
}

func (p *parser) done() bool { return !p.failed && len(p.tokens) == 0 }

func (p *parser) peek() string {
	if p.failed || len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *parser) next() string {
	t := p.peek()
	if t != "" {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) accept(t string) bool { return p.peek() == t && p.next() == t }

func (p *parser) require(ok bool) { p.failed = p.failed || !ok }

func (p *parser) assignment() *model.Node {
	key, operator, value := p.next(), p.next(), p.value()
	p.require(isKey(key))
	if operator == ":=" || operator == "=" {
		return &model.Node{Op: model.Set, Key: key, Value: value}
	}
	amount, _ := value.Float()
	p.require((operator == "+=" || operator == "-=") && (value.Type == model.IntType || value.Type == model.FloatType))
	if operator == "-=" {
		value = model.Number(-amount)
	}
	return &model.Node{Op: model.Add, Key: key, Value: value}
}

func (p *parser) or() *model.Cond { return model.Or(p.list("||", p.and)...) }

func (p *parser) and() *model.Cond { return model.And(p.list("&&", p.comparison)...) }

func (p *parser) list(separator string, item func() *model.Cond) []*model.Cond {
	items := []*model.Cond{item()}
	for p.accept(separator) {
		items = append(items, item())
	}
	return items
}

// comparison reads a chain such as 1 < x <= 3. A negation binds tighter, so it cannot be an operand.
func (p *parser) comparison() *model.Cond {
	if p.peek() == "!" || p.peek() == "(" && !p.atValue() {
		return p.unary()
	}
	left := p.value()
	if !model.IsRelation(p.peek()) {
		return model.Holds(left)
	}
	var links []*model.Cond
	for model.IsRelation(p.peek()) {
		relation, right := p.next(), p.value()
		links, left = append(links, model.Comparison(left, relation, right)), right
	}
	return model.And(links...)
}

func (p *parser) unary() *model.Cond {
	p.depth++
	defer func() { p.depth-- }()
	p.require(p.depth <= maxDepth)
	switch {
	case p.accept("!"):
		return model.Not(p.unary())
	case p.accept("("):
		c := p.or()
		p.require(p.accept(")"))
		return c
	}
	return model.Holds(p.value())
}

func (p *parser) atValue() bool {
	ahead := *p
	ahead.value()
	return !ahead.failed
}

func (p *parser) value() model.Value {
	brackets := 0
	for p.accept("(") {
		brackets++
	}
	v := p.atom()
	for range brackets {
		p.require(p.accept(")"))
	}
	return v
}

func (p *parser) atom() model.Value {
	t := p.next()
	if t == "-" {
		t += p.next()
	}
	switch {
	case isKey(t):
		return model.Key(t)
	case len(t) > 1 && (t[0] == '\'' || t[0] == '"'):
		return model.Text(t[1 : len(t)-1])
	case strings.HasPrefix(strings.ToLower(strings.TrimPrefix(t, "-")), "0x"):
		n, err := strconv.ParseInt(t, 0, 64)
		p.require(err == nil)
		return model.Guess(strconv.FormatInt(n, 10))
	}
	v := model.Guess(t)
	p.require(v.Type != model.StringType)
	return v
}
