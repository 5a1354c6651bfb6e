package replay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/witness"
	"github.com/kinome/kinome/internal/debugger/record"
)

// cast says how a take is played: on which tree, and with what as Stubs.
type cast struct {
	*take
	tree  *node
	keys  map[string]record.KeyInfo
	start map[string]string // the keys' values
	// part gives the node that plays a recorded one, and stubbed those that are Stubs.
	part    map[*node]*node
	stubbed map[*node]bool
	// rests has the agent paused in all updates in which it did nothing, for one that was denied turns.
	rests bool
	// listed has the services that run in the recorded updates, and not by their interval.
	listed map[*node]bool
}

func newCast(t *take) *cast {
	c := &cast{take: t, tree: t.root, keys: t.keys, start: t.values, part: map[*node]*node{}, stubbed: map[*node]bool{}, listed: map[*node]bool{}}
	for _, n := range t.root.all() {
		c.part[n], c.stubbed[n], c.listed[n] = n, !c.canStay(n), n.Recipe.Irregular
	}
	return c
}

func (c *cast) canStay(n *node) bool {
	for _, name := range n.Recipe.Keys {
		if key, known := c.keys[name]; !known || key.Form == record.FormText {
			return false
		}
	}
	return n.Recipe.Own != nil
}

// demote makes Stubs of some places, and reports whether that changes anything.
func (c *cast) demote(places ...*node) (changed bool) {
	for _, n := range places {
		// No Stub can stand for what the engine does by itself, such as a Selector or a Resume.
		isEngines := n != nil && len(n.Recipe.Asks) == 0 && (n.Kind == bt.KindComposite || n.Type == "Resume")
		switch {
		case n == nil || isEngines:
		case n.Kind == bt.KindService:
			changed, c.listed[n] = changed || !c.listed[n], true
		default:
			changed, c.stubbed[n] = changed || !c.stubbed[n], true
		}
	}
	return changed
}

// blame makes Stubs of what may have caused a step to be missed or made, the likeliest first.
func (c *cast) blame(steps ...step) bool {
	var causes, nodes, decorators, above []*node
	for _, s := range steps {
		if s.node == nil {
			continue
		}
		causes, decorators = append(causes, s.by), append(decorators, s.node.decorators...)
		if s.kind == bt.EventExit || s.kind == bt.EventService {
			nodes = append(nodes, s.node)
		}
		for n := s.node.parent; n != nil; n = n.parent {
			above = append(append(above, n), n.decorators...)
		}
	}
	if slices.ContainsFunc([][]*node{causes, nodes, decorators, above, c.tree.all()}, func(places []*node) bool { return c.demote(places...) }) {
		return true
	}
	if !c.rests {
		c.rests = true
		return true
	}
	// A Resume may go back where it did not, since the scenario's dynamic calls keep all their trees.
	i := slices.IndexFunc(above, func(n *node) bool { return n.Type == "Resume" && !c.stubbed[n] })
	if i >= 0 {
		c.stubbed[above[i]] = true
	}
	return i >= 0
}

// label is what the scenario's engine calls a place.
func label(n *node) string {
	if n.HasName {
		return n.Name
	}
	return n.Type
}

func pathOf(n *node) string {
	if n.parent == nil {
		return label(n)
	}
	twins := 0
	for _, sibling := range n.parent.children[:slices.Index(n.parent.children, n)] {
		twins += witness.Yes(label(sibling) == label(n))
	}
	if twins > 0 {
		return fmt.Sprintf("%s/%s[%d]", pathOf(n.parent), label(n), twins+1)
	}
	return pathOf(n.parent) + "/" + label(n)
}

// handle gives the shortest words by which an event can name a node.
func (c *cast) handle(n *node) string {
	isRival := func(other *node) bool { return other != n && (label(other) == label(n) || other.Type == label(n)) }
	if slices.ContainsFunc(c.tree.all(), isRival) {
		return pathOf(n)
	}
	return label(n)
}

// properties names the property of a Stub that has the key for each question.
var properties = [witness.Questions]string{
	witness.Passes: "passes", witness.IsReady: "ready", witness.Repeats: "repeats", witness.IfSucceeded: "if-succeeded",
	witness.IfFailed: "if-failed", witness.BeforeRound: "before-round", witness.Starts: "starts", witness.AbortsSlowly: "slow-abort",
	witness.First: "first", witness.Then: "then", witness.Prefers: "prefers", witness.Outranks: "outranks", witness.Decides: "decides",
}

func isYesOrNo(q witness.Question) bool {
	return q <= witness.Repeats || q == witness.AbortsSlowly || q == witness.Outranks
}

const running = "running"

// answerText gives an answer as a Stub's key holds it.
func answerText(q witness.Question, answer int) string {
	switch {
	case isYesOrNo(q):
		return strconv.FormatBool(answer != 0)
	case answer < 0:
		return bt.Result(-answer).String()
	case q == witness.First || q == witness.Then || q == witness.Prefers:
		return strconv.Itoa(answer)
	}
	return running
}

// names gives out names that are unique, and that a file reads as they are.
type names struct {
	given map[string]string
	taken map[string]bool
}

func newNames(reserved ...string) *names {
	n := &names{given: map[string]string{}, taken: map[string]bool{}}
	for _, name := range reserved {
		n.taken[name] = true
	}
	return n
}

func (n *names) of(id, wish string) string {
	const longest = 60
	if n.given[id] == "" {
		runes := []rune(strings.Trim(wish, "$() "))
		wish = strings.TrimSpace(string(runes[max(0, len(runes)-longest):]))
		if wish == "" {
			wish = "entity"
		}
		name := wish
		for i := 2; n.taken[strings.ToLower(name)]; i++ {
			name = wish + " " + strconv.Itoa(i)
		}
		n.given[id], n.taken[strings.ToLower(name)] = name, true
	}
	return n.given[id]
}
