package replay

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/lang/stubs"
)

// Comparison is what comes of playing a recorded run's inputs on an edited tree.
type Comparison struct {
	// Span is the updates that were played.
	Span Span `json:"span"`
	// Parts is false if both runs enter and leave the same tasks and named nodes throughout.
	Parts bool `json:"parts"`
	// Update and Seconds say where they part. Was and Now are what each does there, or empty if it does no more in that update.
	Update  int     `json:"update,omitempty"`
	Seconds float64 `json:"time,omitempty"`
	Was     string  `json:"was,omitempty"`
	Now     string  `json:"now,omitempty"`
	// WasPath and NowPath are the paths of those nodes, each in its own tree.
	WasPath string `json:"wasPath,omitempty"`
	NowPath string `json:"nowPath,omitempty"`
	// Blind has the paths of the places that are new or edited, but depend on the world, so that their effect is not known.
	Blind []string `json:"blind,omitempty"`
	// Unseen names the game's own types, an edit to which is not even noticed without the game.
	Unseen []string `json:"unseen,omitempty"`
}

// WhatIf plays an agent's inputs on the one of some trees that has its tree's name. The others serve its dynamic calls.
func WhatIf(h *record.History, span Span, trees []*bt.Tree) (*Comparison, error) {
	recorded, _, err := rehearse(h, span)
	if err != nil {
		return nil, err
	}
	e := edit{trees: trees, keys: map[string]record.KeyInfo{}, standIns: map[*record.Place]bool{}, namesComponents: map[*record.Place]bool{}}
	name := recorded.entries[0].Tree.Name
	root := e.describe(name)
	if root == nil {
		return nil, fmt.Errorf("the agent ran a tree called %q, and there is none of that name; give the file that has it", name)
	}
	c, blind := e.recast(recorded, root)
	var played []step
	for {
		var refused []*node
		played, refused, err = c.play()
		if err == nil {
			break
		}
		if !c.demote(refused...) {
			return nil, fmt.Errorf("the edited tree cannot be played without its game: %w", err)
		}
	}
	result := &Comparison{Span: Span{c.first, c.last}, Blind: blind, Unseen: e.unseen()}
	was, now, parts := firstDifference(notable(c.steps()), notable(played), func(a, b step) bool {
		return a.update == b.update && a.kind == b.kind && a.result == b.result && c.part[a.node] == b.node
	})
	if parts {
		result.Parts, result.Update = true, earlier(was, now)+c.first-1
		at, _ := h.Clock(result.Update)
		result.Seconds = at.Seconds()
	}
	if was.node != nil {
		result.Was, result.WasPath = was.text(), was.node.Path
	}
	if now.node != nil {
		result.Now, result.NowPath = now.text(), now.node.Path
	}
	return result, nil
}

// notable leaves out the steps that an edit changes without changing what the agent does.
func notable(steps []step) []step {
	return slices.DeleteFunc(steps, func(s step) bool {
		isRun := s.kind == bt.EventEnter || s.kind == bt.EventExit
		return !isRun || s.node.Kind != bt.KindTask && !s.node.HasName
	})
}

// edit is the edited trees.
type edit struct {
	trees    []*bt.Tree
	keys     map[string]record.KeyInfo
	standIns map[*record.Place]bool
	// These are described otherwise without the game, but with the same numbers.
	namesComponents map[*record.Place]bool
}

// describe gives nil if there is no such tree.
func (e *edit) describe(name string) *record.Place {
	i := slices.IndexFunc(e.trees, func(t *bt.Tree) bool { return t.Name() == name })
	if i < 0 {
		return nil
	}
	world := donburi.NewWorld()
	tree, places := record.Describe(bt.New(world).Attach(world.Entry(world.Create(scratch)), e.trees[i]))
	addKeys(e.keys, tree)
	for i, p := range places {
		isGames := p.Kind() == bt.KindComposite && tree.Places[i].Recipe.Own != nil && tree.Places[i].Recipe.Own.Type != p.Type()
		e.standIns[tree.Places[i]], e.namesComponents[tree.Places[i]] = isGames || stubs.IsStandIn(p), p.Property("with") != nil
	}
	return tree.Root
}

var scratch = donburi.NewTag()

