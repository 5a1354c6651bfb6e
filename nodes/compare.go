package nodes

import (
	"cmp"
	"fmt"

	bt "github.com/kinome/kinome/btsystem"
)

// Compare is a condition that compares a key with a constant:
// Compare(Health, "<", 30).
func Compare[T comparable](key bt.Key[T], op Op, value T) bt.Decorator {
	return bt.NewDecorator(compare{Key: key, Op: op, Value: bt.Const(value)})
}

// CompareKeys is a condition that compares two keys, and observes both.
func CompareKeys[T comparable](key bt.Key[T], op Op, other bt.Key[T]) bt.Decorator {
	return bt.NewDecorator(compareKeys{Key: key, Op: op, Other: other})
}

type compare struct {
	Key   bt.AnyKey   `key:"observed" help:"The key on the left."`
	Op    Op          `help:"The comparison."`
	Value bt.AnyValue `help:"The value on the right. It has the type of the key."`
	test  comparison
}

func (*compare) Name() string            { return "Compare" }
func (*compare) Icon() string            { return "scale" }
func (d *compare) Describe() string      { return fmt.Sprintf("%v %s %v", d.Key, d.Op, d.Value) }
func (d *compare) Observes() []bt.AnyKey { return []bt.AnyKey{d.Key} }

func (d *compare) Compile(*bt.Compiler) (err error) {
	d.test, err = d.Op.on(d.Key)
	return cmp.Or(err, checkSameType(d.Key, d.Value))
}

func (d *compare) Check(c *bt.Context) bool {
	return d.test.passes(d.Key.Peek(c), d.Value.Peek(c))
}

func (d *compare) Comparisons() []keyComparison {
	if d.Value.Key() != nil {
		return nil
	}
	return []keyComparison{{Key: d.Key, Passing: d.test.passing, Constant: pointee(d.Value.Peek(nil)).Interface()}}
}

func (d *compare) Values(c *bt.Context, _ bt.Verbosity) []string {
	return keyValues(c, d.Key, d.Value.Key())
}

type compareKeys struct {
	Key   bt.AnyKey `key:"observed" help:"The key on the left."`
	Op    Op        `help:"The comparison."`
	Other bt.AnyKey `key:"observed" help:"The key on the right. It has the same type."`
	test  comparison
}

func (*compareKeys) Name() string            { return "CompareKeys" }
func (*compareKeys) Icon() string            { return "scale" }
func (d *compareKeys) Describe() string      { return fmt.Sprintf("%v %s %v", d.Key, d.Op, d.Other) }
func (d *compareKeys) Observes() []bt.AnyKey { return []bt.AnyKey{d.Key, d.Other} }

func (d *compareKeys) Compile(*bt.Compiler) (err error) {
	d.test, err = d.Op.on(d.Key)
	return cmp.Or(err, checkSameType(d.Key, d.Other))
}

func (d *compareKeys) Check(c *bt.Context) bool {
	return d.test.passes(d.Key.Peek(c), d.Other.Peek(c))
}

func (d *compareKeys) Values(c *bt.Context, _ bt.Verbosity) []string {
	return keyValues(c, d.Key, d.Other)
}
