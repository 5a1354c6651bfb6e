package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/witness"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/lang/expr"
)

// node writes a node, with its first line after one indent and the rest after another.
func (w *writer) node(n *node, first, rest string) {
	fields := w.fields(n)
	if len(n.decorators)+len(n.services)+len(n.children) == 0 {
		w.place(n, first+flow(fields...))
		return
	}
	for _, field := range fields {
		w.place(n, first+field)
		first = rest
	}
	for i, attached := range [][]*node{n.decorators, n.services} {
		if len(attached) > 0 {
			w.line("%s%s:", rest, []string{"decorators", "services"}[i])
		}
		for _, p := range attached {
			w.place(p, rest+"  - "+flow(w.fields(p)...))
		}
	}
	if len(n.children) > 0 {
		w.line("%schildren:", rest)
	}
	for _, child := range n.children {
		w.node(child, rest+"  - ", rest+"    ")
	}
}

func (w *writer) place(n *node, line string) {
	w.nodeAt[len(w.lines)] = n
	w.lines = append(w.lines, line)
}

func (w *writer) fields(n *node) []string {
	var fields []string
	if w.stubbed[n] {
		fields = w.stubFields(n)
	} else {
		fields = w.settings(n, *n.Recipe.Own)
	}
	add := func(when bool, field string) {
		if when {
			fields = append(fields, field)
		}
	}
	if n.HasName {
		fields = slices.Insert(fields, 1, "name: "+word(n.Name))
	}
	if n.Kind == bt.KindDecorator && n.IsCondition {
		add(n.Negated, "not: true")
		add(n.Aborts != bt.None || !w.stubbed[n] && n.Type == "TimeLimit", "aborts: "+n.Aborts.String())
		add(n.Recipe.ValueChange && (!w.stubbed[n] || len(n.Recipe.Observes) > 0), "notify: value-change")
		add(n.Recipe.Interval > 0 && !w.stubbed[n], "interval: "+n.Recipe.Interval.String())
	}
	return fields
}

func (w *writer) settings(n *node, own record.Setting) []string {
	fields := []string{"type: " + word(own.Type)}
	for _, field := range own.Fields {
		if text := w.setting(n, field); !isUsual(own.Type, field.Name, text) {
			fields = append(fields, word(field.Name)+": "+text)
		}
	}
	return fields
}

// isUsual is true for a property that says no more than its absence would.
func isUsual(typ, name, text string) bool {
	const usual = " Wait.updates=0 Cooldown.starts-locked=false Loop.at-once=false RunLimit.resets=never Parallel.need=0 "
	return text == `""` && typ == "Loop" || strings.Contains(usual, " "+typ+"."+name+"="+text+" ")
}

func (w *writer) setting(n *node, s record.Setting) string {
	switch {
	case s.Text != nil:
		return constant(*s.Text)
	case s.Key != "":
		return word("$" + w.use(slot{key: cmp.Or(n.Recipe.Keys[s.Key], s.Key)}))
	case s.Expression != "":
		text := s.Expression
		for _, name := range slices.Backward(expr.KeySpans(text)) {
			if key, isKey := n.Recipe.Keys[name.Text]; isKey {
				text = text[:name.From] + expr.QuoteName(w.use(slot{key: key})) + text[name.To:]
			}
		}
		return strconv.Quote("$" + text)
	case s.Type != "":
		return flow(w.settings(n, s)...)
	}
	var items []string
	for _, item := range s.Items {
		items = append(items, w.setting(n, item))
	}
	return list(items)
}

func (w *writer) stubFields(n *node) []string {
	typ, asks := "Stub", n.Recipe.Asks
	var own []string
	switch {
	case n.Kind == bt.KindService:
		own = w.serviceFields(n)
	case n.Kind == bt.KindDecorator:
		own = w.decoratorFields(n)
	case len(n.children) == 0:
		own, asks = w.taskFields(n)
	case n.Flow == bt.FlowParallel:
		typ = "StubParallel"
	case n.Dynamic && len(n.children) == 1:
		typ = "StubComposite"
	case n.Dynamic:
		typ, asks = "StubComposite", []witness.Question{witness.First}
	default:
		typ = "StubComposite"
	}
	fields := []string{"type: " + typ, "for: " + word(n.Type)}
	for _, q := range asks {
		if q < witness.Questions {
			fields = append(fields, properties[q]+": "+word("$"+w.use(slot{node: n, question: q})))
		}
	}
	return append(fields, own...)
}

// taskFields also gives the questions whose answers need a key.
func (w *writer) taskFields(n *node) (fields []string, asks []witness.Question) {
	starts, slow := slot{node: n, question: witness.Starts}, slot{node: n, question: witness.AbortsSlowly}
	switch result := w.initial[starts]; {
	case w.varies[starts]:
		fields, asks = []string{"after: never"}, []witness.Question{witness.Starts}
	case result == bt.Failed.String():
		fields = []string{"result: failed"}
	case result != bt.Succeeded.String():
		fields = []string{"after: never"}
	}
	if w.varies[slow] || w.initial[slow] == "true" {
		asks = append(asks, witness.AbortsSlowly)
	}
	return fields, asks
}

func (w *writer) decoratorFields(n *node) (fields []string) {
	if n.Recipe.ValueChange && len(n.Recipe.Observes) > 0 {
		var keys []string
		for _, key := range n.Recipe.Observes {
			keys = append(keys, word("$"+w.use(slot{key: key})))
		}
		fields = append(fields, "watches: "+list(keys))
	}
	if n.Recipe.RestartsWhenPassing {
		fields = append(fields, "restarts: true")
	}
	if n.Recipe.RepeatsAtOnce {
		fields = append(fields, "at-once: true")
	}
	return fields
}

func (w *writer) serviceFields(n *node) []string {
	if !w.listed[n] {
		fields := []string{"interval: " + n.Recipe.Interval.String()}
		if n.Recipe.EveryEntry {
			fields = append(fields, "every-entry: true")
		}
		return fields
	}
	fields := []string{"interval: 0s", "runs: " + updates(w.services[n])}
	if len(w.onEntry[n]) > 0 {
		fields = append(fields, "on-entry: "+updates(w.onEntry[n]))
	}
	return fields
}

// updates writes none as 0, which is no update, since an empty list would be no limit.
func updates(numbers []int) string {
	if len(numbers) == 0 {
		return "[0]"
	}
	return strings.ReplaceAll(fmt.Sprint(numbers), " ", ", ")
}
