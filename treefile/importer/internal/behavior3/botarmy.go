package behavior3

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

var botArmyBuiltIns = map[string]builtIn{
	"sequence":             {model.Composite, "", composite(model.Sequence, false)},
	"select":               {model.Composite, "", composite(model.Fallback, false)},
	"random":               {model.Composite, "", (*node).random},
	"random_weighted":      {model.Composite, "Random weighted", (*node).random},
	"negate":               {model.Decorator, "", composite(model.Invert, false)},
	"always_fail":          {model.Decorator, "Always fail", forced(model.Failure)},
	"always_succeed":       {model.Decorator, "Always succeed", forced(model.Success)},
	"repeat_n":             {model.Decorator, "Repeat <n>x", (*node).repeatN},
	"repeat_until_fail":    {model.Decorator, "Repeat until fail", repeatUntil(model.Failure)},
	"repeat_until_succeed": {model.Decorator, "Repeat until succeed", repeatUntil(model.Success)},
	"runner":               {model.Task, "", (*node).runner},
	"wait":                 {model.Task, "", (*node).waitSeconds},
	"log":                  {model.Task, "", (*node).log},
	"succeed_rate":         {model.Task, "", (*node).succeedRate},
	"error":                {model.Task, "", func(n *node) *model.Node { return n.raise("it ends the bot with an error") }},
	"done":                 {model.Task, "", (*node).done},
}

// marksBotArmy leaves out the names that any game might give to its own actions.
func marksBotArmy(name string) bool {
	b, ok := botArmyBuiltIns[name]
	return ok && (b.kind != model.Task || name == "runner")
}

func forced(s model.Status) func(*node) *model.Node {
	return func(n *node) *model.Node { return model.Forced(s, n.children[0]) }
}

func repeatUntil(s model.Status) func(*node) *model.Node {
	return func(n *node) *model.Node {
		loop := model.Repeat(model.Int(-1), s, n.children[0])
		if s == model.Success {
			return loop
		}
		return model.Forced(model.Success, loop)
	}
}

func (n *node) repeatN() *model.Node {
	count, given := n.count("n")
	if !given {
		n.note("n has no value; 1 is used")
		count = model.Int(1)
	}
	if count.IsZero() {
		return model.Never(model.Success, n.children[0])
	}
	return model.Forced(model.Success, model.Repeat(count, 0, n.children[0]))
}

// random runs one child only. A RandomSelector goes on after a failure, so the result goes round it in a key.
func (n *node) random() *model.Node {
	succeeded, choice := n.OwnKey("choice_succeeded"), model.New(model.Random)
	for i, child := range n.children {
		record := model.Then(child, model.Store(succeeded, model.Bool(true)), model.Store(succeeded, model.Bool(false)))
		choice.Children = append(choice.Children, model.Forced(model.Success, record))
		if n.id == "random_weighted" {
			choice.Args = append(choice.Args, model.Arg{Value: n.weightOf(n.nodes[n.links[i].text])})
		}
	}
	if !slices.ContainsFunc(choice.Args, func(a model.Arg) bool { return !a.Value.IsZero() }) && choice.Args != nil {
		n.note("all its weights are 0, so its children get equal chances")
		choice.Args = nil
	}
	return model.New(model.Sequence, choice, model.Test(model.Holds(model.Key(succeeded))))
}

func (n *node) weightOf(child *value) model.Value {
	weight := n.value(propertiesOf(child).get("weight"))
	if f, ok := weight.Float(); ok && f >= 0 {
		return model.Number(f)
	}
	if weight.Key == "" {
		n.Note(originOf(child), "its weight is missing or no number of 0 or more; 1 is used")
		return model.Int(1)
	}
	return weight
}

var call = regexp.MustCompile(`(?s)^\s*([^\s(]+)\s*\((.*)\)`)

// call splits a title such as Module.function(1, "a").
func (n *node) call() (function, arguments string) {
	if match := call.FindStringSubmatch(n.title); match != nil {
		return match[1], strings.TrimSpace(match[2])
	}
	return n.title, ""
}

func (n *node) runner() *model.Node {
	n.used["weight"] = true
	function, arguments := n.call()
	if arguments == "" {
		return n.declared(cmp.Or(function, n.id))
	}
	return n.declared(function, model.Arg{Name: "args", Value: model.Text(arguments)})
}

// untranslated declares a built-in action whose title is not plain.
func (n *node) untranslated() *model.Node {
	n.note("its title does not give plain arguments, so it is a declared task, which the game has to supply")
	return n.runner()
}

// numbers gives the arguments in the title, if they are all numbers of 0 or more.
func (n *node) numbers() []float64 {
	var numbers []float64
	_, arguments := n.call()
	for argument := range strings.SplitSeq(arguments, ",") {
		f, ok := model.Text(argument).Float()
		if !ok || f < 0 || f > 1e9 {
			return nil
		}
		numbers = append(numbers, f)
	}
	return numbers
}

func (n *node) waitSeconds() *model.Node {
	switch seconds := n.numbers(); len(seconds) {
	case 1:
		return &model.Node{Op: model.Wait, Value: model.Number(1000 * seconds[0])}
	case 2:
		low, high := min(seconds[0], seconds[1]), max(seconds[0], seconds[1])
		return &model.Node{Op: model.Wait, Value: model.Number(500 * (low + high)), Spread: model.Number(500 * (high - low))}
	}
	return n.untranslated()
}

func (n *node) succeedRate() *model.Node {
	if rate := n.numbers(); len(rate) == 1 && rate[0] <= 1 {
		return model.If(&model.Cond{Op: model.Chance, Value: model.Number(rate[0])}, model.Failure, model.Always(model.Success))
	}
	return n.untranslated()
}

func (n *node) log() *model.Node {
	_, arguments := n.call()
	if message, err := strconv.Unquote(arguments); err == nil && message != "" && !template.MatchString(message) {
		return &model.Node{Op: model.Log, Value: model.Text(message)}
	}
	return n.untranslated()
}

func (n *node) done() *model.Node {
	n.note("it ends the bot; here it is a declared task, which the game has to supply and which should stop the agent")
	return n.runner()
}
