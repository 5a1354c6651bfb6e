package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// Larger scripts are left as text.
const (
	maxTokens = 2000
	maxDepth  = 16
	maxCopies = 2 // of formulas in the middle of a chain of comparisons
)

var (
	token      = regexp.MustCompile(`'[^']*'|"[^"]*"|0[xX][[:xdigit:]]+|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|@?[\pL_][\pL\pN_]*|&&|\|\||\.\.|[:=!<>+*/-]=|\S`)
	identifier = regexp.MustCompile(`^@?[\pL_]`)

	// levels has the binary operators, the loosest first.
	levels      = [][]string{{"||"}, {"&&"}, {"==", "!=", "<", "<=", ">", ">="}, {"|", "^"}, {"&"}, {"+", "-", ".."}, {"*", "/"}}
	assignments = []string{":=", "=", "+=", "-=", "*=", "/="}
)

// Parser reads one script.
type Parser struct {
	// OrBeforeAnd says that the script has an && after an ||, with no brackets, which older versions group otherwise.
	OrBeforeAnd bool

	tokens        []string
	depth, copies int
	failed        bool
}

// NewParser starts on a script.
func NewParser(code string) *Parser {
	tokens := token.FindAllString(code, maxTokens)
	return &Parser{tokens: tokens, failed: len(tokens) == maxTokens}
}

// Formula reads a script that is one value, and assigns nothing.
func (p *Parser) Formula() (model.Value, bool) {
	v := p.choice()
	p.skipSemicolons()
	return v, !p.failed && len(p.tokens) == 0
}

// Assignments reads a script that does nothing else.
func (p *Parser) Assignments() ([]*model.Node, bool) {
	var nodes []*model.Node
	for p.peek() != "" {
		key, operator, value := p.next(), p.next(), p.choice()
		p.require(isKey(key) && slices.Contains(assignments, operator))
		if arithmetic := strings.Trim(operator, ":="); arithmetic != "" {
			value = model.Apply(arithmetic, model.Key(key), value)
		}
		nodes = append(nodes, &model.Node{Op: model.Set, Key: key, Value: value})
		p.skipSemicolons()
	}
	return nodes, !p.failed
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

// Rename replaces names in any script, and leaves its texts alone.
func Rename(code string, names map[string]string) string {
	return token.ReplaceAllStringFunc(code, func(t string) string {
		if name, ok := names[t]; ok {
			return name
		}
		return t
	})
}

func isKey(t string) bool { return identifier.MatchString(t) && t != "true" && t != "false" }

func (p *Parser) peek() string {
	if p.failed || len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *Parser) next() string {
	t := p.peek()
	if t != "" {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *Parser) require(ok bool) { p.failed = p.failed || !ok }

func (p *Parser) skipSemicolons() {
	for p.peek() == ";" {
		p.next()
	}
}

func (p *Parser) nested(read func() model.Value) model.Value {
	p.depth++
	p.require(p.depth <= maxDepth)
	v := read()
	p.depth--
	return v
}

func (p *Parser) choice() model.Value {
	test, _ := p.binary(0)
	if p.peek() != "?" {
		return test
	}
	p.next()
	then := p.nested(p.choice)
	p.require(p.next() == ":")
	return model.Apply("?", test, then, p.nested(p.choice))
}

// binary also reports whether it has read an operator of its own level.
func (p *Parser) binary(level int) (v model.Value, joined bool) {
	if level == len(levels) {
		return p.operand(), false
	}
	v, _ = p.binary(level + 1)
	for last := v; slices.Contains(levels[level], p.peek()); joined = true {
		operator := p.next()
		right, rightIsJoined := p.binary(level + 1)
		p.OrBeforeAnd = p.OrBeforeAnd || operator == "||" && rightIsJoined
		if joined && model.IsRelation(operator) {
			v = model.Apply("&&", v, model.Apply(operator, p.again(last), right))
		} else {
			v = model.Apply(operator, v, right)
		}
		last = right
	}
	return v, joined
}

// again uses a value a second time, as 1 < x < 3 does. Chains within chains would double at each level.
func (p *Parser) again(v model.Value) model.Value {
	if v.Formula != nil {
		p.copies++
	}
	p.require(p.copies <= maxCopies)
	return v
}

func (p *Parser) operand() model.Value {
	switch t := p.next(); {
	case t == "(":
		v := p.nested(p.choice)
		p.require(p.next() == ")")
		return v
	case t == "-" || t == "!" || t == "~":
		v := p.nested(p.operand)
		if negative := model.Guess(t + v.Text); v.Type != model.StringType && negative.Type != model.StringType {
			return negative
		}
		return model.Apply(t, v)
	case isKey(t):
		return model.Key(t)
	case len(t) > 1 && (t[0] == '\'' || t[0] == '"'):
		return model.Text(t[1 : len(t)-1])
	case model.Guess(t).Type != model.StringType:
		return model.Guess(t)
	default:
		// Leading zeros do not make a number octal.
		digits, base := t, 10
		if hex, isHex := strings.CutPrefix(strings.ToLower(t), "0x"); isHex {
			digits, base = hex, 16
		}
		n, err := strconv.ParseInt(digits, base, 64)
		p.require(err == nil)
		return model.Guess(strconv.FormatInt(n, 10))
	}
}
