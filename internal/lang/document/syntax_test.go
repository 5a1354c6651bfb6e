package document

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAForgottenBracketIsBlamedOnItsOwnLine(t *testing.T) {
	const forgotten = `              - {type: Wait, name: Wind up, time: 400ms
              - type: MoveTo
                target: $Target
        name: Peer
`
	const wrapped = "a: {b: '{', # [\n  c: 1\n  }\nd: [1,\n2]\ne: 1\nf: 2\ng: h: i\n"
	for text, want := range map[string]string{forgotten: "a.yaml:1:17: a { or [", wrapped: "a.yaml:8:5: this is not valid YAML"} {
		var report Report
		(&Parser{Report: &report}).Parse("a.yaml", []byte(text))
		assert.True(t, strings.HasPrefix(report.Err().Error(), want), report.Err())
	}
}
