package editor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/btsave"
	"github.com/kinome/kinome/editor"
)

func TestAGameIsPausedSteppedAndShown(t *testing.T) {
	c, g := linked(t, sentry)
	agents := c.agents()
	require.Equal(t, []listedAgent{{"1", "Aki", "Sentry"}, {"2", "Ben", "Sentry"}}, agents)
	c.order("pause", nil)
	at := g.updates()
	c.order("set", object{"agent": "2", "name": "Danger", "text": "true"})
	c.order("step", nil)
	require.Equal(t, at+1, c.world().Update)
	require.Equal(t, "running", c.watch("2", nil).Marks[c.card("Alarm")].State)
	require.Equal(t, "refused", c.watch("1", nil).Marks[c.card("Alarm")].State)
	require.Equal(t, at+1, g.updates())
	c.order("resume", nil)
	g.runsOn()
}

func TestEitherSideMayRestart(t *testing.T) {
	t.Parallel()
	options := editor.Options{Folder: t.TempDir()}
	client{TB: t, folder: options.Folder}.write("sentry.yaml", sentry)
	c, stop := serve(t, options)
	g := startGame(t, c.host(), sentry)
	c.awaitCatalogue()
	c.breakOn(object{"on": "enter", "tree": "Sentry", "part": c.card("Walk")})
	c.awaitHit()
	stop()
	g.runsOn()
	require.ErrorContains(t, ask(g, g.link.Err), "not linked")

	c.write("sentry.yaml", strings.Replace(sentry, "name: Rest", "name: Doze", 1))
	options.Port = c.port()
	c, _ = serve(t, options)
	soon(t, g.hasNode("Doze"))
	require.NoError(t, ask(g, g.link.Err))

	c.breakOn(object{"on": "enter", "tree": "Sentry", "part": c.card("Walk")})
	first := c.awaitHit()
	g.stop()
	soon(t, func() bool { return len(c.worlds()) == 0 })
	g = startGame(t, c.host(), sentry)
	require.NotEqual(t, first.Serial, c.awaitHit().Serial)
	require.Equal(t, keep, c.world().Source)
	soon(t, g.hasNode("Doze"))
}

func TestSeveralWorldsAreApart(t *testing.T) {
	c, first := linked(t, sentry)
	second := startGame(t, c.host(), sentry)
	soon(t, func() bool { return len(c.worlds()) == 2 })
	require.Equal(t, "Keep (2)", c.worlds()[1].Name)
	c.order("pause", nil)
	at := first.updates()
	second.runsOn()
	require.Equal(t, at, first.updates())
	c.write("sentry.yaml", strings.Replace(sentry, "name: Rest", "name: Doze", 1))
	soon(t, first.hasNode("Doze"))
	soon(t, second.hasNode("Doze"))
}

func TestAGameThatRestartsBeforeItIsMissedKeepsItsName(t *testing.T) {
	c, old := linked(t, sentry)
	c.breakOn(object{"on": "enter", "tree": "Sentry", "part": c.card("Walk"), "agent": object{"source": keep, "id": "2", "name": "Ben"}})
	first := c.awaitHit()
	startGame(t, c.host(), sentry)
	soon(t, func() bool { return len(c.worlds()) == 2 })
	old.stop()
	soon(t, func() bool { return len(c.worlds()) == 1 })
	require.Equal(t, keep, c.world().Source)
	require.NotEqual(t, first.Serial, c.awaitHit().Serial)
}

func TestALinkMovesToANewScene(t *testing.T) {
	c, g := linked(t, sentry)
	c.watch("1", nil)
	c.breakOn(object{"on": "enter", "tree": "Sentry", "part": c.card("Walk")})
	c.awaitHit()
	g.between(func() {
		g.system.Close()
		g.newScene("Cho")
		g.link.MoveTo(g.system)
	})
	soon(t, func() bool { return c.agents()[0].Name == "Cho" && c.watch("1", nil).Agent == "Cho" })
	require.True(t, c.world().Paused)
	require.Zero(t, g.updates())
	c.order("resume", nil)
	require.Equal(t, 11, c.awaitHit().At.Update)
}

