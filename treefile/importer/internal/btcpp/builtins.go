package btcpp

import (
	"cmp"
	"math"
	"strconv"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// builtIn is a node type of BehaviorTree.CPP, with the number of children that it takes.
type builtIn struct {
	least, most int
	build       func(*node) *model.Node
}

func leaf(build func(*node) *model.Node) builtIn      { return builtIn{0, 0, build} }
func decorator(build func(*node) *model.Node) builtIn { return builtIn{1, 1, build} }
func control(build func(*node) *model.Node) builtIn   { return builtIn{1, math.MaxInt, build} }

var builtIns = map[string]builtIn{
	"Sequence":           control(composite(model.Sequence, false)),
	"Fallback":           control(composite(model.Fallback, false)),
	"FallbackStar":       control(composite(model.Fallback, false)),
	"ReactiveSequence":   control(composite(model.Sequence, true)),
	"ReactiveFallback":   control(composite(model.Fallback, true)),
	"AsyncSequence":      control(async(model.Sequence)),
	"AsyncFallback":      control(async(model.Fallback)),
	"SequenceWithMemory": control((*node).sequenceWithMemory),
	"SequenceStar":       control((*node).sequenceWithMemory),
	"Parallel":           control((*node).parallel),
	"ParallelAll":        control((*node).parallelAll),
	"IfThenElse":         {2, 3, composite(model.IfElse, false)},
	"WhileDoElse":        {2, 3, composite(model.IfElse, true)},
	"Switch2":            switchOf(2),
	"Switch3":            switchOf(3),
	"Switch4":            switchOf(4),
	"Switch5":            switchOf(5),
	"Switch6":            switchOf(6),
	"TryCatch":           {2, math.MaxInt, (*node).tryCatch},

	"Inverter":                decorator(composite(model.Invert, false)),
	"ForceSuccess":            decorator(func(n *node) *model.Node { return model.Forced(model.Success, n.children[0]) }),
	"ForceFailure":            decorator(func(n *node) *model.Node { return model.Forced(model.Failure, n.children[0]) }),
	"Repeat":                  decorator(loop("num_cycles", model.Failure)),
	"RetryUntilSuccessful":    decorator(loop("num_attempts", model.Success)),
	"RetryUntilSuccesful":     decorator(loop("num_attempts", model.Success)), //nolint:misspell // an old name
	"KeepRunningUntilFailure": decorator((*node).keepRunning),
	"Timeout":                 decorator((*node).timeout),
	"Delay":                   decorator((*node).delay),
	"RunOnce":                 decorator((*node).runOnce),
	"Precondition":            decorator((*node).precondition),
	"LoopInt":                 decorator(queueLoop(model.IntType)),
	"LoopBool":                decorator(queueLoop(model.BoolType)),
	"LoopDouble":              decorator(queueLoop(model.FloatType)),
	"LoopString":              decorator(queueLoop(model.StringType)),
	"SkipUnlessUpdated":       decorator(func(n *node) *model.Node { return n.ifUpdated(model.Skipped, n.children[0]) }),
	"WaitValueUpdate":         decorator(func(n *node) *model.Node { return n.ifUpdated(model.Running, n.children[0]) }),
	"BlackboardCheckInt":      decorator(blackboardCheck(model.IntType)),
	"BlackboardCheckDouble":   decorator(blackboardCheck(model.FloatType)),
	"BlackboardCheckString":   decorator(blackboardCheck(model.StringType)),
	"BlackboardCheckBool":     decorator(blackboardCheck(model.BoolType)),

	"AlwaysSuccess":   leaf(func(*node) *model.Node { return model.Always(model.Success) }),
	"AlwaysFailure":   leaf(func(*node) *model.Node { return model.Always(model.Failure) }),
	"Sleep":           leaf((*node).sleep),
	"Script":          leaf(func(n *node) *model.Node { return cmp.Or(n.statements("code"), model.Always(model.Success)) }),
	"ScriptCondition": leaf(func(n *node) *model.Node { return model.Test(n.condition("code")) }),
	"SetBlackboard":   leaf((*node).set),
	"UnsetBlackboard": leaf((*node).unset),
	"WasEntryUpdated": leaf(func(n *node) *model.Node { return n.ifUpdated(model.Failure, model.Always(model.Success)) }),

	"PipelineSequence": control((*node).pipeline),
	"RecoveryNode":     {2, 2, (*node).recovery},
	"RoundRobin":       control((*node).roundRobin),
}

func composite(op model.Op, reactive bool) func(*node) *model.Node {
	return func(n *node) *model.Node { return &model.Node{Op: op, Reactive: reactive, Children: n.children} }
}

func switchOf(cases int) builtIn {
	return builtIn{cases + 1, cases + 1, func(n *node) *model.Node {
		result := model.New(model.Switch, n.children...)
		for i := range cases {
			result.Cases = append(result.Cases, model.Comparison(n.value("variable"), "==", n.value("case_"+strconv.Itoa(i+1))))
		}
		return result
	}}
}

func (n *node) sleep() *model.Node {
	if time := n.required("msec", 0, 0); !time.IsZero() {
		n.noteZeroInKey(time, "takes one update")
		return &model.Node{Op: model.Wait, Value: time}
	}
	return model.Always(model.Success)
}

func (n *node) noteZeroInKey(time model.Value, effect string) {
	if time.Key != "" {
		n.note("a time of 0 in its key %s here", effect)
	}
}

func (n *node) write(op model.Op, port string, v model.Value) *model.Node {
	key := n.keyName(port)
	if key == "" {
		n.note("%s names no key, which BehaviorTree.CPP refuses; here the node just succeeds", port)
		return model.Always(model.Success)
	}
	// Version 3's SetBlackboard writes the key in the braces.
	if n.value(port).Key != "" && (n.v4 || op == model.Clear) {
		n.note("%s={%s} stands for whichever key is named by the text in %[2]q; Kinome cannot choose keys so, and writes %[2]q itself", port, key)
	}
	return &model.Node{Op: op, Key: key, Value: v, Spells: v.IsConstant()}
}

func (n *node) set() *model.Node { return n.write(model.Set, "output_key", n.value("value")) }

func (n *node) unset() *model.Node {
	n.note("a key cannot be removed, so it is set to zero")
	return n.write(model.Clear, "key", model.Value{})
}
