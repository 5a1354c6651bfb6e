package nodes

import (
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// OnMessage is a condition that passes while a message is waiting. Entering its node takes the
// oldest, and writes its payload to into, if that is given. Its abort mode is LowerPriority, so
// a message interrupts lower-priority work; with None it waits until the search comes by.
func OnMessage[T any](message bt.Key[Mailbox[T]], into ...bt.Key[T]) bt.Decorator {
	o := onMessage{Message: message}
	if key, ok := optional("OnMessage's key", into); ok {
		o.Into = key
	}
	return bt.NewDecorator(o)
}

// OnMessageOptions adjust [OnMessageWith].
type OnMessageOptions struct {
	// Into is a key of the payload's type that receives it. Nil discards the payload.
	Into bt.AnyKey
	// Where, made by [Where], says which messages count. The others stay. The zero Value is all.
	Where bt.Value[bool]
	// Restart makes a message that arrives while the node is entered restart it. Entering then
	// takes all that are waiting, and keeps the last payload.
	Restart bool

	_ [0]func() // not comparable, so that fields of any type can be added
}

// OnMessageWith is [OnMessage] with options.
func OnMessageWith[T any](message bt.Key[Mailbox[T]], o OnMessageOptions) bt.Decorator {
	return bt.NewDecorator(onMessage{Message: message, Into: o.Into, Where: o.Where, Restart: o.Restart})
}

type onMessage struct {
	Message bt.AnyKey      `key:"observed,written" help:"The kind of message."`
	Into    bt.AnyKey      `bt:",optional" key:"written" help:"The key that receives the payload."`
	Where   bt.Value[bool] `it:"message" help:"Only a message for which this holds counts, with the payload as it. The others stay."`
	Restart bool           `help:"A message that arrives while the node is entered restarts it. Entering takes all that wait, and keeps the last payload."`

	taker taker
}

// A gate asks for a jump only as it opens, and one whose node is left with messages to spare is
// open already. So it shows closed from then until it listens, or at most for that update.
type onMessageMemory struct{ ClosedUntil time.Duration }

func (onMessage) Name() string            { return "OnMessage" }
func (onMessage) Icon() string            { return "mail" }
func (o onMessage) Observes() []bt.AnyKey { return []bt.AnyKey{o.Message} }

func (o onMessage) Describe() string {
	return "take " + describeMessage(o.Message, o.Into) + describeWhere(o.Where) + textIf(o.Restart, ", and restart on another")
}

// Self is not allowed: taking the message would abort the node that took it.
func (onMessage) AbortModes() []bt.AbortMode { return []bt.AbortMode{bt.LowerPriority, bt.None} }

func (o *onMessage) Values(c *bt.Context, _ bt.Verbosity) []string {
	return o.taker.values(c)
}

func (o *onMessage) Compile(k *bt.Compiler) (err error) {
	if o.Restart {
		k.RestartsWhenPassing()
	}
	o.taker, err = newTaker(o.Message, o.Into, o.Where)
	return err
}

func (o *onMessage) Check(c *bt.Context, m *onMessageMemory) bool {
	showsClosed := c.Now() < m.ClosedUntil && !o.isRestarting(c)
	return !showsClosed && o.taker.oldest(c) >= 0
}

// isRestarting is true for the try that follows a restart, which comes without the gate having listened.
func (o *onMessage) isRestarting(c *bt.Context) bool {
	return o.Restart && c.Agent().State(c.Place()).Next
}

func (o *onMessage) Enter(c *bt.Context, m *onMessageMemory) {
	if !o.Restart {
		o.taker.take(c)
		return
	}
	m.ClosedUntil = 0
	o.taker.takeAll(c, o.Into)
}

func (o *onMessage) Exit(c *bt.Context, m *onMessageMemory, _ bt.Result) {
	if c.Place().AbortMode() != bt.None && o.taker.oldest(c) >= 0 {
		m.ClosedUntil = c.After(1)
	}
}

func (onMessage) StartListening(_ *bt.Context, m *onMessageMemory) { m.ClosedUntil = 0 }
