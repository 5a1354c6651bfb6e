package nodes_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/components"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
)

var (
	mailKeys = bt.NewSchema()
	mailNote = nodes.NewMessage[int](mailKeys, "Note")
	mailDone = nodes.NewMessage[bool](mailKeys, "Done")
	mailPing = nodes.NewMessage[nodes.Pulse](mailKeys, "Ping")
	mailGot  = bt.NewKey[int](mailKeys, "Got")
	mailPeer = bt.NewKey[donburi.Entity](mailKeys, "Peer")
	mailStop = bt.NewKey[bool](mailKeys, "Stop")
)

func mailRun(t *testing.T, n bt.Node) *bttest.Run {
	return bttest.New(t, bt.MustCompile(mailKeys, testkit.Unless(mailStop, n)))
}

func mailSquad(s *bt.System, shared *bt.Schema, members ...bt.Agent) bt.Squad {
	squad := s.NewSquad(s.World().Entry(s.World().Create(components.Squad)), shared)
	for _, member := range members {
		member.JoinSquad(squad)
	}
	return squad
}

func mailRester(s *bt.System, keys *bt.Schema) bt.Agent {
	return testkit.Spawn(s, bt.MustCompile(keys, testkit.Rest()))
}

func takeAllNotes(b bt.Board) (notes []int) {
	for note, ok := nodes.Receive(b, mailNote); ok; note, ok = nodes.Receive(b, mailNote) {
		notes = append(notes, note)
	}
	return notes
}

func TestMessagesNobodyWaitsForStayUntilPushedOut(t *testing.T) {
	r := mailRun(t, testkit.Rest())
	for i := range 11 {
		assert.True(t, nodes.Send(r.Agent, mailNote, i))
	}
	r.Advance(time.Minute)
	assert.Equal(t, []int{3, 4, 5, 6, 7, 8, 9, 10}, takeAllNotes(r.Agent))
	assert.Zero(t, mailNote.Get(r.Agent), "an emptied mailbox keeps no payload")
}

func TestWaitForMessageSleepsAndTakesTheOldest(t *testing.T) {
	r := mailRun(t, nodes.WaitForMessage(mailNote, nodes.MessageOptions{Into: mailGot}))
	r.Advance(time.Second)
	assert.Zero(t, r.System.Stats().Awake)
	nodes.Send(r.Agent, mailNote, 4)
	nodes.Send(r.Agent, mailNote, 5)
	testkit.Shows(t, r.Agent, "WaitForMessage", "WaitForMessage: until Note into Got", "Note: 2 waiting: [4 5]")
	r.Update()
	r.ExpectResult("WaitForMessage", bt.Succeeded)
	assert.Equal(t, 4, mailGot.Get(r.Agent))
	assert.Equal(t, []int{5}, takeAllNotes(r.Agent))
}

func TestWaitForMessageAbortedTakesNothing(t *testing.T) {
	r := mailRun(t, nodes.WaitForMessage(mailNote))
	r.Update()
	nodes.Send(r.Agent, mailNote, 4)
	mailStop.Set(r.Agent, true)
	r.Update()
	r.ExpectResult("WaitForMessage", bt.Aborted)
	assert.Equal(t, []int{4}, takeAllNotes(r.Agent))
}

func TestDoUntilMessageIsDecidedByAFreshReply(t *testing.T) {
	for reply, want := range map[bool]bt.Result{true: bt.Succeeded, false: bt.Failed} {
		starts := 0
		r := mailRun(t, nodes.DoUntilMessage("Swing", mailDone, func(*bt.Context) bt.Result {
			starts++
			return bt.InProgress
		}, nodes.MessageOptions{Fresh: true, Decides: true}))
		nodes.Send(r.Agent, mailDone, !reply)
		r.Advance(time.Second)
		r.ExpectRunning("Swing")
		nodes.Send(r.Agent, mailDone, reply)
		r.Update()
		r.ExpectResult("Swing", want)
		assert.Equal(t, 1, starts)
	}
}

