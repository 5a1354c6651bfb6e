package model

import "github.com/kinome/kinome/treefile/importer/internal/source"

// Kind is the part that a game's node type plays.
type Kind uint8

// The kinds.
const (
	Task Kind = iota
	Condition
	Decorator
	Composite
)

// KindOf is the kind of an undeclared node with that many children.
func KindOf(children int) Kind { return []Kind{Task, Decorator, Composite}[min(children, 2)] }

// Declaration is a node type that the game has to supply.
type Declaration struct {
	Name, Help string
	At         source.Place // of its first use
	Kind       Kind
	Ports      []Port
	// Instant marks a task that never runs for longer than a tick.
	Instant bool
}

// Port is what the source says of a declared type's parameter.
type Port struct {
	Name, Help string
	Type       Type
	// Foreign is the source's name for a type that Kinome lacks.
	Foreign string
	Default Value
	Output  bool
}

// Use is a declared type with the arguments of one node.
type Use struct {
	Type *Declaration
	Args []Arg
	// Keys are those that a script's text names.
	Keys []string
}

// Arg is a named value.
type Arg struct {
	Name  string
	Value Value
}

// Node makes the node that runs u.
func (u Use) Node(children ...*Node) *Node {
	if u.Type.Kind == Condition {
		return Test(&Cond{Op: Declared, Use: u})
	}
	return &Node{Op: Custom, Use: u, Children: children}
}

type typeID struct {
	name string
	kind Kind
}

// Declare gives the project's type of that name and kind, which is d if there is none yet.
func (p *Project) Declare(d Declaration) *Declaration {
	id := typeID{d.Name, d.Kind}
	if p.types[id] == nil {
		if p.types == nil {
			p.types = map[typeID]*Declaration{}
		}
		p.types[id] = &d
	}
	return p.types[id]
}

// Script carries a script that has no translation in a declared node of the given type.
func (p *Project) Script(o Origin, typeName string, kind Kind, code string, keys []string) Use {
	p.Note(o, "the script %q is not translated: it is the code of a declared %s, which the game has to supply", code, typeName)
	d := p.Declare(Declaration{
		Name: typeName, At: o.At, Kind: kind, Instant: true,
		Help: "Stands for a BehaviorTree.CPP script; keys lists the names in its code.",
	})
	return Use{Type: d, Args: []Arg{{"code", Text(code)}}, Keys: keys}
}
