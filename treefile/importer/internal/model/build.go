package model

// New makes a node that needs nothing but children.
func New(op Op, children ...*Node) *Node { return &Node{Op: op, Children: children} }

// Always gives one status.
func Always(s Status) *Node { return &Node{Op: Constant, Status: s} }

// Test gives the truth of a condition.
func Test(c *Cond) *Node { return &Node{Op: Check, Cond: c} }

// Store writes a value for the importer's own bookkeeping.
func Store(key string, v Value) *Node { return &Node{Op: Set, Key: key, Value: v, Helper: true} }

// Count adds one to a key of the importer's own.
func Count(key string) *Node { return Store(key, Apply("+", Key(key), Int(1))) }

// Round runs the child, and unless that fails, runs until the next tick. It is never skipped.
func Round(child *Node) *Node { return New(Sequence, child, &Node{Op: Wait, Value: Int(0)}) }

// Forced turns the child's result into s.
func Forced(s Status, child *Node) *Node {
	return &Node{Op: Force, Status: s, Children: []*Node{child}}
}

// If runs the child if c holds on entry.
func If(c *Cond, otherwise Status, child *Node) *Node {
	return &Node{Op: Guard, Cond: c, Status: otherwise, Children: []*Node{child}}
}

// While runs the child for as long as c holds.
func While(c *Cond, otherwise Status, child *Node) *Node {
	n := If(c, otherwise, child)
	n.Reactive = true
	return n
}

// Unless cuts the child short, and fails, at the moment when the child makes c hold.
func Unless(c *Cond, child *Node) *Node {
	n := If(Not(c), Failure, child)
	n.Trips = true
	return n
}

// Never keeps the child in the tree, but gives s instead of running it.
func Never(s Status, child *Node) *Node { return If(Truth(false), s, child) }

// Then follows the child with one of two nodes that always succeed. Either may be nil.
func Then(child, onSuccess, onFailure *Node) *Node {
	n := New(After, child, onSuccess, onFailure)
	for i, next := range n.Children {
		if next == nil {
			n.Children[i] = Always(Success)
		}
	}
	return n
}

// Repeat runs the child count times, or until it gives a status (0 for none).
func Repeat(count Value, until Status, child *Node) *Node {
	return &Node{Op: Loop, Value: count, Status: until, Children: []*Node{child}}
}
