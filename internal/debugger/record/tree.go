// Package record keeps the past of a system's agents, and gives it back as plain data: the one model of a
// tree, and of an agent at a moment, that the inspector, the editor and the command line show.
//
// A [Recorder] appends records to a journal. A file holds that journal, a [Follower] gives one agent's part of it,
// and a [History] is what those bytes mean. docs/debugging.md describes the format.
package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/witness"
)

// Tree is a tree as an agent ran it, with its subtrees pasted in. It does not change.
type Tree struct {
	Name string `json:"name"`
	Root *Place `json:"root"`
	// Keys are numbered as writes number them, so some are Hidden.
	Keys []KeyInfo `json:"keys,omitempty"`
	// Places go by their Index.
	Places []*Place `json:"-"`
}

// KeyInfo describes a key.
type KeyInfo struct {
	Name string `json:"name"`
	// Type is what files call the type if it is built in, and otherwise what Go does.
	Type    string   `json:"type"`
	Form    Form     `json:"form"`
	Choices []string `json:"choices,omitempty"`
	// Default is the exact value that it starts with, unless it holds entities or has FormText.
	Default string `json:"default,omitempty"`
	Hidden  bool   `json:"hidden,omitempty"`
}

// Place is a node, decorator or service.
type Place struct {
	Kind        bt.Kind `json:"kind"`
	Type        string  `json:"type"`
	Name        string  `json:"name"`
	HasName     bool    `json:"named,omitempty"`
	Icon        string  `json:"icon,omitempty"`
	Description string  `json:"description,omitempty"`
	// Subtree names the tree that is called here. That of a Dynamic call is its one child.
	Subtree string       `json:"subtree,omitempty"`
	Dynamic bool         `json:"dynamic,omitempty"`
	Flow    bt.Flow      `json:"flow,omitempty"`
	Aborts  bt.AbortMode `json:"aborts,omitempty"`
	Negated bool         `json:"not,omitempty"`
	// Reads names the keys that it reads.
	Reads []string `json:"reads,omitempty"`
	// Order is an attachment's position among its node's decorators and services.
	Order  int    `json:"order,omitempty"`
	Recipe Recipe `json:"recipe"`

	Decorators []*Place `json:"decorators,omitempty"`
	Services   []*Place `json:"services,omitempty"`
	Children   []*Place `json:"children,omitempty"`

	// Index and Path are those of [bt.Place].
	Index int    `json:"-"`
	Path  string `json:"-"`
	// Parent is the composite above a node, and the node of a decorator or a service.
	Parent      *Place `json:"-"`
	IsCondition bool   `json:"-"`
}

// Recipe is what it takes to write a place into a file again, as itself or as a Stub.
type Recipe struct {
	// Own is set for a built-in that depends on its keys and the clock alone.
	Own *Setting `json:"own,omitempty"`
	// Keys gives the agent's name for each key that it names.
	Keys     map[string]string  `json:"keys,omitempty"`
	Observes []string           `json:"observes,omitempty"`
	Asks     []witness.Question `json:"asks,omitempty"`

	Interval            time.Duration `json:"interval,omitempty"`
	Irregular           bool          `json:"irregular,omitempty"` // a service with a deviation
	EveryEntry          bool          `json:"everyEntry,omitempty"`
	ValueChange         bool          `json:"valueChange,omitempty"`
	RestartsWhenPassing bool          `json:"restarts,omitempty"`
	RepeatsAtOnce       bool          `json:"atOnce,omitempty"`
}

// Setting is the value of a property: a constant's text, a key, an expression, a list, or a type with its fields.
type Setting struct {
	Name       string    `json:"name,omitempty"` // of the property
	Text       *string   `json:"text,omitempty"`
	Key        string    `json:"key,omitempty"`
	Expression string    `json:"expression,omitempty"`
	Items      []Setting `json:"items,omitempty"`
	Type       string    `json:"type,omitempty"`
	Fields     []Setting `json:"fields,omitempty"`
}

// IsNode reports whether the place is a task or a composite.
func (p *Place) IsNode() bool { return p.Kind == bt.KindTask || p.Kind == bt.KindComposite }

// Node gives the node that a decorator or a service is attached to. A node gives itself.
func (p *Place) Node() *Place {
	if p.IsNode() {
		return p
	}
	return p.Parent
}

// Stack lists a node, its decorators and its services.
func (p *Place) Stack() []*Place { return slices.Concat([]*Place{p}, p.Decorators, p.Services) }

// mostPathBytes bounds the paths of a tree, since a few long names above many places would take far more than their text.
const mostPathBytes = 256 << 20

// ParseTree reads a tree from its JSON.
func ParseTree(text []byte) (*Tree, error) {
	t := &Tree{}
	if err := json.Unmarshal(text, t); err != nil {
		return nil, errors.New("a tree cannot be read")
	}
	return t, t.link()
}

// link fills in what the JSON leaves out.
func (t *Tree) link() error {
	room := mostPathBytes
	var visit func(places []*Place, parent *Place, separator string, twins map[string]int) error
	visit = func(places []*Place, parent *Place, separator string, twins map[string]int) error {
		for _, p := range places {
			isAttached := separator == ":"
			if p == nil || p.Kind > bt.KindService || p.IsNode() == isAttached || room < 0 {
				return errors.New("a tree is malformed or too large")
			}
			p.Index, p.Parent, p.Path = len(t.Places), parent, p.Name
			p.IsCondition = slices.Contains(p.Recipe.Asks, witness.Passes)
			twins[p.Name]++
			if twins[p.Name] > 1 {
				p.Path = fmt.Sprintf("%s[%d]", p.Name, twins[p.Name])
			}
			if parent != nil {
				p.Path = parent.Path + separator + p.Path
			}
			t.Places, room = append(t.Places, p), room-len(p.Path)
			if isAttached {
				p.Decorators, p.Services, p.Children = nil, nil, nil
				continue
			}
			attached := slices.Concat(p.Decorators, p.Services)
			if !slices.Contains(attached, nil) {
				slices.SortStableFunc(attached, func(a, b *Place) int { return cmp.Compare(a.Order, b.Order) })
			}
			if err := visit(attached, p, ":", map[string]int{}); err != nil {
				return err
			}
			if err := visit(p.Children, p, "/", map[string]int{}); err != nil {
				return err
			}
		}
		return nil
	}
	return visit([]*Place{t.Root}, nil, "/", map[string]int{})
}
