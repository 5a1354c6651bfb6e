package native

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// evidence is what the uses of a key say about its type. The source's keys have none.
type evidence uint8

const (
	holdsText evidence = 1 << iota
	holdsTime
	holdsFraction
	holdsCount
	holdsNumber
	holdsTruth
	passedAsText
	inScript
)

// key is a key of one tree. Keys that must have one type form a set, whose leader has the evidence.
type key struct {
	source, name string
	help         string
	initial      model.Value
	leader       *key
	evidence     evidence
}

func (k *key) lead() *key {
	for k.leader != nil {
		if k.leader.leader != nil {
			k.leader = k.leader.leader
		}
		k = k.leader
	}
	return k
}

func (k *key) learn(e evidence) { k.lead().evidence |= e }

func (k *key) unite(other *key) {
	if a, b := k.lead(), other.lead(); a != b {
		a.leader, b.evidence = b, a.evidence|b.evidence
	}
}

// A whole number alone makes a float: nothing says that the game will not write a fraction.
var (
	evidenceOfConstant = map[model.Type]evidence{
		model.BoolType: holdsTruth, model.IntType: holdsNumber, model.FloatType: holdsFraction, model.StringType: holdsText,
	}
	evidenceOfPort = map[model.Type]evidence{
		model.BoolType: holdsTruth, model.IntType: holdsCount, model.FloatType: holdsFraction, model.StringType: passedAsText,
	}
	// In the order of the bits of evidence: the first that is set decides.
	typeByEvidence = []model.Type{
		model.StringType, model.DurationType, model.FloatType, model.IntType, model.FloatType, model.BoolType, model.StringType, model.FloatType,
	}
)

func (k *key) typ() model.Type {
	for bit, t := range typeByEvidence {
		if k.lead().evidence&(1<<bit) != 0 {
			return t
		}
	}
	return model.StringType
}

// constant spells v as a value of type t. Numbers are milliseconds where t is a duration.
func constant(v model.Value, t model.Type) scalar {
	f, _ := v.Float()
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
	}
	return plain(strconv.FormatFloat(f, 'g', -1, 64))
}
