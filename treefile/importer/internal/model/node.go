package model

import "github.com/kinome/kinome/treefile/importer/internal/source"

// Status is what a tick gives.
type Status uint8

// The statuses. The zero Status is none.
const (
	Success Status = iota + 1
	Failure
	Running
	Skipped
)

// Opposite swaps Success and Failure.
func (s Status) Opposite() Status {
	switch s {
	case Success:
		return Failure
	case Failure:
		return Success
	}
	return s
}

// Op says what a node does, and so which of its fields count.
type Op uint8

// The operations.
const (
	Constant Op = iota // gives Status
	Check              // gives the truth of Cond
	Set                // writes Value to Key
	Clear              // removes Key
	Wait               // runs for Value milliseconds, give or take Spread; for one tick if that is 0
	Log                // logs Value
	Custom             // a game's node: Use
	Call               // runs Tree, with Args as its keys
	Sequence           // may be Reactive
	Fallback           // may be Reactive
	Parallel           // succeeds once Value children have, fails once they cannot
	Race               // the first child to finish decides
	Random             // a Fallback in random order, with Args as the weights
	IfElse             // children: test, then, else (optional). May be Reactive
	Switch             // at each tick, runs the child of the first of Cases that holds, or else the last child
	Invert             // swaps Success and Failure
	Force              // turns Success and Failure into Status
	Loop               // runs the child Value times (negative: for ever), or until it gives Status; within one tick if it can
	ForEach            // runs the child with each of Args in Key, until it fails
	Limit              // fails instead of running the child once that has ended Value times
	Timeout            // halts the child and fails after Value milliseconds
	Guard              // gives Status instead of running the child unless Cond holds; at each tick if Reactive
	After              // children: a node, what follows its success, what follows its failure. Its result is the node's
)

// Origin says which node of the source something comes from.
type Origin struct {
	At    source.Place
	Label string
}

// Fail ends the import with an error about the node.
func (o Origin) Fail(format string, args ...any) {
	o.At.Fail("%s: "+format, append([]any{o.Label}, args...)...)
}

// Node is a node of a foreign tree, or a part of one that has been spelt out in simpler nodes.
type Node struct {
	Op            Op
	Origin        Origin
	Name, Comment string
	Children      []*Node

	Status        Status
	Cond          *Cond
	Cases         []*Cond
	Key           string
	Value, Spread Value
	Use           Use
	Tree          string
	Args          []Arg
	Share         Sharing

	Reactive bool
	// Trips marks a Guard that fails as soon as its child has made Cond false, within the tick.
	Trips bool
	// Yields marks a node that gives Running after a child that ended at once, and has the tree ticked again straight away.
	Yields bool
	// StaysOpen marks a node that keeps its state when an earlier sibling starts running in its place.
	StaysOpen bool
	// Spells marks a Set whose constant is text in the source, whatever it looks like.
	Spells bool
	// Helper marks a child of a Sequence that the source does not have. It always succeeds,
	// and the Sequence is skipped if the other children are.
	Helper bool
}

// Sharing says which keys a Call passes on besides its Args.
type Sharing uint8

// The kinds of sharing.
const (
	ShareNone   Sharing = iota
	SharePublic         // those whose names do not start with an underscore
	ShareAll
)

// Walk visits n and all beneath it in tree order.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, child := range n.Children {
		child.Walk(visit)
	}
}

// From gives the origin to n, and to the nodes beneath it that have none yet.
func (n *Node) From(o Origin) *Node {
	if n.Origin == (Origin{}) {
		n.Origin = o
		for _, child := range n.Children {
			child.From(o)
		}
	}
	return n
}

// Titled gives n a name and a comment, in a node of their own if n has its own already.
func (n *Node) Titled(name, comment string) *Node {
	if name == "" && comment == "" {
		return n
	}
	if n.Name != "" || n.Comment != "" {
		n = New(Sequence, n)
	}
	n.Name, n.Comment = name, comment
	return n
}
