package native

import (
	"math"
	"slices"

	"github.com/kinome/kinome/internal/lang/expr"
	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// level says how tightly an operator of Kinome's expressions binds.
type level uint8

const (
	orLevel level = iota + 1
	andLevel
	notLevel
	relationLevel
	sumLevel
	productLevel
	atomLevel
)

var (
	levels    = map[string]level{"or": orLevel, "and": andLevel, "+": sumLevel, "-": sumLevel, "*": productLevel, "/": productLevel}
	words     = map[string]string{"||": "or", "&&": "and"}
	opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
)

// term is a value of the source as an expression.
type term struct {
	text  string
	level level
	typ   model.Type
	// constant is set if the term is one.
	constant model.Value
}

func atom(text string, typ model.Type) term { return term{text: text, level: atomLevel, typ: typ} }

func literal(v model.Value, typ model.Type) term {
	x := atom(constant(v, typ).value, typ)
	if x.constant = v; typ == model.StringType {
		x.text = expr.QuoteText(v.Text)
	}
	return x
}

// at gives the text for a place that binds so tightly.
func (x term) at(l level) string {
	if x.level < l {
		return "(" + x.text + ")"
	}
	return x.text
}

func binary(left term, operator string, right term, typ model.Type) term {
	l, isAssociative := levels[operator]
	if !isAssociative {
		return term{text: left.at(sumLevel) + " " + operator + " " + right.at(sumLevel), level: relationLevel, typ: typ}
	}
	return term{text: left.at(l) + " " + operator + " " + right.at(l+1), level: l, typ: typ}
}

// speller writes one expression.
type speller struct {
	*translator
	notes  []string // they hold only if the expression is used
	failed bool
}

// expression spells v as a value of the type, and reports whether Kinome can work it out.
// With isTest, a lone key of any type will do.
func (t *translator) expression(o model.Origin, v model.Value, typ model.Type, isTest bool) (string, bool) {
	s := &speller{translator: t}
	x := s.term(v)
	if !isTest || v.Key == "" {
		x = s.convert(x, typ)
	}
	if s.failed || len(x.text) > expr.MaxLength {
		return "", false
	}
	for _, note := range s.notes {
		t.NoteAll(o, note)
	}
	return x.text, true
}

func (s *speller) term(v model.Value) term {
	switch {
	case v.Key != "":
		k := s.key(s.tree, v.Key)
		return atom(expr.QuoteName(k.name), k.typ())
	case v.Formula == nil:
		// The source reckons in floats, which do not stop at an int's limits.
		if f, _ := v.Float(); v.Type == model.IntType && math.Abs(f) > 1<<53 {
			v.Type = model.FloatType
		}
		return literal(v, v.Type)
	}
	operator, of := v.Formula.Operator, v.Formula.Of
	switch {
	case operator == "!":
		return s.negation(of[0])
	case words[operator] != "":
		return binary(s.test(of[0]), words[operator], s.test(of[1]), model.BoolType)
	case model.IsRelation(operator):
		return s.comparison(of[0], operator, of[1])
	case operator == "?":
		return s.choice(s.test(of[0]), s.term(of[1]), s.term(of[2]))
	case operator == "..":
		return binary(s.convert(s.term(of[0]), model.StringType), "+", s.convert(s.term(of[1]), model.StringType), model.StringType)
	case operator == "-" && len(of) == 1:
		x := s.number(s.term(of[0]))
		return term{text: "-" + x.at(atomLevel), level: productLevel, typ: x.typ}
	case levels[operator] != 0:
		return s.arithmetic(of[0], operator, of[1])
	}
	// Expressions have no operators on bits.
	s.failed = true
	return term{}
}

func (s *speller) test(v model.Value) term {
	if v.Key != "" {
		return s.term(v)
	}
	return s.convert(s.term(v), model.BoolType)
}

func (s *speller) negation(v model.Value) term {
	switch f := v.Formula; {
	case f != nil && f.Operator == "!":
		return s.convert(s.term(f.Of[0]), model.BoolType)
	case f != nil && model.IsRelation(f.Operator):
		return s.comparison(f.Of[0], opposites[f.Operator], f.Of[1])
	}
	return term{text: "not " + s.test(v).at(notLevel), level: notLevel, typ: model.BoolType}
}

func (s *speller) choice(test, a, b term) term {
	if a.typ != b.typ {
		a, b = s.number(a), s.number(b)
	}
	return atom("if("+test.text+", "+a.text+", "+b.text+")", widen(a.typ, b.typ))
}

func (s *speller) arithmetic(left model.Value, operator string, right model.Value) term {
	a, b := s.term(left), s.term(right)
	if operator == "+" && a.typ == model.StringType && b.typ == model.StringType {
		return binary(a, operator, b, model.StringType)
	}
	s.noteNumerals(left, right)
	a, b = s.number(a), s.number(b)
	if operator != "/" {
		return binary(a, operator, b, widen(a.typ, b.typ))
	}
	if divisor, _ := right.Float(); divisor == 0 {
		s.notes = append(s.notes, "a division by zero gives 0 here, not infinity")
	}
	return binary(a, operator, b, model.FloatType)
}

func (s *speller) comparison(left model.Value, relation string, right model.Value) term {
	a, b := s.term(left), s.term(right)
	isEquality := relation == "==" || relation == "!="
	isVariableText := func(x term) bool { return x.typ == model.StringType && x.constant.Type == "" }
	switch {
	case a.typ == b.typ && (a.typ == model.StringType || a.typ == model.BoolType && isEquality):
		return binary(a, relation, b, model.BoolType)
	case isEquality && (isVariableText(a) && right.IsConstant() || isVariableText(b) && left.IsConstant()):
		s.notes = append(s.notes, "it compares a key that holds text with a number, which is done as text here: 1 is not 1.0")
		return binary(s.convert(a, model.StringType), relation, s.convert(b, model.StringType), model.BoolType)
	}
	s.noteNumerals(left, right)
	a, b = s.number(a), s.number(b)
	if !isEquality || widen(a.typ, b.typ) == model.IntType || !s.needsTolerance(model.Apply(relation, left, right)) {
		return binary(a, relation, b, model.BoolType)
	}
	gap := atom("abs("+binary(a, "-", b, model.FloatType).text+")", model.FloatType)
	return binary(gap, map[string]string{"==": "<=", "!=": ">"}[relation], literal(model.Number(model.Epsilon), model.FloatType), model.BoolType)
}

// needsTolerance reports whether a comparison is seen to meet fractions. The importer's own keys are compared exactly.
func (s *speller) needsTolerance(v model.Value) bool {
	if slices.ContainsFunc(v.Keys(), isOwn) {
		return false
	}
	var seen evidence
	v.Walk(func(part model.Value) {
		if part.Key != "" {
			seen |= s.key(s.tree, part.Key).family.lead().evidence
		} else if part.Type == model.FloatType || part.Formula != nil && part.Formula.Operator == "/" {
			seen |= holdsFraction
		}
	})
	if seen&(holdsFraction|inUntypedPort) == inUntypedPort {
		s.notes = append(s.notes, "it compares numbers that seem to be whole, and so exactly; the source takes any within 1.2e-7 as equal")
	}
	return seen&holdsFraction != 0
}

func (s *speller) noteNumerals(left, right model.Value) {
	isText := func(v model.Value) bool {
		return v.Type == model.StringType || v.Key != "" && s.key(s.tree, v.Key).exact.has(holdsNumeral)
	}
	if isText(left) && isText(right) {
		s.notes = append(s.notes, "it takes two values as numbers that may be text in the source, where '10' < '9' and '1' + '2' is '12'")
	}
}

// number gives an int or a float. Times are milliseconds.
func (s *speller) number(x term) term {
	switch spelt := model.Guess(x.constant.Text); {
	case x.typ == model.IntType || x.typ == model.FloatType:
	case spelt.Type == model.BoolType:
		return literal(spelt, model.IntType)
	case spelt.Type != model.StringType:
		return literal(spelt, spelt.Type)
	case x.typ == model.BoolType:
		return atom("if("+x.text+", 1, 0)", model.IntType)
	case x.typ == model.DurationType:
		return binary(x, "/", atom("1ms", x.typ), model.FloatType)
	default:
		s.failed = true
	}
	return x
}

func (s *speller) convert(x term, typ model.Type) term {
	switch {
	case x.typ == typ:
		return x
	case typ == model.StringType:
		if x.constant.Type != model.IntType {
			s.notes = append(s.notes, "it turns a number into text, which the source may spell otherwise: 2.500000 for 2.5, and 1.000000 for true")
		}
		if x.constant.Type != "" {
			return literal(x.constant, typ)
		}
		return binary(atom("''", typ), "+", x, typ)
	case typ == model.BoolType && x.typ == model.StringType:
		return binary(x, "!=", atom("''", x.typ), typ)
	}
	x = s.number(x)
	switch {
	case typ == model.BoolType:
		return binary(x, "!=", atom("0", x.typ), typ)
	case typ == model.DurationType:
		return binary(x, "*", atom("1ms", typ), typ)
	case typ == model.IntType && x.typ != typ:
		// The source throws unless the number is whole.
		return atom("round("+x.text+")", typ)
	}
	return x
}
