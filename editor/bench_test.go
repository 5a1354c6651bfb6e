package editor_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/lang/document"
)

// bigTree has 20 keys, composites of up to five children, and a condition on every third node.
func bigTree(nodes int) string {
	var out strings.Builder
	out.WriteString("keys:\n")
	for i := range 20 {
		fmt.Fprintf(&out, "  Key%d: int\n", i)
	}
	out.WriteString("trees:\n  Big:\n    root:\n")
	count := 0
	var add func(size int, first, indent string)
	add = func(size int, first, indent string) {
		count++
		condition := ""
		if count%3 == 0 {
			condition = fmt.Sprintf("decorators: [{type: Compare, key: Key%d, op: '<', value: %d}]", count%20, count)
		}
		if size == 1 {
			fmt.Fprintf(&out, "%s{type: Wait, name: Step %d, time: %dms%s}\n", first, count, count, strings.TrimSuffix(", "+condition, ", "))
			return
		}
		fmt.Fprintf(&out, "%stype: Sequence\n%sname: Branch %d\n", first, indent, count)
		if condition != "" {
			out.WriteString(indent + condition + "\n")
		}
		out.WriteString(indent + "children:\n")
		for left, places := size-1, min(5, size-1); places > 0; places-- {
			add(left/places, indent+"  - ", indent+"    ")
			left -= left / places
		}
	}
	add(nodes, "      ", "      ")
	return out.String()
}

// BenchmarkEditor times all that the server does for one thing that a designer does, over HTTP and with the disk.
// "parse" is the YAML parser alone on the same file, to compare with.
func BenchmarkEditor(b *testing.B) {
	for _, nodes := range []int{1000, 5000} {
		text := bigTree(nodes)
		run := func(name string, do func(b *testing.B)) { b.Run(fmt.Sprintf("%d/%s", nodes, name), do) }
		ask := func(c client, name string, in object) {
			response, body := c.send(c.request(name, in))
			require.Equal(c, http.StatusOK, response.StatusCode, string(body[:min(len(body), 200)]))
		}
		show := func(c client) {
			for _, name := range []string{"workspace", "tree", "keys", "catalogue"} {
				ask(c, name, object{"tree": "Big"})
			}
		}
		run("parse", func(b *testing.B) {
			for b.Loop() {
				(&document.Parser{Report: &document.Report{}}).Parse("a.yaml", []byte(text))
			}
		})
		run("start and open", func(b *testing.B) {
			for b.Loop() {
				show(start(b, map[string]string{"a.yaml": text}))
			}
		})
		run("edit", func(b *testing.B) {
			c := start(b, map[string]string{"a.yaml": text})
			id := c.cards("Big")[nodes/2].Node.ID
			for i := 0; b.Loop(); i++ {
				c.edit(object{"op": "set", "tree": "Big", "id": id, "path": []string{"name"}, "form": "constant", "text": fmt.Sprint("Name ", i)})
				show(c)
				ask(c, "details", object{"tree": "Big", "id": id})
			}
		})
		for _, how := range []string{"chosen", "typed"} {
			run("value "+how+", until drawn", func(b *testing.B) {
				c := start(b, map[string]string{"a.yaml": text})
				id := c.cards("Big")[nodes-1].Node.ID
				for i := 0; b.Loop(); i++ {
					set := object{"op": "set", "tree": "Big", "id": id, "path": []string{"time"}, "form": "constant", "text": fmt.Sprint(i, "s")}
					if how == "typed" {
						b.StopTimer()
						ask(c, "complete", set)
						b.StartTimer()
					}
					c.edit(set)
					ask(c, "workspace", object{})
					ask(c, "tree", object{"tree": "Big"})
				}
			})
		}
		run("keystroke", func(b *testing.B) {
			c := start(b, map[string]string{"a.yaml": text})
			id := c.cards("Big")[nodes-1].Node.ID
			for b.Loop() {
				ask(c, "complete", object{"tree": "Big", "id": id, "path": []string{"time"}, "form": "expression", "text": "1s * Ke", "caret": 7})
			}
		})
	}
}
