package scenario

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/stubs"
)

func problemsIn(t *testing.T, text string) []document.Problem {
	t.Helper()
	fsys := fstest.MapFS{"a.yaml": {Data: []byte(text)}, "lib.yaml": {Data: []byte("format: 1")}}
	registry, err := stubs.Registry(fsys)
	require.NoError(t, err)
	return CheckFS(fsys, "a.yaml", registry).Problems
}

// In each file, § marks the place of its one warning.
func TestWhatIsAcceptedAndDoesNothingIsAWarning(t *testing.T) {
	const texts, sub = "keys: {A: string, B: string}\n", ", S: {keys: {C: string}, root: {type: SetKey, key: A, value: $C}}}"
	for text, want := range map[string]string{
		"keys: {Hit: message}\ntrees: {T: {type: Selector, children: [{type: Wait, decorators: §{type: OnMessage, message: Hit, notify: value-change}}, {type: Idle}]}}": "restart: true",
		"keys: {A: int}\ntrees: {T: {type: Idle, decorators: {type: IsSet, key: A, notify: §result-change}}}":                                                            "without an abort mode",
		"keys: {A: int}\ntrees: {T: {type: Check, condition: {type: IsSet, key: A, notify: §result-change}}}":                                                            "outermost",
		texts + "trees: {T: {type: SetKey, key: A, value: §B, decorators: {type: IsSet, key: B}}}":                                                                       "write $B",
		texts + "trees: {T: {type: Stub, set: {A: §B, B: x}}}":                                                                                                           "write $B",
		texts + "trees: {T: {type: Subtree, tree: S, map: {C: §B}, decorators: {type: IsSet, key: B}}" + sub:                                                             "write $B",
		"keys: {E: entity, F: entity}\ntrees: {T: {type: Stub, set: {E: §F, F: none}}}\nrun: {}":                                                                         "write $F",
		"trees: {T: {type: Idle, children: §[]}}":                                                                                                                        "is a task",
		"keys: {A: int}\ntrees: {T: {type: Idle, decorators: {type: IsSet, key: A, aborts: self, interval: §1s}}}":                                                       "reads only keys",
		"trees: {T: {type: Idle, decorators: {type: InRange, target: [1, 1], max: 3, interval: §1s}}}":                                                                   "without an abort mode",
		"keys: {A: int}\ntrees: {T: {type: Subtree, tree: S, map: {§A: 3}, decorators: {type: IsSet, key: A}}, S: {type: Idle}}":                                         "nothing in the tree",
		"keys: {A: int}\ntrees: {T: {type: Subtree, tree: S, fresh: §true}, S: {type: ClearKey, key: A}}":                                                                "fresh has no effect",
		"trees: {T: {type: Stub, abort: §1s}}":                                                                                                                           "finishes at once",
		"trees: {T: {type: Dig}}\nstubs: {Dig: {after: never, result: §failed}}":                                                                                         "never finishes",
		"trees: {T: {type: Dig, disabled: §true}}\nstubs: {Dig: {}}":                                                                                                     "disables nothing",
		"types: {Dig: {kind: task, aborts: §self}}":                                                                                                                      "no effect on a task",
		"types: {Dig: {kind: task, properties: {a: {type: string, min: §1}}}}":                                                                                           "neither a number",
		"types: {Dig: {kind: task, properties: {a: {type: int, takes: key, max: §1}}}}":                                                                                  "only a key",
		"types: {Dig: {kind: task, properties: {a: {type: int, required: true, default: §1}}}}":                                                                          "is required",
		"types: {Dig: {kind: task, properties: {a: {type: int, min: 2, max: §1}}}}":                                                                                      "less than min",
		"key-types: {§int: float}":        "built in",
		"key-types: {§bool: {enum: [a]}}": "built in",
		"keys: {M: message}\ntrees: {T: {type: WaitForMessage, message: M}}\nrun: {events: {update: 1, send: {M: §7}}}": "carries nothing",
	} {
		before, after, _ := strings.Cut(text, "§")
		problems := problemsIn(t, before+after)
		if assert.Len(t, problems, 1, text) {
			place := fmt.Sprintf("a.yaml:%d:%d: warning: ", strings.Count(before, "\n")+1, len(before)-strings.LastIndex(before, "\n"))
			assert.Contains(t, problems[0].String(), place, text)
			assert.Contains(t, problems[0].String(), want, text)
		}
	}
	assert.Empty(t, problemsIn(t, `trees: {T: {type: Idle, decorators: [{type: If, expr: "length(position(self)) < 3", aborts: self, interval: 1s},
		{type: InRange, target: [1, 1], max: 3, aborts: self, interval: 1s}]}}`), "these are polled")
	assert.Empty(t, problemsIn(t, "keys: {A: int}\ntypes: {Dig: {kind: task}}\n"+
		"trees: {T: {type: Subtree, tree: S, map: {A: 3}, decorators: {type: IsSet, key: A}}, S: {type: Dig}}"), "the game's task may read the key")
	assert.Empty(t, problemsIn(t, texts+`trees: {T: {type: Stub, set: {A: "B", B: x}}}`), "quotes say that text is meant")
	assert.Empty(t, problemsIn(t, texts+"trees: {T: {type: Dig, disabled: true, at: $(A + B)}}"), "a disabled node's keys are not unused")
}

func TestApplyingAFixMendsTheFile(t *testing.T) {
	const keys = "key-types: {mood: {enum: [calm, very angry]}}\nschemas: {S: {keys: {Rest: duration, Mood: mood, A: string, B: string}}}\nextends: S\n"
	for _, text := range []string{
		"trees: {T: {type: Wiat}}", "trees: {T: {type: Sleep}}", `trees: {T: {"type": "Wiat"}}`, "trees: {T: {type: Wait, tme: 1s}}",
		"trees: {T: {type: Wait, time: 5}}", "trees: {T: {type: Wait, time: Rest}}", "trees: {T: {type: Wait, time: $Rset}}",
		"trees: {T: {type: SetKey, key: Mood, value: very angyr}}", "trees: {T: {type: SetKey, key: A, value: B}}", "trees: {T: {type: Stub, set: {Rest: Rest}}}",
		"trees: {T: {type: Subtree, tree: Ohter}, Other: {type: Idle}}", "include: ./lib.yml", "trees: {T: {keys: {K: boool}, root: {type: ClearKey, key: K}}}",
		"trees: {T: {type: Idle, decorators: {type: IsSet, key: A, aborts: slef}}}",
	} {
		problems := problemsIn(t, keys+text)
		if !assert.Len(t, problems, 1, text) || !assert.NotNil(t, problems[0].Fix, text) {
			continue
		}
		fix := problems[0].Fix
		require.Equal(t, []int{4, 4}, []int{fix.Line, fix.EndLine})
		mended := text[:fix.Column-1] + fix.Text + text[fix.EndColumn-1:]
		assert.Empty(t, problemsIn(t, keys+mended), mended)
	}
}
