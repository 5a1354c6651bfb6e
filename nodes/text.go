package nodes

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	bt "github.com/kinome/kinome/btsystem"
)

// seconds writes a duration exactly, with at least one decimal: 1.0s, 0.25s.
func seconds(d time.Duration) string {
	text := strconv.FormatFloat(float64(d)/float64(time.Second), 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text + "s"
}

func describeTime(v bt.Value[time.Duration]) string {
	if v.Key() != nil {
		return v.String()
	}
	return seconds(v.Get(nil))
}

// isZeroConstant reports whether a property was left out.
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

// describeValue keeps the usual types short enough for a debugger's card.
func describeValue(pointer any) string {
	switch p := pointer.(type) {
	case *donburi.Entity:
		if *p == donburi.Null {
			return "none"
		}
		return fmt.Sprintf("entity #%d", p.Id())
	case **bt.Tree:
		if *p == nil {
			return "none"
		}
		return (*p).Name()
	case *float64:
		return fmt.Sprintf("%.6g", *p)
	case *dmath.Vec2:
		return fmt.Sprintf("(%.5g, %.5g)", p.X, p.Y)
	case *time.Duration:
		return seconds(p.Round(time.Millisecond))
	}
	return fmt.Sprint(pointee(pointer))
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
