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

type onMessage struct {
	Message bt.AnyKey `key:"observed,written" help:"The kind of message."`
	Into    bt.AnyKey `bt:",optional" key:"written" help:"The key that receives the payload."`

	office postOffice
}

// A gate asks for a jump only as it opens, and one whose node is left with messages to spare is
// open already. So it shows closed from then until it listens, or at most for that update.
type onMessageMemory struct{ ClosedUntil time.Duration }

func (onMessage) Name() string            { return "OnMessage" }
func (onMessage) Icon() string            { return "mail" }
func (o onMessage) Describe() string      { return "take " + describeMessage(o.Message, o.Into) }
func (o onMessage) Observes() []bt.AnyKey { return []bt.AnyKey{o.Message} }

// Self is not allowed: taking the message would abort the node that took it.
func (onMessage) AbortModes() []bt.AbortMode { return []bt.AbortMode{bt.LowerPriority, bt.None} }

func (o onMessage) Values(c *bt.Context, _ bt.Verbosity) []string {
	return keyValues(c, o.Message)
}

func (o *onMessage) Compile(*bt.Compiler) (err error) {
	o.office, err = postOfficeFor(o.Message, o.Into)
	return err
}

func (o onMessage) Check(c *bt.Context, m *onMessageMemory) bool {
	return c.Now() >= m.ClosedUntil && o.Message.IsSet(c)
}

func (o onMessage) Enter(c *bt.Context) { o.office.collect(c, o.Message, o.Into) }

func (o onMessage) Exit(c *bt.Context, m *onMessageMemory, _ bt.Result) {
	if c.Place().AbortMode() != bt.None && o.Message.IsSet(c) {
		m.ClosedUntil = c.After(1)
	}
}

func (onMessage) StartListening(_ *bt.Context, m *onMessageMemory) { m.ClosedUntil = 0 }
