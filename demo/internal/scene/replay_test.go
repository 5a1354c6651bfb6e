package scene

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/debugger/record/replay"
	"github.com/kinome/kinome/internal/lang/scenario"
)

func TestEveryAgentsRunBecomesAScenarioThatPasses(t *testing.T) {
	for _, scene := range All {
		t.Run(scene.Name, func(t *testing.T) {
			trees, err := LoadTrees("")
			require.NoError(t, err)
			p := play{stage.New(scene, trees, stage.Options{Seed: 1, Agents: 100}), t}
			recorder := record.New(p.Brains, record.Options{Name: func(e donburi.Entity) string { return p.Body(e).Name }})
			traces := map[record.ID][]string{}
			p.Brains.Trace(func(e bt.Event) {
				if line, ok := btdebug.Line(e); ok {
					traces[recorder.ID(e.Agent)] = append(traces[recorder.ID(e.Agent)], line)
				}
			})
			p.run(60 * stage.Rate)

			var file bytes.Buffer
			_, err = recorder.WriteTo(&file)
			require.NoError(t, err)
			recording, err := record.Open(file.Bytes())
			require.NoError(t, err)
			require.NotEmpty(t, recording.Agents)
			for _, agent := range recording.Agents {
				history, err := recording.History(agent.ID)
				require.NoError(t, err)
				written, err := replay.Write(history, replay.Span{})
				require.NoError(t, err, agent.Name)
				require.Empty(t, written.Shortfall, agent.Name)
				require.Equal(t, traces[agent.ID], passingTrace(t, written.Text), agent.Name)

				same, err := replay.WhatIf(history, replay.Span{}, trees.All())
				require.NoError(t, err, agent.Name)
				require.Equal(t, replay.Comparison{Span: written.Span}, *same, agent.Name)
			}
		})
	}
}

// passingTrace tests a scenario, and gives its trace without the updates.
func passingTrace(t *testing.T, text []byte) (lines []string) {
	file, err := scenario.OpenFS(fstest.MapFS{"run.yaml": {Data: text}}, "run.yaml")
	require.NoError(t, err)
	require.NoError(t, file.Test(scenario.Mode{}))
	var trace strings.Builder
	require.NoError(t, file.Run(&trace, scenario.Mode{}))
	for line := range strings.Lines(trace.String()) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), " ")
		lines = append(lines, line)
	}
	return lines
}
