package btcpp

import "github.com/kinome/kinome/treefile/importer/internal/model"

// nav2Notes explains the Nav2 nodes that become declared types.
var nav2Notes = map[string]string{
	"RateController": "this is a declared decorator: nothing is throttled until the game supplies it. A service with an interval does such work in Kinome",
}

func (n *node) pipeline() *model.Node {
	if len(n.children) > 1 {
		n.note("this is a plain Sequence: earlier children do not run again beside later ones. Move work that must go on, such as replanning, to a service or a SimpleParallel")
	}
	return model.New(model.Sequence, n.children...)
}

// recovery ends its loop by a failure in every case, so a key tells whether the first child had succeeded.
func (n *node) recovery() *model.Node {
	retries, recovered := n.OwnKey("retries"), n.OwnKey("recovered")
	attempt := model.New(model.Sequence, n.children[0], model.Store(recovered, model.Bool(true)))
	round := model.New(model.Sequence,
		model.New(model.Invert, attempt),
		model.Test(model.Comparison(model.Key(retries), "<", n.number("number_of_retries", 0, 1))),
		model.Count(retries),
		n.children[1],
	)
	return model.New(model.Sequence,
		model.Store(retries, model.Int(0)),
		model.Store(recovered, model.Bool(false)),
		model.Forced(model.Success, model.Repeat(model.Int(-1), model.Failure, true, round)),
		model.Test(model.Holds(model.Key(recovered))),
	)
}

func (n *node) roundRobin() *model.Node {
	next, current := n.OwnKey("next_turn"), n.OwnKey("turn")
	turns := model.New(model.Fallback)
	for i, child := range n.children {
		advance := func() *model.Node { return model.Store(next, model.Int((i+1)%len(n.children))) }
		isTurn := model.Comparison(model.Key(current), "==", model.Int(i))
		turns.Children = append(turns.Children, model.If(isTurn, model.Failure, model.Then(child, advance(), advance())))
	}
	n.note("it keeps its place when it is halted, and fails after each child has failed once")
	round := model.New(model.Sequence, model.Store(current, model.Key(next)), turns)
	return model.Repeat(model.Int(len(n.children)), model.Success, true, round)
}
