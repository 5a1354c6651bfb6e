package record_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/witness"
	"github.com/kinome/kinome/internal/debugger/record"
)

const crowd = 20

func TestAnAgentInACrowdHasReasonsTimersAndWriters(t *testing.T) {
	g := newGame(t, crowd, record.Options{})
	g.play(2)
	target.Set(g.guards[0], g.fox)
	g.play(10)
	health.Set(g.guards[0], 10)
	g.play(1)
	h := g.filed(g.ID(g.guards[0]))
	mustTell(t, h, "attached", "refuse Flee, by Hurt (Health: 100)", "write Target = Fox, by the game",
		"abort Rest, by IsSet on Attack (Target: Fox)", "write Alarm = true, by Shout", "exit Attack succeeded",
		"refuse Attack, by Cooldown (2.0s left)", "abort Rest, by Hurt on Flee (Health: 10)")

	f := h.Frame(record.Cursor{Update: 4})
	if look := f.Look(place(f, "Swing")); !look.Entered || look.Left.Round(time.Millisecond) != 200*time.Millisecond {
		t.Errorf("Swing looks like %+v", look)
	}
	if k := f.Keys[0]; k.Value != "Fox" || k.Write.At.Update != 3 || f.Keys[1].Write != nil {
		t.Errorf("the keys are %+v", f.Keys)
	}
	if why, want := f.Why(place(f, "Flee")), "Flee: refused at 0.1s, by Hurt\n  Health: 100"; why != want {
		t.Errorf("why is %q", why)
	}
}

func TestOneOfFewAgentsHasValuesAndExplanations(t *testing.T) {
	g := newGame(t, 1, record.Options{})
	target.Set(g.guards[0], g.fox)
	g.play(10)
	f := g.filed(g.ID(g.guards[0])).Frame(record.Cursor{Update: 1})
	if why := f.Why(place(f, "Rest")); why != "Rest: Attack outranks it" {
		t.Errorf("why is %q", why)
	}
	if why := f.Why(place(f, "IsSet")); !strings.Contains(why, "Target: Fox") {
		t.Errorf("why is %q", why)
	}
	if values := f.Look(place(f, "Swing")).Values; len(values) == 0 {
		t.Error("Swing has no values")
	}
}

func TestPlacesAreTheEngines(t *testing.T) {
	g := newGame(t, 1, record.Options{})
	tree, places := record.Describe(g.guards[0])
	for i, p := range tree.Places {
		if p.Path != places[i].Path() || p.Index != places[i].Index() {
			t.Errorf("%s is %d, and %s %d", p.Path, p.Index, places[i], places[i].Index())
		}
	}
}

func TestAnotherAgentsWriteToASquadKeyNamesIt(t *testing.T) {
	g := newGame(t, 2, record.Options{})
	shared := bt.NewSchema()
	bt.NewKey[bool](shared, "Alarm")
	squad := g.system.NewSquad(g.spawn("Watch"), shared)
	g.guards[0].JoinSquad(squad)
	g.guards[1].JoinSquad(squad)
	target.Set(g.guards[1], g.fox)
	g.play(1)
	g.guards[0].LeaveSquad()
	mustTell(t, g.History(g.ID(g.guards[0])), "write Alarm = true, by Shout of Bki", "write Alarm = false, by a change of squads")
}

func TestWhatTheGameDoesIsNoted(t *testing.T) {
	g := newGame(t, crowd, record.Options{})
	a := g.guards[0]
	id := g.ID(a)
	g.play(1)
	a.Pause()
	g.play(5)
	a.Resume()
	a.SetEnabled(g.tree.Find("Attack"), false)
	g.play(1)
	g.system.Reload(g.tree, load(t, strings.Replace(guardTree, "name: Flee", "name: Run", 1)))
	g.play(1)
	a.Stop()
	a.Restart()
	g.play(1)
	a.Detach()
	g.play(5)
	h := g.filed(id)
	mustTell(t, h, "paused", "resumed", "Attack switched off", "tree reloaded", "stopped", "restarted", "refuse Attack, switched off", "detached")
	f := h.Frame(record.Cursor{Update: 6})
	if left := f.Look(place(f, "Rest")).Left.Round(time.Millisecond); !f.Paused || left != time.Second {
		t.Errorf("paused is %v, with %v left", f.Paused, left)
	}
	if !h.Now().Gone || !h.Agent.Gone || h.Last != 10 {
		t.Errorf("the history ends in update %d, as %+v", h.Last, h.Agent)
	}
}

