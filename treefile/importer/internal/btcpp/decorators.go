package btcpp

import (
	"cmp"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

func loop(port string, until model.Status) func(*node) *model.Node {
	return func(n *node) *model.Node {
		count, child := n.required(port, -1, 1), n.children[0]
		if count.IsZero() {
			return model.Never(until.Opposite(), child)
		}
		if count.Key != "" {
			n.note("the key in %s must hold 1 or more: 0 and -1 have no special meaning here", port)
		}
		result := model.Repeat(count, until, child)
		result.Yields = n.v4 && count != model.Int(1)
		return result
	}
}

func (n *node) keepRunning() *model.Node {
	return model.Repeat(model.Int(-1), model.Failure, model.Round(n.children[0]))
}

func (n *node) timeout() *model.Node {
	time := n.required("msec", 0, 0)
	if time.IsZero() {
		return model.New(model.Sequence, n.children...)
	}
	n.noteZeroInKey(time, "ends the child at once, rather than lifting the limit,")
	return &model.Node{Op: model.Timeout, Value: time, Children: n.children}
}

func (n *node) delay() *model.Node {
	wait := &model.Node{Op: model.Wait, Value: n.required("delay_msec", 0, 0), Helper: true}
	return model.New(model.Sequence, wait, n.children[0])
}

func (n *node) runOnce() *model.Node {
	done := n.OwnKey("ran_once")
	finish := func() *model.Node { return model.Store(done, model.Bool(true)) }
	fresh := model.Not(model.Holds(model.Key(done)))
	if n.flag("then_skip", true) {
		return model.If(fresh, model.Skipped, model.Then(n.children[0], finish(), finish()))
	}
	failed := n.OwnKey("failed_once")
	first := model.Then(n.children[0], finish(), model.Store(failed, model.Bool(true)))
	return model.If(model.Not(model.Holds(model.Key(failed))), model.Failure, model.If(fresh, model.Success, first))
}

func (n *node) precondition() *model.Node {
	return model.If(n.condition("if"), n.status("else", "FAILURE"), n.children[0])
}

// typed reads a literal of a type that the node's name fixes.
func (n *node) typed(port, text string, t model.Type) model.Value {
	v := portValue(port, text)
	switch _, isNumber := v.Float(); {
	case v.Key != "":
	case t == model.StringType:
		v.Type = t
	case !isNumber:
		n.note("%q in %s is no %s; 0 is used", text, port, t)
		return model.Int(0)
	case t == model.BoolType:
		return model.Bool(!v.IsZero())
	}
	return v
}

func blackboardCheck(t model.Type) func(*node) *model.Node {
	return func(n *node) *model.Node {
		a, b := n.typed("value_A", n.text("value_A"), t), n.typed("value_B", n.text("value_B"), t)
		return model.While(model.Comparison(a, "==", b), n.status("return_on_mismatch", "FAILURE"), n.children[0])
	}
}

// queueLoop makes a list of a queue that is written in the tree. One in a key is of a type that only the game can have.
func queueLoop(t model.Type) func(*node) *model.Node {
	return func(n *node) *model.Node {
		const maxItems = 1000
		queue := strings.TrimSuffix(n.element.get("queue"), ";")
		if strings.ContainsRune(queue, '{') || strings.Count(queue, ";") >= maxItems {
			n.note("Kinome has no queues, so this is a declared decorator: the game has to pop a value for each run of the child")
			return n.custom()
		}
		ifEmpty := model.Always(n.status("if_empty", "SUCCESS"))
		rounds := &model.Node{Op: model.ForEach, Key: cmp.Or(n.keyName("value"), n.OwnKey("item")), Children: []*model.Node{model.Round(n.children[0])}}
		if n.word("queue") == "" {
			return model.Never(ifEmpty.Status, n.children[0])
		}
		for item := range strings.SplitSeq(n.afford(queue), ";") {
			rounds.Args = append(rounds.Args, model.Arg{Value: n.typed("queue", item, t)})
		}
		result := model.New(model.Sequence, rounds)
		switch ifEmpty.Status {
		case model.Skipped:
			n.note("if_empty is SKIPPED, but here the loop succeeds when its queue is empty")
		case model.Failure, model.Running:
			result.Children = append(result.Children, ifEmpty)
		}
		return result
	}
}

func (n *node) ifUpdated(otherwise model.Status, child *model.Node) *model.Node {
	key := n.keyName("entry")
	if key == "" {
		n.note("entry names no key, which BehaviorTree.CPP refuses; it counts as never updated")
		return model.Never(otherwise, child)
	}
	n.note("only a value of %q that differs from the last one seen counts as an update; writing the same value again does not", key)
	seen := n.OwnKey("last_seen")
	changed := model.Comparison(model.Key(key), "!=", model.Key(seen))
	return model.If(changed, otherwise, model.New(model.Sequence, model.Store(seen, model.Key(key)), child))
}
