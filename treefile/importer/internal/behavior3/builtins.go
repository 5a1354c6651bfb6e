package behavior3

import (
	"math"
	"slices"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/model"
)

// builtIn is a node type of the format, with the title that the editor gives it.
type builtIn struct {
	kind  model.Kind
	title string
	build func(*node) *model.Node
}

var builtIns = map[string]builtIn{
	"Sequence":           {model.Composite, "", composite(model.Sequence, true)},
	"Priority":           {model.Composite, "", composite(model.Fallback, true)},
	"MemSequence":        {model.Composite, "", composite(model.Sequence, false)},
	"MemPriority":        {model.Composite, "", composite(model.Fallback, false)},
	"Inverter":           {model.Decorator, "", composite(model.Invert, false)},
	"Repeater":           {model.Decorator, "Repeat <maxLoop>x", repeater(0)},
	"RepeatUntilFailure": {model.Decorator, "Repeat Until Failure", repeater(model.Failure)},
	"RepeatUntilSuccess": {model.Decorator, "Repeat Until Success", repeater(model.Success)},
	"Limiter":            {model.Decorator, "Limit <maxLoop> Activations", (*node).limiter},
	"MaxTime":            {model.Decorator, "Max <maxTime>ms", (*node).maxTime},
	"Wait":               {model.Task, "Wait <milliseconds>ms", (*node).wait},
	"Succeeder":          {model.Task, "", always(model.Success)},
	"Failer":             {model.Task, "", always(model.Failure)},
	"Runner":             {model.Task, "", always(model.Running)},
	"Error":              {model.Task, "", func(n *node) *model.Node { return n.raise("it gives ERROR") }},
}

// stateful has the types that keep a place, a count or a time while they are open.
var stateful = []string{"MemSequence", "MemPriority", "Repeater", "RepeatUntilFailure", "RepeatUntilSuccess", "MaxTime", "Wait"}

func (n *node) builtIn(b builtIn) *model.Node {
	// The editor's own titles repeat the type and its properties, and would go stale.
	written := n.json.get("title").String()
	if b.kind != model.Task && strings.EqualFold(written, n.id) || written == b.title {
		n.title = ""
	}
	switch count := len(n.children); {
	case b.kind == model.Task && count > 0:
		n.origin.Fail("it is a leaf, but has children; move them to a composite")
	case b.kind == model.Decorator && count > 1:
		n.origin.Fail("it is a decorator, but has %d children; put them in a composite", count)
	case b.kind == model.Decorator && count == 0:
		return n.raise("a decorator with no child gives ERROR")
	case b.kind == model.Composite && count == 0:
		if strings.HasSuffix(strings.ToLower(n.id), "sequence") {
			n.note("it has no children, so it succeeds")
			return model.Always(model.Success)
		}
		n.note("it has no children, so it fails")
		return model.Always(model.Failure)
	}
	result := b.build(n)
	result.StaysOpen = slices.Contains(stateful, n.id)
	for _, p := range n.properties.all() {
		if !n.used[p.name] && p.name != "weight" && constant(p).Text != "" {
			n.note("its property %q has no counterpart, and is left out", p.name)
		}
	}
	return result
}

func composite(op model.Op, reactive bool) func(*node) *model.Node {
	return func(n *node) *model.Node { return &model.Node{Op: op, Reactive: reactive, Children: n.children} }
}

func always(s model.Status) func(*node) *model.Node {
	return func(*node) *model.Node { return model.Always(s) }
}

func (n *node) raise(cause string) *model.Node {
	n.note("%s, which Kinome lacks: here it sets the key %s, on which the whole tree is aborted and fails", cause, errorKey[1:])
	n.raises = true
	return model.New(model.Sequence, model.Store(errorKey, model.Bool(true)), model.Always(model.Failure))
}

// number reads a key or a number. Editors write numbers as text too, and nothing as empty text.
func (n *node) number(name string) (v model.Value, given bool) {
	n.used[name] = true
	p := n.properties.get(name)
	if v = n.value(p); v.Key != "" {
		return v, true
	}
	if strings.TrimSpace(v.Text) == "" {
		return model.Value{}, false
	}
	f, ok := v.Float()
	if !ok || p.is(boolean) || math.Abs(f) > 1e12 {
		return n.StandIn(n.origin, name, v.Text, "a number of at most 12 digits"), true
	}
	return model.Number(f), true
}

// count reads a number of rounds.
func (n *node) count(name string) (v model.Value, given bool) {
	v, given = n.number(name)
	if f, ok := v.Float(); ok && f < 0 {
		return model.Int(-1), true
	} else if ok {
		return model.Number(min(math.Ceil(f), math.MaxInt32)), true
	}
	return v, given
}

func (n *node) time(name string) (v model.Value, given bool) {
	v, given = n.number(name)
	if f, _ := v.Float(); f < 0 {
		return n.StandIn(n.origin, name, v.Text, "a time of 0 or more"), true
	}
	return v, given
}

func repeater(until model.Status) func(*node) *model.Node {
	return func(n *node) *model.Node {
		count, given := n.count("maxLoop")
		switch {
		case !given:
			count = model.Int(-1)
		case count.IsZero() && until == 0:
			return model.Never(model.Success, n.children[0])
		case count.IsZero():
			return model.New(model.Sequence, n.raise("a maxLoop of 0 gives ERROR"), n.children[0])
		}
		return model.Repeat(count, until, n.children[0])
	}
}

func (n *node) unlimited(property string) *model.Node {
	n.note("%s is missing or 0, which behavior3 refuses; here there is no limit", property)
	return model.New(model.Sequence, n.children...)
}

func (n *node) limiter() *model.Node {
	limit, given := n.count("maxLoop")
	if !given || limit.IsZero() {
		return n.unlimited("maxLoop")
	}
	if limit == model.Int(-1) {
		return model.Never(model.Failure, n.children[0])
	}
	return &model.Node{Op: model.Limit, Value: limit, Children: n.children}
}

func (n *node) maxTime() *model.Node {
	limit, given := n.time("maxTime")
	if !given || limit.IsZero() {
		return n.unlimited("maxTime")
	}
	n.note("the child is aborted in the update that reaches the time; behavior3 ticks it once more, and fails only when past the time")
	return &model.Node{Op: model.Timeout, Value: limit, Children: n.children}
}

func (n *node) wait() *model.Node {
	time, given := n.time("milliseconds")
	if !given || time.IsZero() {
		time = model.Int(0)
	} else {
		n.NoteAll(n.origin, "it ends in the update that reaches its time; in behavior3 a tick exactly on time does not end it yet")
	}
	return &model.Node{Op: model.Wait, Value: time}
}
