package native

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// evidence is what the uses of a key say about its type. The source's keys have none.
type evidence uint16

const (
	holdsText evidence = 1 << iota
	holdsTime
	holdsFraction
	holdsCount
	holdsNumber
	holdsTruth
	holdsNumeral // text that spells a number or a truth, which the source converts where one is wanted
	holdsSum     // of numbers or of texts
	passedAsText
	inScript
	inUntypedPort

	numeric = holdsTime | holdsFraction | holdsCount | holdsNumber
)

// set is a set of keys. Its leader has the evidence of all.
type set struct {
	leader   *set
	evidence evidence
}

func (s *set) lead() *set {
	for s.leader != nil {
		if s.leader.leader != nil {
			s.leader = s.leader.leader
		}
		s = s.leader
	}
	return s
}

func (s *set) has(e evidence) bool { return s.lead().evidence&e != 0 }

func (s *set) join(other *set) {
	if a, b := s.lead(), other.lead(); a != b {
		a.leader, b.evidence = b, a.evidence|b.evidence
	}
}

// key is a key of one tree, or stands for a part of a formula while types are worked out.
type key struct {
	source, name string
	help         string
	initial      model.Value
	// exact has the keys that must have one type; family also those that they are compared or reckoned with.
	exact, family set
	// items makes the key a list of its type.
	items list
}

func (k *key) learn(e evidence) {
	k.exact.lead().evidence |= e
	k.family.lead().evidence |= e
}

func (k *key) unite(other *key) {
	k.exact.join(&other.exact)
	k.family.join(&other.family)
}

var evidenceOfPort = map[model.Type]evidence{
	model.BoolType: holdsTruth, model.IntType: holdsCount, model.FloatType: holdsFraction, model.StringType: passedAsText, "": inUntypedPort,
}

// evidenceOf a whole number alone makes a float: nothing says that the game will not write a fraction.
func evidenceOf(constant model.Value) evidence {
	if constant.Type == model.StringType && model.Guess(constant.Text).Type != model.StringType {
		return holdsNumeral
	}
	return map[model.Type]evidence{
		model.BoolType: holdsTruth, model.IntType: holdsNumber, model.FloatType: holdsFraction, model.StringType: holdsText,
	}[constant.Type]
}

func (k *key) typ() model.Type {
	switch exact, family := &k.exact, &k.family; {
	case exact.has(holdsText), family.has(holdsText) && !exact.has(numeric|holdsTruth):
		return model.StringType
	case exact.has(holdsTime):
		return model.DurationType
	case exact.has(holdsCount) && !exact.has(holdsFraction):
		return model.IntType
	case family.has(numeric), family.has(holdsTruth) && exact.has(holdsSum):
		return model.FloatType
	case family.has(holdsTruth):
		return model.BoolType
	case family.has(inScript) && !family.has(holdsNumeral|passedAsText):
		return model.FloatType
	}
	return model.StringType
}

// constant spells v as a value of type t. Numbers are milliseconds where t is a duration.
func constant(v model.Value, t model.Type) scalar {
	f, _ := model.Guess(v.Text).Float()
	switch {
	case t == model.StringType:
		return textValue(v.Text)
	case t == model.BoolType:
		return plain(strconv.FormatBool(f != 0))
	case t == model.DurationType:
		const longest = 9e12
		return plain(time.Duration(math.Round(min(max(f, -longest), longest) * 1e6)).String())
	case v.Type == model.IntType:
		// Exact, where a float would round.
		n, _ := strconv.ParseInt(strings.TrimSpace(v.Text), 10, 64)
		return plain(strconv.FormatInt(n, 10))
	case t == model.IntType:
		return plain(strconv.FormatInt(int64(math.Round(min(max(f, -1e18), 1e18))), 10))
	}
	return plain(strconv.FormatFloat(f, 'g', -1, 64))
}
