package reference

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// entries gives the enter lines of a run, shortened to "1A 2B".
func entries(s Scenario) string {
	var short []string
	for _, line := range Run(s) {
		if update, name, ok := strings.Cut(line, " enter "); ok {
			short = append(short, update+name)
		}
	}
	return strings.Join(short, " ")
}

func TestStepLengths(t *testing.T) {
	const third, huge = time.Second / 3, time.Duration(math.MaxInt64)
	wait := &Node{Type: Wait, Name: "W", Time: Operand{Const: Value(time.Second)}}
	steps := []time.Duration{huge, third, 0, third, third, huge, huge, 0}
	assert.Equal(t, "1W 5W 6W 7W", entries(Scenario{Root: wait, Steps: steps}))

	wait.Time.Const = 1
	assert.Equal(t, "1W 4W", entries(Scenario{Root: wait, Steps: []time.Duration{0, 0, 0, 1}}))
}

func TestOverride(t *testing.T) {
	run := func(a, b *Node) string {
		root := &Node{Type: Sequence, Children: []*Node{a, b, {Type: Stub, Name: "C", Never: true}}}
		return entries(Scenario{
			Root: root, Steps: make([]time.Duration, 2),
			Events: []Event{{Update: 2, Set: map[string]Value{"Stop": 1}}},
		})
	}
	plainA, plainB := &Node{Type: Stub, Name: "A"}, &Node{Type: Stub, Name: "B"}

	failsAndSkips := &Node{
		Type: Stub, Name: "A", Results: []Result{Failed},
		Decorators: []Decorator{{Type: Override, Child: 2}},
	}
	assert.Equal(t, "1A 1C", run(failsAndSkips, plainB), "whatever the result")

	goesBack := &Node{Type: Stub, Name: "B", Decorators: []Decorator{{Type: Override, OnExit: true}}}
	assert.Equal(t, "1A 1B 2A 2B", run(plainA, goesBack), "backwards waits")

	selfAborts := &Node{Type: Stub, Name: "A", Never: true, Decorators: []Decorator{
		{Type: Override, Child: 2, OnExit: true}, {Type: IsSet, Key: "Stop", Not: true, Aborts: Self},
	}}
	assert.Equal(t, "1A 2C", run(selfAborts, plainB), "a child's own abort keeps it")
}

func TestJumpDiscardsOverride(t *testing.T) {
	root := &Node{Type: Selector, Children: []*Node{
		{Type: Stub, Name: "A", Results: []Result{Failed}, Decorators: []Decorator{{Type: IsSet, Key: "Go", Aborts: Both}}},
		{Type: Stub, Name: "B", Never: true, Decorators: []Decorator{{Type: Override, Child: 2, OnExit: true}}},
		{Type: Stub, Name: "C", Never: true},
	}}
	assert.Equal(t, "1B 2A 2B", entries(Scenario{
		Root: root, Steps: make([]time.Duration, 2),
		Events: []Event{{Update: 2, Set: map[string]Value{"Go": 1}}},
	}))
}

func TestSubtreeIsPastedWithItsGateAndKeys(t *testing.T) {
	react := &Node{Type: Stub, Name: "R", Never: true, Decorators: []Decorator{{Type: IsSet, Key: "Cue", Aborts: Both}}}
	root := &Node{Type: Selector, Children: []*Node{
		{Type: Subtree, Tree: "React", Map: map[string]Operand{"Cue": {Key: "Noise"}}},
		{Type: Subtree, Tree: "React", Name: "Always", Map: map[string]Operand{"Cue": {Const: 1}}},
	}}
	assert.Equal(t, "1Always 3R", entries(Scenario{
		Root: root, Trees: map[string]*Node{"React": react}, Steps: make([]time.Duration, 3),
		Events: []Event{{Update: 2, Set: map[string]Value{"Cue": 1}}, {Update: 3, Set: map[string]Value{"Noise": 1}}},
	}))
}

func TestLoadRefusesWhatItCannotModel(t *testing.T) {
	for content, problem := range map[string]string{
		"":                                     "no tree",
		"trees: {T: {type: Strike}}":           `"Strike" is not one of`,
		"trees: {T: {type: Wait, time: soon}}": `"soon" is not a bool`,
		"trees: {T: {type: Stub, services: [{deviation: 50ms}]}}": "unknown field deviation",
	} {
		path := filepath.Join(t.TempDir(), "bad.yaml")
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		_, err := Load(path)
		assert.ErrorContains(t, err, problem)
	}
}
