package reference

import (
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"
)

func (l *loader) scenario(y *yaml.Node) (s Scenario) {
	var step time.Duration
	var updates int
	l.mapping(y, fields{
		"format": func(y *yaml.Node) { oneOf(l, "1")(y) },
		"keys":   into(&s.Keys, mapOf(l.keyDefault)),
		"trees": func(y *yaml.Node) {
			if s.Trees = mapOf(l.node)(y); len(s.Trees) > 0 {
				s.Root = s.Trees[y.Content[0].Value]
			}
		},
		"run": func(y *yaml.Node) {
			l.mapping(y, fields{
				"step":    into(&step, l.duration),
				"updates": into(&updates, l.number),
				"events":  into(&s.Events, listOf(l.event)),
			})
		},
		"expect": func(y *yaml.Node) {
			for line := range strings.Lines(y.Value) {
				s.Expect = append(s.Expect, strings.TrimSpace(line))
			}
		},
	})
	for range updates {
		s.Steps = append(s.Steps, step)
	}
	return s
}

func (l *loader) keyDefault(y *yaml.Node) (v Value) {
	l.mapping(y, fields{"type": func(*yaml.Node) {}, "default": into(&v, l.value)})
	return v
}

func (l *loader) event(y *yaml.Node) (e Event) {
	l.mapping(y, fields{"update": into(&e.Update, l.number), "set": into(&e.Set, mapOf(l.value))})
	return e
}

func (l *loader) node(y *yaml.Node) *Node {
	n := &Node{}
	l.mapping(y, fields{
		"type":       into(&n.Type, oneOf(l, Selector, Sequence, Parallel, SimpleParallel, Wait, Stub, Subtree)),
		"name":       into(&n.Name, text),
		"decorators": into(&n.Decorators, listOf(l.decorator)),
		"services":   into(&n.Services, listOf(l.service)),
		"children":   into(&n.Children, listOf(l.node)),
		"need":       into(&n.Need, l.number),
		"finish":     func(y *yaml.Node) { n.Delayed = oneOf(l, "immediate", "delayed")(y) == "delayed" },
		"time":       into(&n.Time, l.operand),
		"set":        into(&n.Set, mapOf(l.value)),
		"after": func(y *yaml.Node) {
			if n.Never = y.Value == "never"; !n.Never {
				n.After = new(l.duration(y))
			}
		},
		"result":   into(&n.Results, listOf(l.result)),
		"abort":    func(y *yaml.Node) { n.Abort = new(l.duration(y)) },
		"end-turn": into(&n.EndTurn, l.flag),
		"tree":     into(&n.Tree, text),
		"map":      into(&n.Map, mapOf(l.operand)),
	})
	return n
}

func (l *loader) decorator(y *yaml.Node) (d Decorator) {
	modes := []string{None: "none", Self: "self", LowerPriority: "lower-priority", Both: "both"}
	l.mapping(y, fields{
		"type": into(&d.Type, oneOf(l, IsSet, Compare, Cooldown, TimeLimit, Hold, Loop,
			ForceSuccess, ForceFailure, Invert, Override)),
		"not":       into(&d.Not, l.flag),
		"aborts":    func(y *yaml.Node) { d.Aborts = AbortMode(slices.Index(modes, oneOf(l, modes...)(y))) },
		"notify":    func(y *yaml.Node) { d.ValueChange = oneOf(l, "result-change", "value-change")(y) == "value-change" },
		"key":       into(&d.Key, text),
		"op":        into(&d.Op, oneOf(l, "<", "<=", "==", "!=", ">=", ">")),
		"value":     into(&d.Value, l.operand),
		"time":      into(&d.Time, l.operand),
		"starts-on": into(&d.StartsOn, listOf(l.result)),
		"count": func(y *yaml.Node) {
			if y.Value != "forever" {
				d.Count = l.number(y)
			}
		},
		"until":   into(&d.Until, l.result),
		"child":   into(&d.Child, l.number),
		"on-exit": into(&d.OnExit, l.flag),
	})
	return d
}

func (l *loader) service(y *yaml.Node) (s Service) {
	l.mapping(y, fields{
		"type":        func(y *yaml.Node) { oneOf(l, Stub)(y) },
		"name":        into(&s.Name, text),
		"interval":    into(&s.Interval, l.duration),
		"every-entry": into(&s.EveryEntry, l.flag),
		"set":         into(&s.Set, mapOf(l.value)),
	})
	return s
}
