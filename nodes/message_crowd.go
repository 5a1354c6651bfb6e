package nodes

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// SendToAll is [Send] for several agents, and gives the number of mailboxes that got the message.
// One that some of them share in a squad gets it once.
func SendToAll[T any](agents []bt.Agent, message bt.Key[Mailbox[T]], payload T) (mailboxes int) {
	served := make([]bt.Squad, 0, usualSquads)
	for _, agent := range agents {
		var delivered bool
		served, delivered = deliverOnce(served, agent, message, payload)
		if delivered {
			mailboxes++
		}
	}
	return mailboxes
}

// Sender is [SendToAll] for a node that has a message and its payload as properties of any type. Call it in
// the node's Compile hook, where its error belongs. A nil payload is the zero value.
func (forTools) Sender(message bt.AnyKey, payload bt.AnyValue) (send func(c *bt.Context, to []bt.Agent) (mailboxes int), err error) {
	s := sendMessage{Message: message, Value: payload}
	if err := s.Compile(nil); s.office == nil || err != nil {
		return nil, err
	}
	office := s.office.(crowdOffice)
	return func(c *bt.Context, to []bt.Agent) int { return office.postToAll(c, message, payload, to) }, nil
}

type crowdOffice interface {
	postToAll(c *bt.Context, message bt.AnyKey, value bt.AnyValue, to []bt.Agent) int
}

func (*Mailbox[T]) postToAll(c *bt.Context, message bt.AnyKey, value bt.AnyValue, to []bt.Agent) int {
	key, _ := bt.As[Mailbox[T]](message)
	var payload T
	if value != nil {
		payload = *value.Peek(c).(*T)
	}
	return SendToAll(to, key.Mapped(c), payload)
}

// usualSquads is how many squads fit in a list on the stack.
const usualSquads = 16

// deliverOnce passes over an agent whose mailbox is that of a squad in served, and adds to that list.
func deliverOnce[T any](served []bt.Squad, to bt.Agent, message bt.Key[Mailbox[T]], payload T) (_ []bt.Squad, delivered bool) {
	if !message.In(to) {
		return served, false
	}
	if squad, isShared := message.SharedBy(to); isShared {
		if slices.Contains(served, squad) {
			return served, false
		}
		served = append(served, squad)
	}
	return served, deliverMessage(to, message, payload)
}
