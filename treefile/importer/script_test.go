package importer_test

import (
	"fmt"
	"html"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func scriptThen(code, condition string) string {
	return fmt.Sprintf(`<Script code="%s"/><ScriptCondition code="%s"/>`, html.EscapeString(code), html.EscapeString(condition))
}

func TestScriptsMeanTheSame(t *testing.T) {
	var behaviours []behaviour
	for _, c := range []struct{ code, holds, note string }{
		{"a := 3; b := a * 2 - -1; b *= 2; b /= 4", "b == 3.5", ""},
		{"a := 010 b := 0x10;;", "a + b == 26", ""},
		{"a := 0.7; a += 0.1", "a == 0.8 && !(a != 0.8) && a < 0.8", ""},
		{"a := -9223372036854775808; b := 9223372036854775807 * 2", "a == -9223372036854775808 && b > 1e19", ""},
		{"a := 1e21; b := 1e-9", "a > 1e20 && b == 0", ""},
		{"a := 'x'; b := a + 'y'; c := b + b; c += a", "c == 'xyxyx'", ""},
		{`a := 'x\n'; b := a .. 2`, `b == 'x\n2'`, ""},
		{"a := '1'; b := a + '2'", "b == '12'", ""},
		{"a := '10'", "a < '9'", ""},
		{"a := 10", "a > '9' && a == '10.0'", ""},
		{"a := true; b := a + a", "b == 2 && a == 'true'", ""},
		{"a := true; a := 5; b := a > 2", "a == 5 && b && b > 0", ""},
		{"a := 2; b := a > 1 ? 'many' : a ? 'one' : 'none'", "b == 'many'", ""},
		{"self := 1; and := 2; min := 3; it := 4; never := 5", "self + and + min + it == 2 * never", ""},
		{"a := true; b := false", "(a || b) && !b && (b && b || a)", ""},
		{"a := true; b := false", "a || b && b", "up to 4.8"},
		{"a := 1; b := 0", "a / b == 0", "division by zero"},
		{"a := 2.5; b := 'x' .. a", "b == 'x2.5'", "turns a number into text"},
		{"a := '10'; b := a > 1", "a > '9'", "may be text in the source"},
		{"a := 'x'; a := 1", "a == 1", "both text and numbers"},
	} {
		behaviours = append(behaviours, behaviour{name: c.code + " then " + c.holds, tree: scriptThen(c.code, c.holds), trace: "1ok", note: c.note})
	}
	checkXML(t, v4, append(behaviours,
		behaviour{name: "a time is reckoned with", tree: scriptThen("n := 2; t := n * 100; t += 50", "t > 249.5") + `<Sleep msec="{t}"/>`, trace: "4ok", note: "is a duration"},
		behaviour{name: "a count is also a time", tree: scriptThen("n := 2", "n") + `<Repeat num_cycles="{n}"><Sleep msec="{n}"/></Repeat>`, trace: "3ok", note: "is a duration"},
		behaviour{name: "a number from the game is compared exactly", tree: `<A out="{v}"/><ScriptCondition code="v == 0"/>`, trace: "1A 1A+ 1ok", note: "and so exactly"},
		behaviour{name: "a Switch has the tolerance too", tree: scriptThen("a := 0.7; a += 0.1", "a") + `<Switch2 variable="{a}" case_1="0.8" case_2="1"><A/><B/><C/></Switch2>`, trace: "1A 1A+ 1ok"},
	))
}

func TestKeysGetTheTypesOfTheirFormulas(t *testing.T) {
	yaml := string(importText(t, xmlFile(v4, scriptThen("b := a + a; a := 'x'; c := b == a; d := e + 1", "c")+`<Say words="{b}"/>`), false).YAML)
	for _, want := range []string{"a: string", "b: string", "c: bool", "d: float", "words: string"} {
		assert.Contains(t, yaml, want)
	}
}

func TestTextThatNamesAKeyIsQuoted(t *testing.T) {
	yaml := string(importText(t, xmlFile(v4, `<Script code="goal := 'home'; home := 'hut'"/><Go to="home"/>`), false).YAML)
	assert.Contains(t, yaml, `value: "home"`)
	assert.Contains(t, yaml, `to: "home"`)
}

func TestAScriptThatStaysTextFollowsARenamedKey(t *testing.T) {
	const other = ` | <BehaviorTree ID="Other"><Sequence><Script code="v := 6; v := v &amp; 3"/><Script code="w := v := 'v'"/></Sequence></BehaviorTree>`
	yaml := string(importText(t, xmlFile(v4, scriptThen("v := 'word'", "1")+other), false).YAML)
	assert.Contains(t, yaml, `code: "v_2 := (v_2 & 3)", keys: [$v_2]`)
	assert.Contains(t, yaml, `code: "w := v_2 := 'v'", keys: [$w, $v_2]`)
}

func TestAGamesNamesKeepTheirMeaning(t *testing.T) {
	checkXML(t, v4, []behaviour{
		{name: "types that the importer writes", tree: `<If _skipIf="x"/><ForEach/><RunLimit/>`, stubs: "RunLimit: " + fail,
			trace: "1If 1If+ 1ForEach 1ForEach+ 1RunLimit 1RunLimit- 1no", note: `declared as "CustomIf"`},
		{name: "other types", tree: `<Resume><Push list="3"/></Resume><Pop/><Sight/>`, trace: "1Push 1Push+ 1Pop 1Pop+ 1Sight 1Sight+ 1ok"},
		{name: "properties", tree: `<Every interval="soon" disabled="true"><A disabled="true" fresh="1" text="$(1 +"/></Every>`, trace: "1A 1A+ 1ok"},
	})
}

// randomFormula gives a script of numbers and truths, with the value that the source gives it.
func randomFormula(r *rand.Rand, depth int) (string, float64) {
	number := map[bool]float64{true: 1}
	if depth == 0 {
		leaves := map[string]float64{"a": 3, "b": 0.1, "t": 1, "f": 0, "2": 2, "-1": -1, "0.3": 0.3, "true": 1, "0": 0}
		leaf := pick(r, "a", "b", "t", "f", "2", "-1", "0.3", "true", "0")
		return leaf, leaves[leaf]
	}
	left, x := randomFormula(r, depth-1)
	right, y := randomFormula(r, r.IntN(depth))
	same := math.Abs(x-y) <= 0x1p-23
	binary := map[string]float64{
		"+": x + y, "-": x - y, "*": float64(x * y), "&&": number[x != 0 && y != 0], "||": number[x != 0 || y != 0],
		"==": number[same], "!=": number[!same], "<": number[x < y], ">=": number[x >= y],
	}
	switch operator := pick(r, "+", "-", "*", "&&", "||", "==", "!=", "<", ">=", "!", "negate", "/", "?"); operator {
	case "!":
		return "!" + left, number[x == 0]
	case "negate":
		return "-" + left, -x
	case "/":
		return "(" + left + " / 4)", x / 4
	case "?":
		return "(" + left + " ? " + right + " : b)", map[bool]float64{true: y, false: 0.1}[x != 0]
	default:
		return "(" + left + " " + operator + " " + right + ")", binary[operator]
	}
}

func TestRandomScriptsGiveTheSourcesValues(t *testing.T) {
	for seed := range uint64(150) {
		formula, want := randomFormula(rand.New(rand.NewPCG(seed, 2)), 4)
		tree := scriptThen("a := 3; b := 0.1; t := true; f := false; x := "+formula, fmt.Sprintf("x > %f && x < %f", want-1e-4, want+1e-4))
		result := importText(t, xmlFile(v4, tree), false)
		require.Empty(t, differences(result), formula)
		require.Equal(t, "1ok", strings.Join(play(t, result, "ok: {after: never}", "", 1), " "), "%s = %v\n%s", formula, want, result.YAML)
	}
}
