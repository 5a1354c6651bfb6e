package simulation

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kinome/kinome/editor/internal/moment"
)

// BenchmarkStep is the server's share of a step, on a tree of 1,000 nodes that has run for a minute.
func BenchmarkStep(b *testing.B) {
	branch := "{type: Sequence, decorators: [{type: Cooldown, time: 9s}], children: [" + strings.Repeat("{type: Wait, time: 200ms}, ", 9) + "]}, "
	text := fmt.Sprintf("format: 1\ntrees:\n  Big: {type: Selector, children: [%s]}", strings.Repeat(branch, 100))
	for name, by := range map[string]int{"forwards": 1, "back": -1} {
		b.Run(name, func(b *testing.B) {
			s := start(b, text, "Big")
			show(s, moment.Cursor{Update: 600}, 0, "Big")
			for steps := 1; b.Loop(); steps++ {
				show(s, moment.Cursor{Update: 600 + by*(steps%500)}, 0, "Big")
			}
		})
	}
}