func TestDoUntilMessageEndsEarly(t *testing.T) {
	for started, want := range map[bt.Result]bt.Result{bt.Failed: bt.Failed, bt.InProgress: bt.Aborted} {
		r := mailRun(t, nodes.DoUntilMessage("Swing", mailDone, func(*bt.Context) bt.Result { return started }))
		r.Update()
		mailStop.Set(r.Agent, true)
		r.Update()
		r.ExpectResult("Swing", want)
	}
}

func TestOnMessageInterruptsForEveryMessage(t *testing.T) {
	for name, finish := range map[string]func(bt.Node) bt.Node{
		"succeeds":     func(n bt.Node) bt.Node { return n },
		"fails":        func(n bt.Node) bt.Node { return bt.Sequence("").Of(n, nodes.FinishWithResult(bt.Failed)) },
		"made to fail": func(n bt.Node) bt.Node { return n.With(nodes.ForceFailure()) },
		"times out": func(n bt.Node) bt.Node {
			return bt.Sequence("").Of(n, nodes.Idle()).With(nodes.TimeLimit(150 * time.Millisecond))
		},
		"takes its time": func(n bt.Node) bt.Node { return bt.Sequence("").Of(n, nodes.Wait(150*time.Millisecond)) },
	} {
		t.Run(name, func(t *testing.T) {
			var handled []int
			handle := bt.Do("Handle", func(c *bt.Context) bt.Result {
				handled = append(handled, mailGot.Get(c))
				return bt.Succeeded
			})
			r := bttest.New(t, bt.MustCompile(mailKeys, bt.Selector("").Of(
				finish(handle).With(nodes.OnMessage(mailNote, mailGot)), testkit.Rest())))
			r.Advance(time.Second)
			for i := range 3 {
				nodes.Send(r.Agent, mailNote, i)
			}
			r.Update()
			assert.Contains(t, r.Trace(), "11 exit Rest aborted")
			r.Advance(time.Second)
			assert.Equal(t, []int{0, 1, 2}, handled)
			r.ExpectRunning("Rest")
			assert.Zero(t, r.System.Stats().Awake)
		})
	}
}

func TestOnMessageWaitsForHigherPriorityWork(t *testing.T) {
	r := mailRun(t, bt.Selector("").Of(
		nodes.Idle().Named("Handle").With(nodes.OnMessage(mailPing)), testkit.Rest()))
	nodes.Send(r.Agent, mailPing, nodes.Pulse{})
	r.Update()
	mailStop.Set(r.Agent, true)
	nodes.Send(r.Agent, mailPing, nodes.Pulse{})
	r.Advance(time.Second)
	r.ExpectResult("Handle", bt.Aborted)
	testkit.Shows(t, r.Agent, "OnMessage", "OnMessage: take Ping", "Ping: 1 waiting")
	mailStop.Set(r.Agent, false)
	r.Update()
	r.ExpectRunning("Handle")
	assert.False(t, mailPing.IsSet(r.Agent))
}

func TestSendToASquadReachesEachMemberThatHasTheKey(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	a, b, deaf, outsider := mailRester(s, mailKeys), mailRester(s, mailKeys), mailRester(s, bt.NewSchema()), mailRester(s, mailKeys)
	squad := mailSquad(s, bt.NewSchema(), a, deaf, b)
	assert.True(t, nodes.Send(squad, mailNote, 1))
	assert.True(t, nodes.SendTo(s, squad.Entity(), mailNote, 2))
	assert.Equal(t, []int{1, 2}, takeAllNotes(a))
	assert.Equal(t, []int{1, 2}, takeAllNotes(b))
	assert.Empty(t, takeAllNotes(outsider))
	assert.False(t, nodes.Send(deaf, mailNote, 3))
	assert.False(t, nodes.Send(mailSquad(s, bt.NewSchema()), mailNote, 3))
}

