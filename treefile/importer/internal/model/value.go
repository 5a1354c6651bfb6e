package model

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Type is the type of a key or a constant. Its values are the names in tree files; the zero Type is unknown.
type Type string

// The types.
const (
	BoolType     Type = "bool"
	IntType      Type = "int"
	FloatType    Type = "float"
	StringType   Type = "string"
	DurationType Type = "duration"
)

// Value is a key, a formula, or else a constant. The zero Value is absent.
type Value struct {
	// Key is a key of the tree. A leading RootMark means the top tree's, a leading OwnMark one that the importer made up.
	Key     string
	Text    string
	Type    Type // of a constant
	Formula *Formula
}

// Formula is an operator of BehaviorTree.CPP's scripts with its operands. "?" has three.
type Formula struct {
	Operator string
	Of       []Value
}

// Epsilon is how far apart two numbers may be that scripts take as equal: that of a 32-bit float.
const Epsilon = 1.1920929e-7

// Apply makes a formula.
func Apply(operator string, of ...Value) Value { return Value{Formula: &Formula{operator, of}} }

// IsConstant reports whether v is neither a key nor a formula.
func (v Value) IsConstant() bool { return v.Key == "" && v.Formula == nil }

// Walk visits v and all its operands.
func (v Value) Walk(visit func(Value)) {
	visit(v)
	if v.Formula != nil {
		for _, operand := range v.Formula.Of {
			operand.Walk(visit)
		}
	}
}

// Keys lists the keys in v, each once.
func (v Value) Keys() (keys []string) {
	v.Walk(func(part Value) {
		if part.Key != "" && !slices.Contains(keys, part.Key) {
			keys = append(keys, part.Key)
		}
	})
	return keys
}

// Map replaces the keys in v.
func (v Value) Map(replace func(key string) Value) Value {
	switch {
	case v.Key != "":
		return replace(v.Key)
	case v.Formula == nil:
		return v
	}
	var of []Value
	for _, operand := range v.Formula.Of {
		of = append(of, operand.Map(replace))
	}
	return Apply(v.Formula.Operator, of...)
}

// Marks on the names of keys.
const (
	RootMark = "@"
	OwnMark  = "\x00"
)

// Key refers to a key.
func Key(name string) Value { return Value{Key: name} }

// Text is a constant that is known to be text.
func Text(s string) Value { return Value{Text: s, Type: StringType} }

// Bool is a truth value.
func Bool(b bool) Value { return Value{Text: strconv.FormatBool(b), Type: BoolType} }

// Int is a whole number.
func Int(n int) Value { return Value{Text: strconv.Itoa(n), Type: IntType} }

// Number is any number.
func Number(f float64) Value { return Guess(strconv.FormatFloat(f, 'f', -1, 64)) }

var decimal = regexp.MustCompile(`^[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][-+]?\d+)?$`)

// Guess gives untyped text the type that it looks like.
func Guess(s string) Value {
	v, word := Text(s), strings.TrimSpace(s)
	switch word {
	case "true", "True", "TRUE", "false", "False", "FALSE":
		v.Type = BoolType
	}
	if decimal.MatchString(word) {
		if _, err := strconv.ParseInt(word, 10, 64); err == nil {
			v.Type = IntType
		} else if _, err := strconv.ParseFloat(word, 64); err == nil {
			v.Type = FloatType
		}
	}
	return v
}

// Float gives the number that a constant spells; true is 1.
func (v Value) Float() (float64, bool) {
	word := strings.TrimSpace(v.Text)
	if v.Type == BoolType {
		if strings.EqualFold(word, "true") {
			return 1, true
		}
		return 0, true
	}
	f, err := strconv.ParseFloat(word, 64)
	return f, err == nil && v.Key == "" && !math.IsNaN(f) && !math.IsInf(f, 0)
}

// IsZero reports whether v is the constant 0.
func (v Value) IsZero() bool {
	f, ok := v.Float()
	return ok && f == 0
}

// String spells v as a script would.
func (v Value) String() string {
	switch {
	case v.Key != "":
		return v.Key
	case v.Type == StringType:
		return "'" + v.Text + "'"
	case v.Formula == nil:
		return v.Text
	}
	var of []string
	for _, operand := range v.Formula.Of {
		if operand.Formula == nil {
			of = append(of, operand.String())
		} else {
			of = append(of, "("+operand.String()+")")
		}
	}
	switch len(of) {
	case 1:
		return v.Formula.Operator + of[0]
	case 3:
		return of[0] + " ? " + of[1] + " : " + of[2]
	}
	return of[0] + " " + v.Formula.Operator + " " + of[1]
}
