package nodes

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

// LogOptions adjust a [Log].
type LogOptions struct {
	// Logger gets the records. Nil for [slog.Default].
	Logger *slog.Logger
	// Level is the records' level. The zero value is Info.
	Level slog.Level
	// Keys are added to each record, with their values. slog allocates for more than three.
	Keys []bt.AnyKey
}

// Log is a task that writes a record through log/slog, with the agent's entity
// id and the node's name, and succeeds.
func Log[S string | bt.Key[string] | bt.Value[string]](message S, options ...LogOptions) bt.Node {
	o, _ := optional("LogOptions", options)
	return bt.NewTask(logTask{
		Message: valueOf[string](message),
		Level:   logLevel(strings.ToLower(o.Level.String())),
		Keys:    slices.Clone(o.Keys),
		logger:  o.Logger,
	})
}

type logLevel string

func (logLevel) Choices() []string                  { return []string{"debug", "info", "warn", "error"} }
func (l logLevel) MarshalText() ([]byte, error)     { return []byte(l), nil }
func (l *logLevel) UnmarshalText(text []byte) error { return parseChoice(l, text, l.Choices()) }

type logTask struct {
	Message bt.Value[string] `help:"The text of the record."`
	Level   logLevel         `help:"The level of the record."`
	Keys    []bt.AnyKey      `help:"Keys to add to the record, with their values."`
	level   slog.Level
	logger  *slog.Logger
}

// logAttributes is reused from record to record.
type logAttributes []slog.Attr

func (*logTask) Name() string                 { return "Log" }
func (*logTask) Icon() string                 { return "note" }
func (l *logTask) Describe() string           { return l.Message.String() }
func (l *logTask) Compile(*bt.Compiler) error { return l.level.UnmarshalText([]byte(l.Level)) }

func (l *logTask) Execute(c *bt.Context) bt.Result {
	logger := cmp.Or(l.logger, slog.Default())
	if !logger.Enabled(context.Background(), l.level) {
		return bt.Succeeded
	}
	attributes := bt.Local[logAttributes](c.System())
	*attributes = append((*attributes)[:0],
		slog.Uint64("entity", uint64(c.Entity().Id())), slog.String("node", c.Place().Name()))
	for _, key := range l.Keys {
		*attributes = append(*attributes, slog.Attr{Key: key.Name(), Value: logValue(key.Peek(c))})
	}
	logger.LogAttrs(context.Background(), l.level, l.Message.Get(c), *attributes...)
	return bt.Succeeded
}

// logValue does not box the usual types of keys.
func logValue(pointer any) slog.Value {
	switch p := pointer.(type) {
	case *bool:
		return slog.BoolValue(*p)
	case *int:
		return slog.IntValue(*p)
	case *float64:
		return slog.Float64Value(*p)
	case *string:
		return slog.StringValue(*p)
	case *time.Duration:
		return slog.DurationValue(*p)
	case *donburi.Entity:
		return slog.Uint64Value(uint64(p.Id()))
	}
	return slog.AnyValue(pointee(pointer).Interface())
}

func (l *logTask) Values(c *bt.Context, _ bt.Verbosity) []string {
	return append(keyValues(c, l.Message.Key()), keyValues(c, l.Keys...)...)
}