func TestASharedMailboxGivesEachMessageToOneMember(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	shared := bt.NewSchema()
	nodes.NewMessage[int](shared, "Note")
	tree := bt.MustCompile(mailKeys, testkit.Once(nodes.WaitForMessage(mailNote, nodes.MessageOptions{Into: mailGot})))
	a, b := testkit.Spawn(s, tree), testkit.Spawn(s, tree)
	squad := mailSquad(s, shared, a, b)
	s.Update(testkit.Step)
	nodes.Send(squad, mailNote, 7)
	s.Update(testkit.Step)
	assert.ElementsMatch(t, []int{0, 7}, []int{mailGot.Get(a), mailGot.Get(b)})
}

func TestSendToWhatIsGoneIsHarmless(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	gone := mailRester(s, mailKeys)
	entity, squad := gone.Entity(), mailSquad(s, mailKeys)
	s.Remove(squad.Entity())
	s.Remove(entity)
	heir := mailRester(s, mailKeys)
	assert.False(t, nodes.Send(gone, mailNote, 1))
	assert.False(t, nodes.Send(squad, mailNote, 1))
	assert.False(t, nodes.Send(bt.Agent{}, mailNote, 1))
	assert.False(t, nodes.SendTo(s, entity, mailNote, 1))
	assert.False(t, nodes.SendTo(s, donburi.Null, mailNote, 1))
	assert.Empty(t, takeAllNotes(gone))
	assert.Empty(t, takeAllNotes(heir))
}

func TestSendMessageRecipients(t *testing.T) {
	for _, c := range []struct {
		to         nodes.Recipient
		text       string
		self, peer []int
	}{
		{nodes.Recipient{}, "itself", []int{9}, nil},
		{nodes.Recipient{Entity: mailPeer}, "Peer", nil, []int{9}},
		{nodes.Recipient{Squad: true}, "the squad", nil, []int{9}},
	} {
		r := mailRun(t, nodes.SendMessage(mailNote, bt.From(mailGot), c.to))
		peer := mailRester(r.System, mailKeys)
		mailSquad(r.System, bt.NewSchema(), r.Agent, peer)
		mailPeer.Set(r.Agent, peer.Entity())
		mailGot.Set(r.Agent, 9)
		r.Update()
		r.ExpectResult("SendMessage", bt.Succeeded)
		testkit.Shows(t, r.Agent, "SendMessage", "SendMessage: Note to "+c.text, "payload: 9")
		assert.Equal(t, c.self, takeAllNotes(r.Agent))
		assert.Equal(t, c.peer, takeAllNotes(peer))
	}
}

func TestSendMessageFailsWithNobodyToReceive(t *testing.T) {
	for _, to := range []nodes.Recipient{{Entity: mailPeer}, {Squad: true}} {
		r := mailRun(t, nodes.SendMessage(mailNote, bt.Const(1), to))
		peer := mailRester(r.System, mailKeys).Entity()
		mailPeer.Set(r.Agent, peer)
		r.System.Remove(peer)
		r.Update()
		r.ExpectResult("SendMessage", bt.Failed)
	}
}

func TestAnAbortKeepsWhatWasSentAndSendsNoMore(t *testing.T) {
	send := func(n int) bt.Node {
		return nodes.SendMessage(mailNote, bt.Const(n), nodes.Recipient{Entity: mailPeer})
	}
	stopNow := nodes.SetKey(mailStop, true)
	for name, between := range map[string]bt.Node{"by the game": nodes.Wait(testkit.Step), "in the same turn": stopNow} {
		r := mailRun(t, bt.Sequence("Report").Of(send(1), between, send(2)))
		peer := mailRester(r.System, mailKeys)
		mailPeer.Set(r.Agent, peer.Entity())
		r.Update()
		mailStop.Set(r.Agent, true)
		r.Advance(time.Second)
		r.ExpectResult("Report", bt.Aborted)
		assert.Equal(t, []int{1}, takeAllNotes(peer), name)
	}
}

