package nodes

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

// describeValue leaves a text bare, where a list of keys would quote it.
func describeValue(pointer any) string {
	if text, ok := pointer.(*string); ok {
		return display.Short(*text)
	}
	return display.Value(pointer)
}

func describeTime(v bt.Value[time.Duration]) string {
	if v.Key() != nil {
		return v.String()
	}
	return display.Seconds(v.Get(nil))
}

// isZeroConstant reports whether a property is zero, or was left out.
func isZeroConstant[T comparable](v bt.Value[T]) bool {
	var zero T
	return v.Key() == nil && v.Get(nil) == zero
}

func joinAll[T any](list []T, separator string) string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = fmt.Sprint(item)
	}
	return strings.Join(texts, separator)
}

// keyValues gives a line for each key that is not nil: "Health: 30".
func keyValues(c *bt.Context, keys ...bt.AnyKey) []string {
	var lines []string
	for _, key := range keys {
		if key != nil {
			lines = append(lines, key.Name()+": "+describeValue(key.Peek(c)))
		}
	}
	return lines
}

func pointee(pointer any) reflect.Value { return reflect.ValueOf(pointer).Elem() }

// withDetails adds the values of keys at the Detailed verbosity.
func withDetails(c *bt.Context, v bt.Verbosity, lines []string, keys ...bt.AnyKey) []string {
	if v == bt.Basic {
		return lines
	}
	return append(lines, keyValues(c, keys...)...)
}

// lastResult is embedded by a node that has no state to show but how it last ended.
type lastResult struct{}

func (lastResult) Values(c *bt.Context, _ bt.Verbosity) []string {
	state := c.Agent().State(c.Place().Node())
	switch {
	case state.Entered:
		return []string{"running"}
	case state.Last == bt.InProgress:
		return nil
	}
	return []string{"last: " + state.Last.String()}
}

func textIf(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}

// bareExpression writes a Value without the $( ) round an expression.
func bareExpression(v bt.Value[bool]) string {
	text := v.String()
	if inner, ok := strings.CutPrefix(text, "$("); ok {
		return strings.TrimSuffix(inner, ")")
	}
	return text
}

// describeSpread writes a time with its deviation, if it has one.
func describeSpread(d, deviation bt.Value[time.Duration]) string {
	return describeTime(d) + textIf(!isZeroConstant(deviation), " ± "+describeTime(deviation))
}
