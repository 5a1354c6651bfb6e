package catalogue

import bt "github.com/kinome/kinome/btsystem"

// Builder is the prototype of a type that the engine itself runs.
type Builder interface{ Build() bt.Node }

// Subtree is the prototype of a static call. The loader reads its fields itself.
type Subtree struct {
	Tree  *bt.Tree `help:"The tree to run."`
	Map   []Write  `help:"The subtree's keys, each with one of the caller's keys or a constant."`
	Fresh bool     `help:"Each call starts with the constants in map, and the defaults of the subtree's own keys."`
}

// DynamicSubtree is the prototype of a dynamic call. The loader reads its fields itself.
type DynamicSubtree struct {
	Slot  bt.Key[*bt.Tree] `help:"The key that holds the tree to run."`
	Map   []Write          `help:"The subtree's keys, each with one of the caller's keys or a constant and its type."`
	Fresh bool             `help:"Each call starts with the constants in map, and the defaults of the subtree's own keys."`
}

type selector struct{}

func (selector) Build() bt.Node { return bt.Selector("") }

type sequence struct{}

func (sequence) Build() bt.Node { return bt.Sequence("") }

type parallel struct {
	Need int `min:"0" help:"How many children must succeed; 0 for all."`
}

func (p parallel) Build() bt.Node { return bt.Parallel("", p.Need) }

type finish string

func (finish) Choices() []string { return []string{"immediate", "delayed"} }

type simpleParallel struct {
	Finish finish `help:"With delayed, the background child runs to its end after the main child has finished."`
}

func (p simpleParallel) Build() bt.Node {
	if p.Finish == "delayed" {
		return bt.SimpleParallel("", bt.Delayed)
	}
	return bt.SimpleParallel("", bt.Immediate)
}

// Icon names its picture.
func (Subtree) Icon() string { return "subtree" }

// Icon names its picture.
func (DynamicSubtree) Icon() string { return "subtree" }

func (selector) Icon() string       { return "selector" }
func (sequence) Icon() string       { return "sequence" }
func (parallel) Icon() string       { return "parallel" }
func (simpleParallel) Icon() string { return "parallel" }

var structural = []bt.Definition{
	{Name: "Selector", Kind: bt.KindComposite, Prototype: selector{}, Help: "Tries its children in order until one succeeds."},
	{Name: "Sequence", Kind: bt.KindComposite, Prototype: sequence{}, Help: "Runs its children in order until one fails."},
	{Name: "Parallel", Kind: bt.KindComposite, Prototype: parallel{},
		Help: "Runs its children side by side. Succeeds when enough have, and fails as soon as that cannot happen."},
	{Name: "SimpleParallel", Kind: bt.KindComposite, Prototype: simpleParallel{Finish: "immediate"},
		Help: "Runs a main child, whose result is its own, and repeats a background child beside it."},
	{Name: "SetField", Kind: bt.KindTask, Prototype: SetField{}, Help: "Writes a field of a component. Fails if the entity or the component is absent."},
	{Name: "Subtree", Kind: bt.KindTask, Prototype: Subtree{}, Help: "Runs another tree as though it were pasted here."},
	{Name: "DynamicSubtree", Kind: bt.KindTask, Prototype: DynamicSubtree{},
		Help: "Runs the tree in a slot, and restarts when that changes. Refused while the slot is empty."},
}
