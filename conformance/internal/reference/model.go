// Package reference is a plain interpreter of the rules, for tests to compare
// the engine with. It polls everything, shares no code with the engine, and is
// meant to be read beside the rules, whose numbers its comments cite.
//
// It runs one agent, and trusts that the tree would compile.
package reference

import "time"

// Scenario is a tree with the inputs of one run.
type Scenario struct {
	Keys   map[string]Value // defaults; any other key starts at zero
	Root   *Node
	Trees  map[string]*Node // what Subtree nodes call
	Slots  []string         // a slot key that holds i > 0 holds the tree Slots[i-1]
	Steps  []time.Duration  // the length of each update
	Events []Event
	Expect []string // the trace that a file expects; Run ignores it

	Refusals bool // trace them too, as "3 refuse Attack"
}

// Event holds writes made just before an update, counted from 1.
type Event struct {
	Update int
	Set    map[string]Value
	Switch string // the name of a node to switch off, or on again (rule 43)
}

// Value is what a key holds: an int, a bool as 0 or 1, or a duration in nanoseconds.
type Value int64

// Operand is a property that reads Key, or is Const if Key is empty.
type Operand struct {
	Key   string
	Const Value
}

// Result is how a run ends, spelt as in a trace.
type Result string

// The results of rule 3.
const (
	Succeeded Result = "succeeded"
	Failed    Result = "failed"
	Aborted   Result = "aborted"
)

// NodeType names a kind of node, as a file does.
type NodeType string

// The node types. Backwards and Switch stand for a game's composites (rule 41): a Selector
// that starts from the right, and one that runs the child whose index is in a key, and follows it.
const (
	Selector       NodeType = "Selector"
	Sequence       NodeType = "Sequence"
	Parallel       NodeType = "Parallel"
	SimpleParallel NodeType = "SimpleParallel"
	Race           NodeType = "Race"
	Backwards      NodeType = "Backwards"
	Switch         NodeType = "Switch"
	Utility        NodeType = "UtilitySelector"
	Dynamic        NodeType = "DynamicSubtree"
	Wait           NodeType = "Wait"
	Stub           NodeType = "Stub"
	Subtree        NodeType = "Subtree"
)

// Node is a composite, a task or a subtree call. Only named nodes are traced.
type Node struct {
	Type       NodeType
	Name       string
	Decorators []Decorator
	Services   []Service
	Children   []*Node

	Need    int     // Parallel: 0 for all
	Delayed bool    // SimpleParallel
	Time    Operand // Wait
	Key     string  // Switch, Dynamic
	Scores  []int   // Utility: one for each child. They never change
	Margin  int     // Utility

	Set     map[string]Value // Stub: written when it starts
	After   *time.Duration   // Stub: nil for at once
	Never   bool             // Stub: runs until it is aborted
	Results []Result         // Stub: one for each start, round and round; none for Succeeded
	Abort   *time.Duration   // Stub: nil for at once
	EndTurn bool             // Stub

	Tree  string             // Subtree: a name in Scenario.Trees
	Map   map[string]Operand // Subtree: what its keys stand for; the others keep their names
	Fresh bool               // Subtree
}

// DecoratorType names a kind of decorator, as a file does.
type DecoratorType string

// The decorator types. Override stands for a game's decorator that uses rule 15.
const (
	IsSet        DecoratorType = "IsSet"
	Compare      DecoratorType = "Compare"
	Cooldown     DecoratorType = "Cooldown"
	TimeLimit    DecoratorType = "TimeLimit"
	Delay        DecoratorType = "Delay"
	Hold         DecoratorType = "Hold"
	Loop         DecoratorType = "Loop"
	ForEach      DecoratorType = "ForEach"
	Resume       DecoratorType = "Resume"
	ForceSuccess DecoratorType = "ForceSuccess"
	ForceFailure DecoratorType = "ForceFailure"
	Invert       DecoratorType = "Invert"
	Override     DecoratorType = "Override"

	slotFilled DecoratorType = "slot" // the last condition of every dynamic call
)

// AbortMode is a set of the two ways to observe (rule 4).
type AbortMode int

// The abort modes.
const (
	None AbortMode = iota
	Self
	LowerPriority
	Both
)

// Decorator is a decorator with its properties.
type Decorator struct {
	Type DecoratorType

	Not         bool      // conditions
	Aborts      AbortMode // conditions; TimeLimit is Self whatever this says
	ValueChange bool      // conditions

	Key   string  // IsSet, Compare, Hold, ForEach's list (see ItemsOf), Resume's reset-on
	Op    string  // Compare: < <= == != >= >
	Value Operand // Compare

	Time     Operand  // Cooldown (read on leaving), TimeLimit and Delay (read on entry), Resume's within
	StartsOn []Result // Cooldown: none for all three

	Count  int    // Loop: 0 for no limit
	Until  Result // Loop: empty for no such result
	AtOnce bool   // Loop, ForEach
	Into   string // ForEach

	Child  int  // Override: the index of the parent's next child
	OnExit bool // Override: set by the exit hook, not by the enter hook
}

// Service is a Stub service. Only named services are traced.
type Service struct {
	Name       string
	Interval   time.Duration
	EveryEntry bool
	Set        map[string]Value
}
