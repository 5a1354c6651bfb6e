package nodes

import bt "github.com/kinome/kinome/btsystem"

// Where makes a filter for the options of [WaitForMessage] and [OnMessageWith]. The function must change nothing.
// It is asked again when a message comes, and when one of the keys that it observes changes.
func Where[T any](message bt.Key[Mailbox[T]], text string, wanted func(c *bt.Context, payload T) bool, observes ...bt.AnyKey) bt.Value[bool] {
	return bt.ComputedFor(text, wanted, append([]bt.AnyKey{message}, observes...)...)
}

// taker takes a node's messages from their mailbox.
type taker struct {
	message bt.AnyKey
	into    bt.AnyKey // may be nil
	where   bt.Value[bool]
	filters bool
	office  postOffice
}

func newTaker(message, into bt.AnyKey, where bt.Value[bool]) (taker, error) {
	office, err := postOfficeFor(message, into)
	return taker{message, into, where, isFilter(where), office}, err
}

func isFilter(where bt.Value[bool]) bool {
	return !isLeftOut(where) && (where.Key() != nil || !where.Get(nil))
}

// oldest gives the position of the oldest message that is wanted, or -1.
func (t *taker) oldest(c *bt.Context) int {
	if t.filters {
		return t.office.find(c, t)
	}
	if t.message.IsSet(c) {
		return 0
	}
	return -1
}

// take moves the oldest wanted payload to into. The outcome is Failed for a payload that says so.
func (t *taker) take(c *bt.Context) (outcome bt.Result, ok bool) {
	at := t.oldest(c)
	if at < 0 {
		return bt.InProgress, false
	}
	return t.office.collect(c, t.message, t.into, at), true
}

// takeAll takes every wanted message, and writes only the last payload, to a key that may be nil.
func (t *taker) takeAll(c *bt.Context, into bt.AnyKey) { t.office.collectAll(c, t, into) }

func (t *taker) values(c *bt.Context) []string {
	lines := keyValues(c, t.message)
	if t.filters && t.message.IsSet(c) && t.oldest(c) < 0 {
		lines = append(lines, "none where "+bareExpression(t.where))
	}
	return append(lines, t.office.expiryValues(c, t.message)...)
}

func describeWhere(where bt.Value[bool]) string {
	return textIf(isFilter(where), " where "+bareExpression(where))
}

func (*Mailbox[T]) find(c *bt.Context, t *taker) int {
	box := t.message.Peek(c).(*Mailbox[T])
	for i := range box.Len() {
		if bt.GetFor(c, t.where, box.messages[i]) {
			return i
		}
	}
	return -1
}

func (*Mailbox[T]) collect(c *bt.Context, message, into bt.AnyKey, at int) bt.Result {
	key, _ := bt.As[Mailbox[T]](message)
	box := key.Get(c)
	payload := box.messages[at]
	if at > 0 {
		noteTaken(c, message, at)
	}
	box.drop(at)
	key.Set(c, box)
	handOver(c, into, payload)
	switch p := any(&payload).(type) {
	case *bool:
		return succeedIf(*p)
	case *bt.Result:
		return succeedIf(*p == bt.Succeeded)
	}
	return bt.Succeeded
}

// collectAll writes nothing until it has seen them all, since the filter may read what it writes.
func (*Mailbox[T]) collectAll(c *bt.Context, t *taker, into bt.AnyKey) {
	key, _ := bt.As[Mailbox[T]](t.message)
	box := key.Get(c)
	before := box.Len()
	var last T
	for i := 0; i < box.Len(); {
		if t.filters && !bt.GetFor(c, t.where, box.messages[i]) {
			i++
			continue
		}
		last = box.messages[i]
		noteTaken(c, t.message, i)
		box.drop(i)
	}
	if box.Len() < before {
		key.Set(c, box)
		handOver(c, into, last)
	}
}

func handOver[T any](c *bt.Context, into bt.AnyKey, payload T) {
	if into != nil {
		key, _ := bt.As[T](into)
		key.Set(c, payload)
	}
}
