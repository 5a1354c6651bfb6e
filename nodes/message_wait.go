package nodes

import (
	"cmp"
	"fmt"
	"reflect"

	bt "github.com/kinome/kinome/btsystem"
)

// MessageOptions adjust [WaitForMessage] and [DoUntilMessage].
type MessageOptions struct {
	// Into is a key of the payload's type that receives it. Nil discards the payload.
	Into bt.AnyKey
	// Fresh discards the messages that were waiting when the task started.
	Fresh bool
	// Decides makes the payload, a bool or a [bt.Result], the task's result. Otherwise a message is success.
	Decides bool
	// Where, made by [Where], says which messages it takes or discards. The others stay. The zero Value is all.
	Where bt.Value[bool]

	_ [0]func() // not comparable, so that fields of any type can be added
}

// WaitForMessage is a task that sleeps until a message is waiting, and takes the oldest.
// An abort takes none.
func WaitForMessage[T any](message bt.Key[Mailbox[T]], options ...MessageOptions) bt.Node {
	return bt.NewTask(newWaitForMessage(message, options))
}

// DoUntilMessage is a task that is finished by a message, such as an animation's end. It calls
// start once; if that gives InProgress, it goes on as [WaitForMessage]. With Fresh, a reply that
// start itself causes still counts.
func DoUntilMessage[T any](name string, message bt.Key[Mailbox[T]], start func(*bt.Context) bt.Result, options ...MessageOptions) bt.Node {
	return bt.NewTask(newWaitForMessage(message, options).startedBy("DoUntilMessage", start)).Named(name)
}

// DoUntilMessageDefinition makes [DoUntilMessage] a node type for files, with the properties of WaitForMessage.
func DoUntilMessageDefinition(name, help string, start func(*bt.Context) bt.Result) bt.Definition {
	return bt.Definition{Name: name, Help: help, Kind: bt.KindTask, Prototype: waitForMessage{Where: bt.Const(true)}.startedBy(name, start)}
}

type waitForMessage struct {
	Message bt.AnyKey      `key:"observed,written" help:"The kind of message."`
	Into    bt.AnyKey      `bt:",optional" key:"written" help:"The key that receives the payload."`
	Fresh   bool           `help:"Discard the messages that were waiting at the start."`
	Decides bool           `help:"The payload, a bool, is the result. Otherwise a message is success."`
	Where   bt.Value[bool] `it:"message" help:"Takes only a message for which this holds, with the payload as it. The others stay."`

	name  string
	start func(*bt.Context) bt.Result
	taker taker
}

func newWaitForMessage(message bt.AnyKey, options []MessageOptions) waitForMessage {
	o, _ := optional("MessageOptions", options)
	return waitForMessage{Message: message, Into: o.Into, Fresh: o.Fresh, Decides: o.Decides, Where: o.Where}
}

func (w waitForMessage) startedBy(name string, start func(*bt.Context) bt.Result) waitForMessage {
	if start == nil {
		panic("nodes: DoUntilMessage needs a start function; use WaitForMessage if there is nothing to start")
	}
	w.name, w.start = name, start
	return w
}

func (w waitForMessage) Name() string { return cmp.Or(w.name, "WaitForMessage") }
func (waitForMessage) Icon() string   { return "mail" }
func (w waitForMessage) Describe() string {
	return "until " + describeMessage(w.Message, w.Into) + describeWhere(w.Where)
}
func (w waitForMessage) Observes() []bt.AnyKey { return []bt.AnyKey{w.Message} }

func (w *waitForMessage) Values(c *bt.Context, _ bt.Verbosity) []string {
	return w.taker.values(c)
}

func (w *waitForMessage) Compile(*bt.Compiler) (err error) {
	w.taker, err = newTaker(w.Message, w.Into, w.Where)
	if w.taker.office == nil {
		return err
	}
	payload := w.taker.office.PayloadType()
	if w.Decides && payload != reflect.TypeFor[bool]() && payload != reflect.TypeFor[bt.Result]() {
		return fmt.Errorf("message %q carries a %v, which cannot decide a result; give it a bool, or drop decides",
			w.Message.Name(), payload)
	}
	return nil
}

func (w *waitForMessage) Execute(c *bt.Context) bt.Result {
	if w.Fresh {
		w.taker.takeAll(c, nil)
	}
	if w.start != nil {
		if r := w.start(c); r != bt.InProgress {
			return r
		}
	}
	return w.Tick(c)
}

func (w *waitForMessage) Tick(c *bt.Context) bt.Result {
	outcome, ok := w.taker.take(c)
	switch {
	case !ok:
		c.WakeAt(bt.Never)
		return bt.InProgress
	case w.Decides:
		return outcome
	}
	return bt.Succeeded
}
