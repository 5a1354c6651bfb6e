package nodes

import (
	"fmt"
	"reflect"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// MailboxSize is how many messages of one kind an agent keeps. One more drops the oldest.
const MailboxSize = 8

// Pulse is the payload of a message that carries nothing.
type Pulse struct{}

// Mailbox holds the messages of one kind that an agent has not yet taken, oldest first.
// It is the value of a key, so messages are observed, saved and inspected like any key.
// A message that nobody waits for stays until it is taken, until the key is cleared, or
// until [MailboxSize] newer ones have pushed it out. [LimitMessages] drops it sooner.
type Mailbox[T any] struct {
	messages [MailboxSize]T
	count    uint8
}

// NewMessage declares a kind of message with a payload of type T.
func NewMessage[T any](s *bt.Schema, name string) bt.Key[Mailbox[T]] {
	return bt.NewKey[Mailbox[T]](s, name)
}

// Receive takes the oldest message from a mailbox. A task that observes the key is woken
// by each message, so this is all it needs to be finished by one.
func Receive[T any](b bt.Board, message bt.Key[Mailbox[T]]) (payload T, ok bool) {
	box := message.Get(b)
	if !box.IsSet() {
		return payload, false
	}
	payload = box.messages[0]
	box.drop(0)
	message.Set(b, box)
	return payload, true
}

// Len is the number of messages waiting.
func (m Mailbox[T]) Len() int { return min(int(m.count), MailboxSize) }

// IsSet reports whether a message is waiting.
func (m Mailbox[T]) IsSet() bool { return m.count > 0 }

// PayloadType is T, for loaders that must parse a payload.
func (Mailbox[T]) PayloadType() reflect.Type { return reflect.TypeFor[T]() }

// With returns a copy that also holds the payload, and lacks the oldest one if it was full.
func (m Mailbox[T]) With(payload T) Mailbox[T] {
	if m.Len() == MailboxSize {
		m.drop(0)
	}
	m.messages[m.count] = payload
	m.count++
	return m
}

// String lists the waiting messages.
func (m Mailbox[T]) String() string {
	if !m.IsSet() {
		return "no messages"
	}
	if m.PayloadType().Size() == 0 {
		return fmt.Sprintf("%d waiting", m.Len())
	}
	payloads := make([]string, m.Len())
	for i := range payloads {
		payloads[i] = describeValue(&m.messages[i])
	}
	return fmt.Sprintf("%d waiting: %v", m.Len(), payloads)
}

// drop leaves unused slots zero, so that equal queues are equal values.
func (m *Mailbox[T]) drop(i int) { m.count = uint8(len(slices.Delete(m.messages[:m.Len()], i, i+1))) }

// postOffice works on the mailboxes of one payload type, for nodes that learn the type only
// when they compile. Every Mailbox is one; its methods ignore the receiver's contents.
type postOffice interface {
	PayloadType() reflect.Type
	post(c *bt.Context, send sendMessage) bool
	expiryValues(c *bt.Context, message bt.AnyKey) []string
	sendAny(to bt.Board, message bt.AnyKey, payload any) bool
	find(c *bt.Context, t *taker) int
	collect(c *bt.Context, message, into bt.AnyKey, at int) bt.Result
	collectAll(c *bt.Context, t *taker, into bt.AnyKey)
}

// postOfficeFor checks that message is a mailbox and that into, if given, can hold its payload.
func postOfficeFor(message, into bt.AnyKey) (postOffice, error) {
	if message == nil {
		return nil, nil // the compiler reports a missing property itself
	}
	office, ok := reflect.New(message.Type()).Interface().(postOffice)
	if !ok {
		return nil, fmt.Errorf("key %q is a %v, not a message; declare it with NewMessage, or as type message in a file",
			message.Name(), message.Type())
	}
	if into != nil && into.Type() != office.PayloadType() {
		return nil, fmt.Errorf("message %q carries a %v, but key %q is a %v; use a key of the payload's type",
			message.Name(), office.PayloadType(), into.Name(), into.Type())
	}
	return office, nil
}

func describeMessage(message, into bt.AnyKey) string {
	if into == nil {
		return fmt.Sprint(message)
	}
	return fmt.Sprintf("%v into %v", message, into)
}

func messageDefinitions() []bt.Definition {
	return []bt.Definition{
		{Name: "SendMessage", Kind: bt.KindTask, Prototype: sendMessage{},
			Help: "Sends a message to an agent, a squad or the agent itself. Fails if nobody can receive it."},
		{Name: "WaitForMessage", Kind: bt.KindTask, Prototype: waitForMessage{Where: bt.Const(true)},
			Help: "Sleeps until a message is waiting, then takes the oldest."},
		{Name: "OnMessage", Kind: bt.KindDecorator, Prototype: onMessage{Where: bt.Const(true)},
			Help: "Passes while a message is waiting, and takes the oldest as its node is entered. By default a message interrupts lower-priority work."},
	}
}
