package nodes_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/nodes"
	"github.com/kinome/kinome/treefile"
)

func noiseKeys(ttl int) (*bt.Schema, bt.Key[nodes.Mailbox[nodes.Pulse]]) {
	keys := bt.NewSchema()
	return keys, nodes.LimitMessages(keys, nodes.NewMessage[nodes.Pulse](keys, "Noise"), nodes.MessageLimits{TTL: steps(ttl)})
}

func TestAnAgentSleepsUntilItsMessageExpires(t *testing.T) {
	keys, noise := noiseKeys(6)
	r := newRigWith(t, keys, stay("A")).run(1)
	nodes.Send(r.agent, noise, nodes.Pulse{})
	r.expectAsleep()
	assert.True(t, noise.IsSet(r.run(3).agent))
	assert.False(t, noise.IsSet(r.run(1).agent))
	assert.Len(t, r.agent.Keys(), 1, "the times are no key of their own")
}

func TestMessagesExpireOnTheirHoldersClock(t *testing.T) {
	keys, noise := noiseKeys(2)
	r := newRigWith(t, keys, stay("A")).run(1)
	nodes.Send(r.agent, noise, nodes.Pulse{})
	r.agent.Pause()
	r.run(9).agent.TakeTurn(step)
	assert.True(t, noise.IsSet(r.agent))
	r.agent.TakeTurn(step)
	assert.False(t, noise.IsSet(r.agent))
}

func TestASquadsMessagesExpire(t *testing.T) {
	keys, noise := noiseKeys(3)
	r := newRigWith(t, keys, orIdle(stay("Wary").With(nodes.IsSet(noise).Aborts(bt.Both)))).run(1)
	squad := r.system.NewSquad(r.world.Entry(r.world.Create(bodyTag)), keys)
	r.agent.JoinSquad(squad)
	nodes.Send(squad, noise, nodes.Pulse{})
	var snapshot bt.Snapshot
	require.NoError(t, r.system.Snapshot(&snapshot))
	r.run(4).expect("2 Wary", "4 Wary aborted")
	require.NoError(t, r.system.Restore(&snapshot, nil))
	r.run(4).expect("6 Wary", "8 Wary aborted")
}

func TestAMessageThatPushesOneOutHasItsOwnTime(t *testing.T) {
	keys, noise := noiseKeys(3)
	r := newRigWith(t, keys, stay("A"))
	for range nodes.MailboxSize {
		nodes.Send(r.agent, noise, nodes.Pulse{})
	}
	seam.Of[nodes.MessageLimits]().SendAny(r.run(2).agent, noise, nodes.Pulse{})
	assert.Equal(t, 1, noise.Get(r.run(1).agent).Len())
	assert.Equal(t, 0, noise.Get(r.run(2).agent).Len())
}

func TestAnEditedTTLReachesWaitingMessages(t *testing.T) {
	keys, noise := noiseKeys(50)
	r := newRigWith(t, keys, stay("A"))
	nodes.Send(r.agent, noise, nodes.Pulse{})
	shorter, _ := noiseKeys(4)
	r.run(2).reloadWith(shorter, stay("A"))
	assert.True(t, noise.IsSet(r.run(1).agent))
	assert.False(t, noise.IsSet(r.run(1).agent))
}

func TestFilesInheritAndChangeLimits(t *testing.T) {
	keys, noise := noiseKeys(3)
	load := func(declaration string) (*treefile.Library, error) {
		registry := treefile.NewRegistry()
		registry.AddSchema("Game", keys)
		return registry.Load(fstest.MapFS{"a.yaml": {Data: []byte("trees: {T: {extends: Game, keys: {" + declaration + "}, root: {type: Idle}}}")}})
	}
	for declaration, want := range map[string]nodes.MessageLimits{
		"":                                     {TTL: steps(3)},
		"Noise: message":                       {TTL: steps(3)},
		"Noise: {type: message, keep: latest}": {TTL: steps(3), KeepLatest: true},
		"Noise: {type: message, ttl: never}":   {},
	} {
		library, err := load(declaration)
		require.NoError(t, err, declaration)
		assert.Equal(t, want, seam.Of[nodes.MessageLimits]().LimitsOf(library.MustTree("T").Schema(), noise), declaration)
	}
	for declaration, problem := range map[string]string{
		"N: {type: int, ttl: 1s}":         "only a message has",
		"N: {type: message, ttl: 0s}":     "would drop every message",
		"N: {type: message, keep: first}": "latest",
	} {
		_, err := load(declaration)
		assert.ErrorContains(t, err, problem)
	}
}

func TestWhyTellsOfFiltersAndExpiry(t *testing.T) {
	keys, noise := noiseKeys(5)
	never := nodes.Where(noise, "it is loud", func(*bt.Context, nodes.Pulse) bool { return false })
	r := newRigWith(t, keys, orIdle(stay("A").With(nodes.OnMessageWith(noise, nodes.OnMessageOptions{Where: never}))))
	nodes.Send(r.agent, noise, nodes.Pulse{})
	r.expectAsleep()
	assert.Contains(t, btdebug.Why(r.agent, r.tree.Find("A")), "none where it is loud")
	assert.Contains(t, btdebug.Why(r.agent, r.tree.Find("A")), "the oldest expires in 0.3s")
	assert.Contains(t, btdebug.Why(r.run(5).agent, r.tree.Find("A")), "one expired 0.2s ago")
}
