package btdebug

import (
	"strings"

	bt "github.com/kinome/kinome/btsystem"
)

// Text draws a tree as indented text, with names and static descriptions. Static subtrees are drawn in place.
func Text(t *bt.Tree) string {
	return "tree " + visible(t.Name()) + "\n" + outline(t.Root(), func(*bt.Place) string { return "" })
}

// outline gives a line for each place, which ends with the place's note.
func outline(root *bt.Place, note func(*bt.Place) string) string {
	var out strings.Builder
	var write func(n *bt.Place, first, rest string)
	write = func(n *bt.Place, first, rest string) {
		out.WriteString(first + visible(label(n)+note(n)) + "\n")
		children := n.Children()
		rail := "    "
		if len(children) > 0 {
			rail = "│   "
		}
		for _, p := range attachments(n) {
			out.WriteString(rest + rail + p.Kind().String() + " " + visible(label(p)+note(p)) + "\n")
		}
		for i, child := range children {
			if i < len(children)-1 {
				write(child, rest+"├─ ", rest+"│  ")
			} else {
				write(child, rest+"└─ ", rest+"   ")
			}
		}
	}
	write(root, "", "")
	return out.String()
}
