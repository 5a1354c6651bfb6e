package scene

import (
	"testing"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/stage"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachAbortModeEndsItsOwnKindOfWork(t *testing.T) {
	p := begin(t, aborts)
	ended := map[string]map[string]bool{"None": {}, "Self": {}, "LowerPriority": {}, "Both": {}}
	p.on(bt.EventAbort, func(e bt.Event) { ended[p.Name(e.Agent)][e.Place.Name()] = true })
	p.run(30 * stage.Rate)
	assert.Equal(t, map[string]map[string]bool{
		"None": {}, "Self": {"Ring": true}, "LowerPriority": {"Nap": true}, "Both": {"Ring": true, "Nap": true},
	}, ended)
}

func TestThePlayerThrowsTheLever(t *testing.T) {
	p := beginByHand(t, aborts)
	p.Update(stage.Input{Act: true})
	assert.Equal(t, []string{"Nap", "Nap", "Ring", "Ring"}, []string{p.doing("None"), p.doing("Self"), p.doing("LowerPriority"), p.doing("Both")})
}

func TestOnlyACooldownWithAnAbortModeCutsTheNapShort(t *testing.T) {
	p := begin(t, cooldowns)
	began, naps := map[string]int{}, map[string]map[int]bool{}
	p.on(bt.EventEnter, func(e bt.Event) { began[p.Name(e.Agent)] = p.Updates })
	p.on(bt.EventExit, func(e bt.Event) {
		if name := p.Name(e.Agent); e.Place.Name() == "Nap" {
			if naps[name] == nil {
				naps[name] = map[int]bool{}
			}
			naps[name][p.Updates-began[name]] = true
			if name == "WaitBlackboardTime" {
				rest, _ := e.Agent.Tree().Schema().Key("Rest")
				assert.Equal(t, int(rest.Peek(e.Agent).(*time.Duration).Seconds())*stage.Rate, p.Updates-began[name])
			}
		}
	})
	p.run(30 * stage.Rate)
	assert.Equal(t, map[int]bool{2 * stage.Rate: true}, naps["Wait"])
	assert.Equal(t, map[int]bool{5 * stage.Rate: true}, naps["Cooldown"])
	assert.Equal(t, map[int]bool{2 * stage.Rate: true}, naps["AbortingCooldown"])
	assert.Greater(t, len(naps["WaitBlackboardTime"]), 1)
}

func TestCooldownsGiveTheirRuntimeValues(t *testing.T) {
	p := begin(t, cooldowns)
	p.run(1 + 42 + 30) // the start, the ringing, and half a second
	for name, want := range map[string]string{"Cooldown": "unlock in 1.5s", "AbortingCooldown": "restart in 1.5s"} {
		agent := p.named(name).Agent()
		status := stage.Read(agent)
		require.Len(t, status.Cooldowns, 1)
		assert.InDelta(t, 0.75, status.Cooldowns[0].Part(), 0.001)
		assert.Equal(t, []string{want}, agent.Values(status.Cooldowns[0].Place, bt.Basic))
		assert.Equal(t, []string{"remaining: 4.500s"}, agent.Values(status.Wait.Place, bt.Basic))
	}
}