// recast gives each recorded place's part to its like in the edited tree.
func (e *edit) recast(recorded *cast, root *record.Place) (c *cast, blind []string) {
	c = &cast{
		take: recorded.take, tree: merge(nil, nil, root, map[*record.Place]*node{})[0], keys: e.keys, start: maps.Clone(recorded.start),
		part: map[*node]*node{}, stubbed: map[*node]bool{}, listed: map[*node]bool{}, rests: recorded.rests,
	}
	e.pair(c, recorded.tree, c.tree)
	e.pairMoved(c, recorded.tree)
	for name, key := range recorded.keys {
		edited, stays := c.keys[name]
		if !stays {
			c.keys[name] = key
		} else if edited.Type != key.Type || c.start[name] == key.Default && key.Default != "" {
			delete(c.start, name) // the edited default reaches it, as in a reload
		}
	}
	roles := map[*node]*node{}
	for old, n := range c.part {
		roles[n] = old
	}
	for _, n := range c.tree.all() {
		old := roles[n]
		isEdited := old == nil || e.isRetuned(old.Place, n.Place)
		c.stubbed[n] = e.standIns[n.Place] || e.namesComponents[n.Place] || !c.canStay(n) || !isEdited && recorded.stubbed[old]
		if c.stubbed[n] && isEdited && !n.Dynamic {
			blind = append(blind, n.Path)
		}
		if c.stubbed[n] && old != nil {
			played := *n.Place
			played.Recipe, played.Flow, played.IsCondition = old.Recipe, old.Flow, old.IsCondition
			n.Place, c.listed[n] = &played, recorded.listed[old]
		}
	}
	return c, blind
}

var number = regexp.MustCompile(`\b\d[\d.]*`)

func (e *edit) isRetuned(old, now *record.Place) bool {
	switch {
	case e.standIns[now]:
		return false
	case e.namesComponents[now]:
		return !slices.Equal(number.FindAllString(old.Description, -1), number.FindAllString(now.Description, -1))
	}
	return old.Description != now.Description || !reflect.DeepEqual(old.Recipe.Own, now.Recipe.Own)
}

func (e *edit) unseen() []string {
	types := map[string]bool{}
	for p, isStandIn := range e.standIns {
		if isStandIn {
			types[p.Type] = true
		}
	}
	return slices.Sorted(maps.Keys(types))
}

// pair matches two nodes, and what is beneath them by name and type, in order.
func (e *edit) pair(c *cast, old, n *node) {
	c.part[old] = n
	if n.Dynamic && len(n.children) == 0 {
		for _, child := range old.children {
			called := strings.TrimSuffix(strings.TrimPrefix(child.id[len(old.id):], "/("), ")")
			pasted := merge(nil, n, cmp.Or(e.describe(called), child.Place), map[*record.Place]*node{})[0]
			for _, p := range pasted.all() {
				p.id = child.id + p.id
			}
			n.children = append(n.children, pasted)
			e.pair(c, child, pasted)
		}
	}
	for _, lists := range [][2][]*node{{old.decorators, n.decorators}, {old.services, n.services}, {old.children, n.children}} {
		free := slices.Clone(lists[1])
		for _, o := range lists[0] {
			i := slices.IndexFunc(free, func(p *node) bool { return isAlike(o, p) && o.Description == p.Description })
			if i < 0 {
				i = slices.IndexFunc(free, func(p *node) bool { return isAlike(o, p) })
			}
			if i >= 0 && c.part[o] == nil {
				e.pair(c, o, free[i])
				free = slices.Delete(free, i, i+1)
			}
		}
	}
}

func isAlike(a, b *node) bool { return a.Kind == b.Kind && a.Type == b.Type && a.Name == b.Name }

// pairMoved matches what is left over, wherever it stands: by name, or if it has been renamed by its description.
func (e *edit) pairMoved(c *cast, recorded *node) {
	isRenamed := func(a, b *node) bool {
		return a.Kind == b.Kind && a.Description == b.Description && c.part[a.parent] == b.parent
	}
	for _, matches := range []func(a, b *node) bool{isAlike, isRenamed} {
		for _, old := range recorded.all() {
			if c.part[old] != nil {
				continue
			}
			taken, places := slices.Collect(maps.Values(c.part)), c.tree.all()
			if i := slices.IndexFunc(places, func(n *node) bool { return matches(old, n) && !slices.Contains(taken, n) }); i >= 0 {
				e.pair(c, old, places[i])
			}
		}
	}
}
