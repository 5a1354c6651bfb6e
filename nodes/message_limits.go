package nodes

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// MessageLimits say which messages a mailbox drops without anyone taking them.
type MessageLimits struct {
	toolSeam
	// KeepLatest makes a new message replace those that are waiting.
	KeepLatest bool
	// TTL is how long a message waits, on the clock of the agent or squad that holds it. Zero for no limit.
	TTL time.Duration

	_ [0]func() // not comparable, so that fields of any type can be added
}

// LimitMessages sets the limits of a message's mailboxes in a schema and its children, and gives the key back:
//
//	var Noise = nodes.LimitMessages(keys, nodes.NewMessage[int](keys, "Noise"), nodes.MessageLimits{TTL: 2 * time.Second})
//
// It panics if the key is no message of that schema, or the time is negative.
func LimitMessages[K bt.AnyKey](s *bt.Schema, message K, limits MessageLimits) K {
	if _, isMailbox := reflect.New(message.Type()).Interface().(queue); !isMailbox || limits.TTL < 0 {
		panic(fmt.Sprintf("nodes: LimitMessages takes a message and a time of zero or more, and was given %q and %v", message.Name(), limits.TTL))
	}
	bt.SetUpkeep(s, message, mailboxUpkeep(limits))
	return message
}

// LimitsOf gives the limits that a schema has for a message.
func (forTools) LimitsOf(s *bt.Schema, message bt.AnyKey) MessageLimits {
	u, _ := s.Upkeep(message).(mailboxUpkeep)
	return MessageLimits(u)
}

// arrivals are the times at which the messages of a mailbox came, in the same order.
// They are kept beside it, so that a mailbox without limits is no larger.
type arrivals struct {
	At    [MailboxSize]time.Duration
	Count uint8
	// For debuggers: when the oldest expires, or Never, and when one last did, or 0.
	Expires, Expired time.Duration
}

func (a *arrivals) drop(i int) {
	if count := min(int(a.Count), MailboxSize); i < count {
		a.Count = uint8(len(slices.Delete(a.At[:count], i, i+1)))
	}
}

// noteTaken must come before the removal of a message that Tend would not take for the oldest's.
func noteTaken(b bt.Board, message bt.AnyKey, i int) {
	if notes := bt.UpkeepNotes[arrivals](b, message); notes != nil {
		notes.drop(i)
	}
}

// queue is a *Mailbox of any payload.
type queue interface {
	Len() int
	drop(i int)
}

type mailboxUpkeep MessageLimits

func (u mailboxUpkeep) Tend(value any, notes *arrivals, now time.Duration) (changed bool, next time.Duration) {
	box := value.(queue)
	for int(notes.Count) > box.Len() {
		notes.drop(0)
	}
	for ; int(notes.Count) < box.Len(); notes.Count++ {
		notes.At[notes.Count] = now
	}
	for u.KeepLatest && box.Len() > 1 || u.expiry(notes) <= now {
		if u.expiry(notes) <= now {
			notes.Expired = u.expiry(notes)
		}
		box.drop(0)
		notes.drop(0)
		changed = true
	}
	notes.Expires = u.expiry(notes)
	return changed, notes.Expires
}

// expiry gives the time when the oldest message is dropped.
func (u mailboxUpkeep) expiry(notes *arrivals) time.Duration {
	if u.TTL == 0 || notes.Count == 0 {
		return bt.Never
	}
	return saturatingAdd(max(notes.At[0], 0), u.TTL)
}

func (*Mailbox[T]) expiryValues(c *bt.Context, message bt.AnyKey) []string {
	key, _ := bt.As[Mailbox[T]](message)
	now := c.Now()
	if squad, isShared := key.SharedBy(c); isShared {
		now = squad.Now()
	}
	switch notes := bt.UpkeepNotes[arrivals](c, key); {
	case notes == nil:
	case notes.Count > 0 && notes.Expires != bt.Never:
		return []string{fmt.Sprintf("the oldest expires in %.1fs", max(notes.Expires-now, 0).Seconds())}
	case notes.Count == 0 && notes.Expired > 0:
		return []string{fmt.Sprintf("one expired %.1fs ago", (now - notes.Expired).Seconds())}
	}
	return nil
}
