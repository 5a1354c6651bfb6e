package nodes

import (
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

// Send puts a message in the mailbox of an agent, or of every member of a squad, and reports
// whether anyone got it. An agent that is gone, or whose tree lacks the key, gets nothing.
// If the key is one that the squad shares, the squad has one mailbox and the message goes in once.
func Send[T any](to bt.Board, message bt.Key[Mailbox[T]], payload T) bool {
	if squad, ok := to.(bt.Squad); ok {
		return sendToSquad(squad, donburi.Null, message, payload)
	}
	return deliverMessage(to, message, payload)
}

// SendTo is [Send] for the agent, or else the squad, on an entity.
func SendTo[T any](s *bt.System, to donburi.Entity, message bt.Key[Mailbox[T]], payload T) bool {
	if agent, ok := s.Agent(to); ok {
		return deliverMessage(agent, message, payload)
	}
	squad, ok := s.Squad(to)
	return ok && sendToSquad(squad, donburi.Null, message, payload)
}

// SendAny is [Send] for tools, which learn a message's type at run time. It panics if the payload is of another.
func (forTools) SendAny(to bt.Board, message bt.AnyKey, payload any) bool {
	office, _ := postOfficeFor(message, nil)
	if office == nil {
		panic(fmt.Sprintf("nodes: SendAny was given %v, which is no message", message))
	}
	return office.sendAny(to, message, payload)
}

func (*Mailbox[T]) sendAny(to bt.Board, message bt.AnyKey, payload any) bool {
	key, _ := bt.As[Mailbox[T]](message)
	return Send(to, key, payload.(T))
}

func deliverMessage[T any](to bt.Board, message bt.Key[Mailbox[T]], payload T) bool {
	if !message.In(to) {
		return false
	}
	box := message.Get(to)
	if box.Len() == MailboxSize && bt.UpkeepNotes[arrivals](to, message) != nil {
		Receive(to, message) // apart from the delivery, so that the upkeep sees both
	}
	message.Set(to, box.With(payload))
	return true
}

func sendToSquad[T any](squad bt.Squad, sender donburi.Entity, message bt.Key[Mailbox[T]], payload T) bool {
	if deliverMessage(squad, message, payload) {
		return true
	}
	served, delivered := make([]bt.Squad, 0, usualSquads), false
	for member := range squad.Members() {
		if member.Entity() != sender {
			var got bool
			served, got = deliverOnce(served, member, message, payload)
			delivered = delivered || got
		}
	}
	return delivered
}

// Recipient says who gets a message from [SendMessage]. The zero value is the agent itself.
type Recipient struct {
	// Entity is a key that holds an agent or a squad.
	Entity bt.Key[donburi.Entity]
	// Squad sends to the other members of the agent's own squad; of several, the one that it joined first.
	Squad bool

	_ [0]func() // not comparable, so that fields of any type can be added
}

// SendMessage is a task that sends a message. It fails if nobody can receive it.
func SendMessage[T any](message bt.Key[Mailbox[T]], payload bt.Value[T], to Recipient) bt.Node {
	return bt.NewTask(sendMessage{Message: message, Value: payload, To: to.Entity, Squad: to.Squad})
}

type sendMessage struct {
	Message bt.AnyKey              `key:"written" help:"The kind of message."`
	Value   bt.AnyValue            `bt:",optional" help:"The payload. Absent: the zero value."`
	To      bt.Key[donburi.Entity] `bt:",optional" help:"The agent or squad that gets it. Absent: the agent itself."`
	Squad   bool                   `help:"Send to the other members of the agent's own squad."`

	office postOffice
}

func (sendMessage) Name() string { return "SendMessage" }
func (sendMessage) Icon() string { return "mail" }

func (s sendMessage) addressed() bool { return s.To != bt.Key[donburi.Entity]{} }

func (s *sendMessage) Compile(*bt.Compiler) (err error) {
	if s.office, err = postOfficeFor(s.Message, nil); s.office == nil {
		return err
	}
	if s.Value != nil && s.Value.Type() != s.office.PayloadType() {
		return fmt.Errorf("message %q carries a %v, but the value %v is a %v; give a value of the payload's type",
			s.Message.Name(), s.office.PayloadType(), s.Value, s.Value.Type())
	}
	if s.Squad && s.addressed() {
		return errors.New("the message has two recipients; give either to or squad")
	}
	return nil
}

func (s sendMessage) Describe() string {
	switch {
	case s.Squad:
		return fmt.Sprintf("%v to the squad", s.Message)
	case s.addressed():
		return fmt.Sprintf("%v to %v", s.Message, s.To)
	}
	return fmt.Sprintf("%v to itself", s.Message)
}

func (s sendMessage) Values(c *bt.Context, _ bt.Verbosity) []string {
	if s.Value == nil || s.Value.Type().Size() == 0 {
		return []string{"no payload"}
	}
	return []string{"payload: " + describeValue(s.Value.Peek(c))}
}

func (s sendMessage) Execute(c *bt.Context) bt.Result {
	if s.office.post(c, s) {
		return bt.Succeeded
	}
	return bt.Failed
}

func (*Mailbox[T]) post(c *bt.Context, send sendMessage) bool {
	message, _ := bt.As[Mailbox[T]](send.Message)
	var payload T
	if send.Value != nil {
		payload = *send.Value.Peek(c).(*T)
	}
	switch {
	case send.Squad:
		squad, ok := c.Agent().Squad()
		return ok && sendToSquad(squad, c.Entity(), message.Mapped(c), payload)
	case send.addressed():
		return SendTo(c.System(), send.To.Get(c), message.Mapped(c), payload)
	}
	return deliverMessage(c, message, payload)
}
