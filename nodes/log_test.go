package nodes_test

import (
	"bytes"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestLog(t *testing.T) {
	var out bytes.Buffer
	logger := slog.New(slog.NewTextHandler(&out, nil))
	r := newRig(t, once(bt.Sequence("").Of(
		nodes.Log("hidden", nodes.LogOptions{Logger: logger, Level: slog.LevelDebug}),
		nodes.Log(Text, nodes.LogOptions{Logger: logger, Level: slog.LevelWarn, Keys: []bt.AnyKey{Count, Go}}).Named("Say"),
	)))
	Text.Set(r.agent, "hello")
	Count.Set(r.agent, 3)
	r.run(1).expect("1 Top", "1 Say", "1 Say succeeded", "1 Top succeeded")
	assert.NotContains(t, out.String(), "hidden")
	assert.Regexp(t, `level=WARN msg=hello entity=\d+ node=Say Count=3 Go=true\n`, out.String())
}