func TestSendMessageCanAbortItsOwnBranch(t *testing.T) {
	r := mailRun(t, bt.Selector("").Of(
		nodes.Idle().Named("Answer").With(nodes.OnMessage(mailNote, mailGot)),
		bt.Sequence("Ask").Of(nodes.SendMessage(mailNote, bt.Const(4), nodes.Recipient{}), nodes.Idle())))
	r.Advance(time.Second)
	r.ExpectResult("Ask", bt.Aborted)
	r.ExpectRunning("Answer")
	assert.Equal(t, 4, mailGot.Get(r.Agent))
	assert.Empty(t, takeAllNotes(r.Agent))
}

func TestSendMessageInASubtreeUsesTheMappedMessage(t *testing.T) {
	inner := bt.NewSchema()
	report, boss := nodes.NewMessage[int](inner, "Report"), bt.NewKey[donburi.Entity](inner, "Boss")
	sub := bt.MustCompile(inner, nodes.SendMessage(report, bt.Const(3), nodes.Recipient{Entity: boss}))
	r := mailRun(t, bt.Call(sub).Map(report, mailNote).Map(boss, mailPeer))
	peer := mailRester(r.System, mailKeys)
	mailPeer.Set(r.Agent, peer.Entity())
	r.Update()
	assert.Equal(t, []int{3}, takeAllNotes(peer))
}

func TestMessageNodesRefuseBadProperties(t *testing.T) {
	for cause, root := range map[string]bt.Node{
		"use a key of the payload's type": nodes.WaitForMessage(mailNote, nodes.MessageOptions{Into: mailStop}),
		"cannot decide a result":          nodes.WaitForMessage(mailNote, nodes.MessageOptions{Decides: true}),
		"two recipients":                  nodes.SendMessage(mailNote, bt.Const(1), nodes.Recipient{Entity: mailPeer, Squad: true}),
		"lower-priority":                  nodes.Idle().With(nodes.OnMessage(mailNote).Aborts(bt.Self)),
		"message":                         nodes.WaitForMessage(bt.Key[nodes.Mailbox[int]]{}),
	} {
		testkit.Refuses(t, mailKeys, root, cause)
	}
}

func TestMessagesDoNotAllocate(t *testing.T) {
	s := bt.New(donburi.NewWorld())
	tree := bt.MustCompile(mailKeys, bt.Selector("").Of(
		bt.Sequence("").With(nodes.OnMessage(mailNote, mailGot)).Of(
			nodes.SendMessage(mailDone, bt.Const(true), nodes.Recipient{Squad: true}),
			nodes.SendMessage(mailPing, bt.Const(nodes.Pulse{}), nodes.Recipient{Entity: mailPeer})),
		nodes.WaitForMessage(mailDone, nodes.MessageOptions{Into: mailStop, Decides: true})))
	a, b := testkit.Spawn(s, tree), testkit.Spawn(s, tree)
	mailPeer.Set(a, b.Entity())
	squad, sent := mailSquad(s, bt.NewSchema(), a, b), 1000
	assert.Zero(t, testkit.Allocations(func() {
		sent++
		nodes.Send(squad, mailNote, sent)
		s.Update(testkit.Step)
	}))
	assert.Equal(t, sent, mailGot.Get(b))
	assert.True(t, mailStop.Get(b))
	assert.True(t, mailPing.IsSet(b))
}

func TestAMailboxShowsEntitiesAsTheBlackboardDoes(t *testing.T) {
	box := nodes.Mailbox[donburi.Entity]{}.With(donburi.NewWorld().Create(bodyTag)).With(donburi.Null)
	assert.Equal(t, "2 waiting: [entity #1 none]", box.String())
}
