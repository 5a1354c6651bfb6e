package btcpp

import (
	"slices"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

func async(op model.Op) func(*node) *model.Node {
	return func(n *node) *model.Node {
		return &model.Node{Op: op, Children: n.children, Yields: len(n.children) > 1}
	}
}

// sequenceWithMemory keeps its place in a key. Version 3 forgets it when halted, so there only a failure stores it.
func (n *node) sequenceWithMemory() *model.Node {
	resume := n.OwnKey("resume_at")
	start, result := resume, model.New(model.Sequence)
	if !n.v4 && n.id != "SequenceWithMemory" {
		start = n.OwnKey("started_at")
		result.Children = []*model.Node{model.Store(start, model.Key(resume)), model.Store(resume, model.Int(0))}
	}
	for i, child := range n.children {
		remember := model.Store(resume, model.Int(i))
		if i > 0 && start == resume {
			child = model.New(model.Sequence, remember, child)
		} else if i > 0 {
			child = model.Then(child, nil, remember)
		}
		if i < len(n.children)-1 {
			child = model.If(model.Comparison(model.Key(start), "<=", model.Int(i)), model.Success, child)
		}
		result.Children = append(result.Children, child)
	}
	if start == resume {
		result.Children = append(result.Children, model.Store(resume, model.Int(0)))
		result.Yields = len(n.children) > 1
	}
	return result
}

// threshold reads a number of children, under the first of its names that is given. -1 is all of them, -2 all but one.
func (n *node) threshold(absent int, ports ...string) int {
	count := len(n.children)
	port := ports[max(0, slices.IndexFunc(ports, func(port string) bool { return n.word(port) != "" }))]
	written := n.constant(port, absent)
	if written < 0 {
		written += count + 1
	}
	threshold := min(max(written, 1), count)
	if threshold != written {
		n.note("%s comes to %d of %d children; %d is used", port, written, count, threshold)
	}
	return threshold
}

func (n *node) parallel() *model.Node {
	successes := n.threshold(-1, "success_count", "success_threshold", "threshold")
	failures := n.threshold(1, "failure_count", "failure_threshold")
	result := &model.Node{Op: model.Parallel, Value: model.Int(successes), Children: n.children}
	switch {
	case failures > len(n.children)-successes:
		// It fails only when success is out of reach, as Kinome's does.
		return result
	case successes == 1 && failures == 1:
		return model.New(model.Race, n.children...)
	}
	reset, few := n.countFailures(result, failures, nil)
	return model.New(model.Sequence, reset, model.Unless(model.Not(few), result))
}

func (n *node) parallelAll() *model.Node {
	all := &model.Node{Op: model.Parallel, Value: model.Int(len(n.children)), Children: n.children}
	reset, few := n.countFailures(all, n.threshold(1, "max_failures"), func(child *model.Node) *model.Node {
		return model.Forced(model.Success, child)
	})
	return model.New(model.Sequence, reset, all, model.Test(few))
}

// countFailures makes the children count their failures. It gives the counter's reset, and the test for fewer than limit.
func (n *node) countFailures(parent *model.Node, limit int, wrap func(*model.Node) *model.Node) (*model.Node, *model.Cond) {
	key := n.OwnKey("failures")
	for i, child := range parent.Children {
		if child = model.Then(child, nil, model.Count(key)); wrap != nil {
			child = wrap(child)
		}
		parent.Children[i] = child
	}
	return model.Store(key, model.Int(0)), model.Comparison(model.Key(key), "<", model.Int(limit))
}

func (n *node) tryCatch() *model.Node {
	last := len(n.children) - 1
	try := model.New(model.Sequence, n.children[:last]...)
	return model.Then(try, nil, model.Forced(model.Success, n.children[last]))
}
