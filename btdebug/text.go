package btdebug

import (
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

// Text draws a tree as indented text, with names and static descriptions. Static subtrees are drawn in place.
//
// Drawings stay small: a text is cut after 200 characters; after 2,000 places, a subtree that has been
// drawn is not drawn again; and after 20,000, a note stands for the rest.
func Text(t *bt.Tree) string {
	return "tree " + display.Short(t.Name()) + "\n" + outline(newSketcher().sketch(t.Root()), func(*bt.Place) string { return "" })
}

// outline gives a line for each place, which ends with the place's note.
func outline(root *sketch, note func(*bt.Place) string) string {
	var out strings.Builder
	var write func(s *sketch, first, rest string)
	write = func(s *sketch, first, rest string) {
		out.WriteString(first + label(s.node) + note(s.node) + "\n")
		rail := "    "
		if len(s.children) > 0 || s.leftOut != "" {
			rail = "│   "
		}
		for _, p := range attachments(s.node) {
			out.WriteString(rest + rail + p.Kind().String() + " " + label(p) + note(p) + "\n")
		}
		for i, child := range s.children {
			if i < len(s.children)-1 || s.leftOut != "" {
				write(child, rest+"├─ ", rest+"│  ")
			} else {
				write(child, rest+"└─ ", rest+"   ")
			}
		}
		if s.leftOut != "" {
			out.WriteString(rest + "└─ … " + s.leftOut + "\n")
		}
	}
	write(root, "", "")
	return out.String()
}
