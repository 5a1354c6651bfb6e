package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kinome/kinome/treefile/importer/internal/source"
)

// Project is all that one import has read.
type Project struct {
	// Format names the source's format for people.
	Format string
	// Trees has the main tree first.
	Trees []*Tree
	// OwnTrees and OwnNodes count what the first file defines itself.
	OwnTrees, OwnNodes int

	notes   []Note
	noted   map[Note]bool
	groups  []*group
	types   map[typeID]*Declaration
	ownKeys int
}

// Tree is a tree with a name that no other has.
type Tree struct {
	Name, Comment string
	At            source.Place
	Root          *Node
	// Defaults holds the first values of keys.
	Defaults map[string]Value
}

// Origin names the tree in notes.
func (t *Tree) Origin() Origin { return Origin{t.At, fmt.Sprintf("tree %q", t.Name)} }

// NodeOrigin names a node in notes.
func NodeOrigin(at source.Place, typeName, name string) Origin {
	label := strconv.Quote(typeName)
	if label[1:len(label)-1] == typeName {
		label = typeName
	}
	if name != "" && name != typeName {
		label += " " + strconv.Quote(name)
	}
	return Origin{at, label}
}

// Lead makes t the main tree.
func (p *Project) Lead(t *Tree) {
	i := slices.Index(p.Trees, t)
	p.Trees = slices.Insert(slices.Delete(p.Trees, i, i+1), 0, t)
}

// Called gives the names of the trees that some tree calls.
func (p *Project) Called() map[string]bool {
	called := map[string]bool{}
	for _, t := range p.Trees {
		t.Root.Walk(func(n *Node) {
			if n.Op == Call {
				called[n.Tree] = true
			}
		})
	}
	return called
}

// OwnKey makes up a key that no other node uses.
func (p *Project) OwnKey(purpose string) string {
	p.ownKeys++
	return OwnMark + purpose + OwnMark + strconv.Itoa(p.ownKeys)
}

// StandIn gives a new key of the top tree, in place of a number that cannot be read.
func (p *Project) StandIn(o Origin, property, text, wanted string) Value {
	p.Note(o, "%s is %q, not %s, so a new key named after it takes its place, which the game has to set", property, text, wanted)
	return Key(RootMark + p.OwnKey(property))
}

// Note is a difference between the source and the result, or something left for the user to do.
type Note struct {
	Origin
	Text string
}

// Note adds a note, once.
func (p *Project) Note(o Origin, format string, args ...any) {
	note := Note{o, fmt.Sprintf(format, args...)}
	if p.noted == nil {
		p.noted = map[Note]bool{}
	}
	if !p.noted[note] {
		p.noted[note] = true
		p.notes = append(p.notes, note)
	}
}

type group struct {
	text    string
	members []Origin
	has     map[Origin]bool
}

// NoteAll adds a node to the one note with that text, for differences that hold for many nodes alike.
func (p *Project) NoteAll(o Origin, text string) {
	i := slices.IndexFunc(p.groups, func(g *group) bool { return g.text == text })
	if i < 0 {
		i, p.groups = len(p.groups), append(p.groups, &group{text: text, has: map[Origin]bool{}})
	}
	if g := p.groups[i]; !g.has[o] {
		g.has[o], g.members = true, append(g.members, o)
	}
}

// Notes gives the notes by place, and then those that name many nodes.
func (p *Project) Notes() []Note {
	notes := slices.Clone(p.notes)
	slices.SortStableFunc(notes, func(a, b Note) int { return a.At.Compare(b.At) })
	for _, g := range p.groups {
		slices.SortStableFunc(g.members, func(a, b Origin) int { return a.At.Compare(b.At) })
		note := Note{g.members[0], g.text}
		var others []string
		for i, o := range g.members[1:] {
			where := "line " + strconv.Itoa(o.At.Line)
			if o.At.File != g.members[i].At.File {
				where = o.At.File + ", " + where
			}
			others = append(others, fmt.Sprintf("%s (%s)", o.Label, where))
		}
		if len(others) > 0 {
			note.Text += ". Likewise " + strings.Join(others, ", ")
		}
		notes = append(notes, note)
	}
	return notes
}

// Names hands out names that differ from each other. A key maps to the last number tried for it.
type Names map[string]int

// Take gives the wanted name, or that name with a number.
func (names Names) Take(wanted string) string {
	name := wanted
	for names[name] > 0 {
		names[wanted]++
		name = wanted + "_" + strconv.Itoa(names[wanted])
	}
	names[name] = 1
	return name
}
