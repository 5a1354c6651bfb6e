package document

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzRead checks that any text gives problems with sound spans, and is mended to something that parses.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a: &x {b: [1, 'c'], d: \"e\\\"\"}\nf:\n  - *x\n  - |\n    g\n# h\n", "%YAML 1.2\n---\n? a\n: !!str b\n<<: {c: 1}", "a: [1\n\tb: '"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p := Parser{Report: &Report{}}
		if top := p.Parse("a.yaml", []byte(text)); top != nil {
			top.Walk(func(n *Node) { p.Report.Warn(n, n.Text, "") })
		}
		for _, problem := range p.Report.Problems() {
			require.False(t, position{problem.EndLine, problem.EndColumn}.isBefore(position{problem.Line, problem.Column}), problem)
		}
		if mended := Mend([]byte(text)); len(bytes.TrimSpace(mended)) > 0 {
			require.NotNil(t, (&Parser{Report: &Report{}}).Parse("a.yaml", mended), "%q", mended)
		}
	})
}