func TestEditsReachTheGameOrAreRefused(t *testing.T) {
	c, g := linked(t, sentry)
	c.write("sentry.yaml", strings.Replace(sentry, "type: Wait", "type: Wiat", 1))
	soon(t, func() bool { return strings.Contains(c.world().Refusal, "Wiat") })
	g.runsOn()

	require.NoError(t, os.Mkdir(filepath.Join(c.folder, "more"), 0o777))
	c.write("more/nap.yaml", "trees: {Nap: {type: Wait, name: Snore, time: 2s}}")
	c.write("sentry.yaml", "include: [more/nap.yaml]\n"+strings.Replace(sentry, "type: Wait, name: Rest, time: 1s", "type: Subtree, name: Doze, tree: Nap", 1))
	soon(t, g.hasNode("Doze"))
	soon(t, func() bool { return c.world().Refusal == "" })

	c.edit(object{"op": "rename-file", "file": "sentry.yaml", "to": "watch.yaml"})
	c.write("watch.yaml", strings.Replace(c.read("watch.yaml"), "name: Walk", "name: Stroll", 1))
	soon(t, g.hasNode("Stroll"))
}

func TestBreakpointsOfEachKind(t *testing.T) {
	c, g := linked(t, sentry)
	steps := func(agent string) string { return c.watch(agent, nil).Keys[1].Value }
	ben := object{"source": keep, "id": "2", "name": "Ben"}
	c.agents()
	c.order("pause", nil)
	next := func(b object) (agent string) {
		b["tree"] = "Sentry"
		c.breakOn(b)
		c.order("resume", nil)
		hit := c.awaitHit()
		require.Equal(t, hit.At.Update, g.updates())
		require.Equal(t, b["on"] == "expression", hit.At.Event == 0)
		return fmt.Sprint(hit.Agent)
	}
	require.Equal(t, "1", next(object{"on": "leave", "part": c.card("Rest")}))
	require.Equal(t, "2", next(object{"on": "key", "text": "Steps", "agent": ben}))

	c.order("set", object{"agent": "2", "name": "Steps", "text": "1000000"})
	require.Equal(t, "2", next(object{"on": "expression", "text": "Steps > 1000001 and not Danger"}))
	require.Equal(t, "1000002", steps("2"))
	c.order("resume", nil)
	g.runsOn() // it is still true, which is no news

	c.order("pause", nil)
	c.order("set", object{"agent": "1", "name": "Danger", "text": "true"})
	require.Equal(t, "1", next(object{"on": "abort", "part": c.card("Patrol")}))

	c.breakOn(object{"on": "enter", "tree": "Sentry", "part": c.card("Walk")})
	c.edit(object{"op": "wrap", "tree": "Sentry", "ids": []string{c.card("Walk")}, "type": "Sequence"})
	c.order("resume", nil)
	hit := c.awaitHit()
	require.Equal(t, "running", c.watch("2", &hit.At).Marks[c.card("Walk")].State)
}

func TestAGameIsRewoundEditedAndResumed(t *testing.T) {
	c, g := linked(t, sentry)
	c.watch("1", nil)
	c.order("pause", nil)
	type state struct {
		score    int
		checksum uint64
	}
	now := func() state {
		return ask(g, func() state {
			sum, err := btsave.Checksum(g.system, btsave.Options{})
			require.NoError(t, err)
			return state{g.score, sum}
		})
	}
	play := func() (states []state) {
		for range 25 {
			c.order("step", nil)
			states = append(states, now())
		}
		return states
	}
	from := g.updates()
	future := play()
	c.order("rewind", object{"update": from + 3})
	require.Equal(t, future[2], now())
	c.order("rewind", object{"update": from + 20})
	require.Equal(t, future[19], now())
	c.order("rewind", object{"update": from})
	require.Equal(t, from+25, c.watch("1", nil).Last, "the future is kept until the game goes on")
	require.Equal(t, future, play())

	c.order("rewind", object{"update": from})
	before := c.watch("1", nil).Keys[1].Value
	c.write("sentry.yaml", strings.Replace(sentry, "name: Walk, key: Steps, amount: 1", "name: Leap, key: Steps, amount: 1000000", 1))
	soon(t, g.hasNode("Leap"))
	c.order("rewind", object{"update": from + 1})
	c.order("step", nil)
	require.Equal(t, from+2, c.watch("1", nil).Last)
	play()
	require.Len(t, c.watch("1", nil).Keys[1].Value, 7, "it was %s", before)
}

