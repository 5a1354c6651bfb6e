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

// recovery ends its loop by a failure in every case, so its count of failures is -1 if the first child has succeeded.
func (n *node) recovery() *model.Node {
	failures, limit := n.OwnKey("failed_tries"), n.number("number_of_retries", 0, 1)
	rounds := model.Apply("+", limit, model.Int(1))
	if f, ok := limit.Float(); ok {
		rounds = model.Number(f + 1)
	}
	attempt := model.New(model.Sequence, n.children[0], model.Store(failures, model.Int(-1)))
	remedy := model.If(model.Comparison(model.Key(failures), "<=", limit), model.Failure, n.children[1])
	round := model.New(model.Sequence, model.New(model.Invert, attempt), model.Count(failures), remedy)
	return model.New(model.Sequence,
		model.Store(failures, model.Int(0)),
		model.Forced(model.Success, model.Repeat(rounds, model.Failure, round)),
		model.Test(model.Comparison(model.Key(failures), "<", model.Int(0))),
	)
}

func (n *node) roundRobin() *model.Node {
	turn, turns := model.Key(n.OwnKey("turn")), model.New(model.Fallback)
	for i, child := range n.children {
		turns.Children = append(turns.Children, model.If(model.Comparison(turn, "==", model.Int(i)), model.Failure, child))
	}
	next := model.Apply("?", model.Apply("<", turn, model.Int(len(n.children)-1)), model.Apply("+", turn, model.Int(1)), model.Int(0))
	n.note("it keeps its place when it is halted, and fails after each child has failed once")
	return model.Repeat(model.Int(len(n.children)), model.Success, model.Then(turns, model.Store(turn.Key, next), model.Store(turn.Key, next)))
}