func TestARewindCutsTheFutureOff(t *testing.T) {
	g := newGame(t, 2, record.Options{})
	id := g.ID(g.guards[0])
	g.play(3)
	var snapshot bt.Snapshot
	if err := g.system.Snapshot(&snapshot); err != nil {
		t.Fatal(err)
	}
	before := texts(g.History(id))
	health.Set(g.guards[0], 1)
	g.system.Attach(g.spawn("Late"), g.tree)
	g.play(5)
	g.guards[0].Detach()
	g.History(id)
	if err := g.system.Restore(&snapshot, nil); err != nil {
		t.Fatal(err)
	}
	for _, h := range []*record.History{g.History(id), g.filed(id)} {
		if !slices.Equal(texts(h), before) || h.Last != 3 || h.Now().Keys[1].Value != "100" || h.Agent.Gone {
			t.Errorf("up to update %d: %q", h.Last, texts(h))
		}
	}
	if r, _ := record.Open(g.file()); len(r.Agents) != 2 {
		t.Errorf("the agents are %v", r.Agents)
	}
}

func TestMemoryStaysWithinTheLimit(t *testing.T) {
	g := newGame(t, 200, record.Options{Memory: record.LeastMemory})
	id := g.ID(g.guards[7])
	stale := g.Follow(id)
	fed := record.NewHistory(id)
	for i := range 2000 {
		g.play(1)
		if g.Bytes() > record.LeastMemory {
			t.Fatalf("%d bytes in update %d", g.Bytes(), i)
		}
		if i%999 == 0 {
			if err := fed.Feed(stale.Next()); err != nil {
				t.Fatal(err)
			}
		}
	}
	h := g.filed(id)
	if f := h.Frame(record.Cursor{}); h.First < 1000 || h.First > 1950 || h.Last != 2000 || !f.Look(f.Tree.Root).Entered {
		t.Errorf("it has updates %d to %d", h.First, h.Last)
	}
	if fed.First < 1000 || fed.Last != 1999 {
		t.Errorf("a slow follower has updates %d to %d", fed.First, fed.Last)
	}
}

func TestMoreThanFitsIsLeftOut(t *testing.T) {
	g := newGame(t, 10_000, record.Options{Memory: record.LeastMemory})
	g.play(30)
	if kept := len(g.Agents()); kept == 0 || kept == len(g.guards) || g.Bytes() > record.LeastMemory || g.filed(1).Last != 30 {
		t.Errorf("%d agents are kept, in %d bytes", kept, g.Bytes())
	}
}

func TestOnlyChosenAgentsAreRecordedAndCounted(t *testing.T) {
	g := newGame(t, 30, record.Options{Only: func(a bt.Agent) bool { return named.GetValue(a.Entry()) == "Bki" }})
	g.play(11)
	tree, counts := g.Crowd(record.Census{Tree: "Guard"})
	if got, want := counts[len(tree.Places)-1], (record.Count{Now: 2, Entered: 4, Succeeded: 2}); got != want || g.ID(g.guards[0]) != 0 {
		t.Errorf("Rest has %+v", got)
	}
}

func TestTurnsByHandAreRecorded(t *testing.T) {
	g := newGame(t, 1, record.Options{})
	g.guards[0].TakeTurn(time.Second)
	g.guards[0].TakeTurn(time.Second)
	mustTell(t, g.filed(1), "enter Rest", "exit Rest succeeded")
}

// The recorder has quick ways for the first places of a tree.
func TestALargeTreeIsRecordedToItsEnd(t *testing.T) {
	var children []bt.Node
	for i := range 150 {
		children = append(children, bt.Do(strconv.Itoa(i), func(*bt.Context) bt.Result { return bt.Failed }))
	}
	world := donburi.NewWorld()
	system := bt.New(world)
	recorder := record.New(system, record.Options{})
	system.Attach(world.Entry(world.Create(donburi.NewTag())), bt.MustCompile(bt.NewSchema(), bt.Selector("").Of(children...)))
	system.Update(time.Second)
	system.Update(time.Second)
	entries, answers := 0, 0
	for entry := range recorder.History(1).All() {
		if e := entry.Event; e != nil && e.Kind == bt.EventEnter && e.Place.Kind == bt.KindTask {
			if want := strconv.Itoa(entries % 150); e.Place.Name != want {
				t.Fatalf("%s is entered in place of %s", e.Place.Name, want)
			}
			entries++
		} else if entry.Answer != nil && entry.Answer.Question == witness.Starts {
			answers++
		}
	}
	if entries != 300 || answers != 150 {
		t.Errorf("there are %d entries, and %d answers that are new", entries, answers)
	}
}
