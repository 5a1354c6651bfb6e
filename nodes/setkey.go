package nodes

import (
	"fmt"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// SetKey is a task that writes a constant to a key, and succeeds. A value that
// holds references, such as a slice, is shared by every agent that it is written to.
func SetKey[T any](key bt.Key[T], value T) bt.Node {
	return bt.NewTask(setKey{Key: key, Value: bt.Const(value)})
}

// CopyKey is a [SetKey] that writes the value of another key.
func CopyKey[T any](to, from bt.Key[T]) bt.Node {
	return bt.NewTask(setKey{Key: to, Value: bt.From(from)})
}

// ClearKey is a task that writes the zero value to a key, and succeeds.
func ClearKey(key bt.AnyKey) bt.Node { return bt.NewTask(clearKey{Key: key}) }

// Timestamp is a task that writes the agent's clock to a key, and succeeds.
func Timestamp(key bt.Key[time.Duration]) bt.Node { return bt.NewTask(timestamp{Key: key}) }

type setKey struct {
	Key   bt.AnyKey   `key:"written" help:"The key to write."`
	Value bt.AnyValue `help:"What to write. It has the type of the key."`
}

func (*setKey) Name() string                 { return "SetKey" }
func (*setKey) Icon() string                 { return "key" }
func (s *setKey) Describe() string           { return fmt.Sprintf("%v = %v", s.Key, s.Value) }
func (s *setKey) Compile(*bt.Compiler) error { return checkSameType(s.Key, s.Value) }

func (s *setKey) Values(c *bt.Context, v bt.Verbosity) []string {
	return withDetails(c, v, keyValues(c, s.Key), s.Value.Key())
}

func (s *setKey) Execute(c *bt.Context) bt.Result {
	s.Key.Assign(c, s.Value.Peek(c))
	return bt.Succeeded
}

type clearKey struct {
	Key bt.AnyKey `key:"written" help:"The key to clear."`
}

func (*clearKey) Name() string       { return "ClearKey" }
func (*clearKey) Icon() string       { return "key" }
func (k *clearKey) Describe() string { return fmt.Sprint(k.Key) }

func (k *clearKey) Values(c *bt.Context, _ bt.Verbosity) []string { return keyValues(c, k.Key) }

func (k *clearKey) Execute(c *bt.Context) bt.Result {
	k.Key.Clear(c)
	return bt.Succeeded
}

type timestamp struct {
	Key bt.Key[time.Duration] `key:"written" help:"The key that gets the time on the agent's clock."`
}

func (*timestamp) Name() string       { return "Timestamp" }
func (*timestamp) Icon() string       { return "clock" }
func (t *timestamp) Describe() string { return fmt.Sprintf("%v = now", t.Key) }

func (t *timestamp) Values(c *bt.Context, v bt.Verbosity) []string {
	var lines []string
	if t.Key.IsSet(c) {
		lines = append(lines, fmt.Sprintf("%.1fs ago", (c.Now()-t.Key.Get(c)).Seconds()))
	}
	return withDetails(c, v, lines, t.Key)
}

func (t *timestamp) Execute(c *bt.Context) bt.Result {
	t.Key.Set(c, c.Now())
	return bt.Succeeded
}