func TestKeysOfEveryTypeAreChanged(t *testing.T) {
	cases := []struct{ kind, text, want string }{
		{"bool", "true", "true"}, {"int", "-3", "-3"}, {"uint8", "200", "200"}, {"float", "1.5", "1.5"}, {"float32", "2", "2"},
		{"string", "$5 # each: yes", `"$5 # each: yes"`}, {"duration", "1m30s", "90.0s"}, {"vec2", "[1, 2]", "[1, 2]"}, {"vec2", "[3, 4]", "[3, 4]"},
		{"entity", "Ben", "Ben"}, {"entity", "#1", "Aki"}, {"tree", "Sentry", "Sentry"}, {"cooldown", "3s", "3.0s"}, {"mood", "angry", "angry"},
		{"any", "whatever", "whatever"}, {"list<int>", "[1, 2]", "1, 2"}, {"list<mood>", "[angry]", "angry"}, {"list<entity>", "[Ben, entity #1, #2]", "[Ben, Aki, Ben]"},
		{"message", "", "1"}, {"message<vec2>", "[5, 6]", "1"}, {"message<mood>", "angry", "1"},
	}
	keys := "key-types: {mood: {enum: [calm, angry]}}\nkeys: {"
	for i, one := range cases {
		keys += fmt.Sprintf("K%d: %s, ", i, one.kind)
	}
	c, _ := linked(t, strings.Replace(sentry, "keys: {", keys, 1))
	before := c.watch("1", nil).Keys
	for i, one := range cases {
		op := map[bool]string{false: "set", true: "send"}[strings.HasPrefix(one.kind, "message")]
		c.order(op, object{"agent": "1", "name": fmt.Sprint("K", i), "text": one.text})
		got := c.watch("1", nil).Keys[i].Value
		require.Contains(t, got, one.want, one.kind)
		require.NotEqual(t, before[i].Value, got, one.kind)
		if op == "set" { // what is shown can be typed
			c.order(op, object{"agent": "1", "name": fmt.Sprint("K", i), "text": got})
			require.Equal(t, got, c.watch("1", nil).Keys[i].Value, one.kind)
		}
	}
	for _, bad := range []struct{ op, agent, key, text, want string }{
		{"set", "1", "K1", "many", "whole number"}, {"set", "1", "K2", "300", "255"}, {"set", "1", "K1", "", "no value"},
		{"set", "1", "K9", "Nobody", "no entity"}, {"set", "1", "K11", "Oak", "no tree"}, {"set", "1", "K13", "sad", "calm"},
		{"set", "1", "K1", "$Steps", "constant"}, {"set", "1", "K17", "[Nobody]", "no entity"}, {"set", "1", "K18", "1", "send it"},
		{"send", "1", "K1", "1", "set it"}, {"set", "1", "Lost", "1", "no key"}, {"set", "9", "K1", "1", "not in the game"},
	} {
		refusal := c.fail("command", object{"source": keep, "op": bad.op, "agent": bad.agent, "name": bad.key, "text": bad.text})
		require.Contains(t, refusal.Message, bad.want)
	}
}

func TestTheCrowdIsCounted(t *testing.T) {
	c, g := linked(t, sentry)
	c.agents()
	g.between(func() {
		danger, _ := g.first().Tree().Schema().Key("Danger")
		danger.Assign(g.first(), true)
	})
	type row struct {
		Title                 string
		Now, Entered, Aborted int
		Cost                  float64
	}
	var crowd struct {
		Agents int
		Rows   []row
	}
	find := func(title string) row {
		return crowd.Rows[slices.IndexFunc(crowd.Rows, func(r row) bool { return r.Title == title })]
	}
	soon(t, func() bool {
		crowd = call[struct {
			Agents int
			Rows   []row
		}](c, "crowd", object{"source": keep, "of": "Sentry", "tree": "Sentry"})
		return len(crowd.Rows) > 0 && find("Walk").Cost > 0
	})
	require.Equal(t, 2, crowd.Agents)
	require.Equal(t, 1, find("Alarm").Now)
	require.Equal(t, 1, find("Alarm").Entered)
}
