package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kinome/kinome/internal/lang/document"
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
	alike   map[string][]Origin // by the text of a note that holds for many
	texts   []string            // of those, in order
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

// isNew reports whether a note is made for the first time.
func (p *Project) isNew(note Note) bool {
	if p.noted == nil {
		p.noted, p.alike = map[Note]bool{}, map[string][]Origin{}
	}
	was := p.noted[note]
	p.noted[note] = true
	return !was
}

// Note adds a note, once.
func (p *Project) Note(o Origin, format string, args ...any) {
	if note := (Note{o, fmt.Sprintf(format, args...)}); p.isNew(note) {
		p.notes = append(p.notes, note)
	}
}

// NoteAll adds a node to the one note with that text, for differences that hold for many nodes alike.
func (p *Project) NoteAll(o Origin, text string) {
	if !slices.Contains(p.texts, text) {
		p.texts = append(p.texts, text)
	}
	if p.isNew(Note{o, text}) {
		p.alike[text] = append(p.alike[text], o)
	}
}

// Notes gives the notes by place, and then those that name many nodes.
func (p *Project) Notes() []Note {
	notes := slices.SortedStableFunc(slices.Values(p.notes), func(a, b Note) int { return a.At.Compare(b.At) })
	for _, text := range p.texts {
		members := slices.SortedStableFunc(slices.Values(p.alike[text]), func(a, b Origin) int { return a.At.Compare(b.At) })
		var others []string
		for i, o := range members[1:] {
			where := "line " + strconv.Itoa(o.At.Line)
			if o.At.File != members[i].At.File {
				where = o.At.File + ", " + where
			}
			others = append(others, fmt.Sprintf("%s (%s)", o.Label, where))
		}
		if len(others) > 0 {
			text += ". Likewise " + strings.Join(others, ", ")
		}
		notes = append(notes, Note{members[0], text})
	}
	return notes
}

// Shorten cuts a name that a tree file would refuse, and leaves room for a number.
func Shorten(name string) string {
	if letters := []rune(name); len(letters) > document.MaxName {
		return string(letters[:document.MaxName-10]) + "…"
	}
	return name
}

// Names hands out names that differ from each other. A key maps to the last number tried for it.
type Names map[string]int

// Take gives the wanted name, or that name with a number.
func (names Names) Take(wanted string) string {
	wanted = Shorten(wanted)
	name := wanted
	for names[name] > 0 {
		names[wanted]++
		name = wanted + "_" + strconv.Itoa(names[wanted])
	}
	names[name] = 1
	return name
}
