package nodes

import (
	"fmt"
	"reflect"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/formula"
)

// Push is a task that appends a value to a list, and succeeds. See [bt.AppendItem] for what it shares.
func Push[T any](list bt.Key[[]T], value bt.Value[T]) bt.Node {
	return bt.NewTask(push{List: list, Value: value})
}

// Pop is a task that takes the first item from a list, and writes it to into, if that is given. It fails on an empty list.
func Pop[T any](list bt.Key[[]T], into ...bt.Key[T]) bt.Node {
	p := pop{List: list}
	if key, ok := optional("Pop's key", into); ok {
		p.Into = key
	}
	return bt.NewTask(p)
}

// Remove is a task that takes every item that equals a value from a list. It succeeds, even if there was none.
func Remove[T comparable](list bt.Key[[]T], value bt.Value[T]) bt.Node {
	return bt.NewTask(remove{List: list, Value: value})
}

type push struct {
	List  bt.AnyKey   `key:"read,written" help:"The list."`
	Value bt.AnyValue `help:"What to append. It has the type of the list's items."`
}

func (*push) Name() string                 { return "Push" }
func (*push) Icon() string                 { return "key" }
func (*push) Traits() bt.Traits            { return alwaysSucceeds }
func (t *push) Describe() string           { return fmt.Sprintf("%v onto %v", t.Value, t.List) }
func (t *push) Compile(*bt.Compiler) error { return checkItemType(t.List, t.Value) }

// ValueIsItem tells loaders that a constant has the type of the list's items.
func (*push) ValueIsItem() {}

func (t *push) Execute(c *bt.Context) bt.Result {
	bt.AppendItem(c, t.List, t.Value.Peek(c))
	return bt.Succeeded
}

func (t *push) Values(c *bt.Context, v bt.Verbosity) []string {
	return withDetails(c, v, keyValues(c, t.List), t.Value.Key())
}

type pop struct {
	List bt.AnyKey `key:"read,written" help:"The list."`
	Into bt.AnyKey `bt:",optional" key:"written" help:"The key that receives the item."`
}

func (*pop) Name() string       { return "Pop" }
func (*pop) Icon() string       { return "key" }
func (*pop) Traits() bt.Traits  { return endsByItself }
func (t *pop) Describe() string { return "the first of " + describeMessage(t.List, t.Into) }

func (t *pop) Compile(*bt.Compiler) error {
	if t.Into == nil {
		return checkIsList(t.List)
	}
	if err := checkOptionalKey("into", t.Into); err != nil {
		return err
	}
	return checkItemType(t.List, t.Into)
}

func (t *pop) Execute(c *bt.Context) bt.Result {
	if pointee(t.List.Peek(c)).Len() == 0 {
		return bt.Failed
	}
	if t.Into != nil {
		t.Into.Assign(c, itemOf(c, t.List, 0))
	}
	bt.DeleteItem(c, t.List, 0)
	return bt.Succeeded
}

func (t *pop) Values(c *bt.Context, v bt.Verbosity) []string {
	return withDetails(c, v, keyValues(c, t.List), t.Into)
}

type remove struct {
	List  bt.AnyKey   `key:"read,written" help:"The list."`
	Value bt.AnyValue `help:"Every item that equals this is taken out."`
}

func (*remove) Name() string       { return "Remove" }
func (*remove) Icon() string       { return "key" }
func (*remove) Traits() bt.Traits  { return alwaysSucceeds }
func (t *remove) Describe() string { return fmt.Sprintf("%v from %v", t.Value, t.List) }

func (t *remove) Compile(*bt.Compiler) error {
	if err := checkItemType(t.List, t.Value); err != nil || alwaysComparable(t.Value.Type()) {
		return err
	}
	return fmt.Errorf("the items of %q have type %v, which cannot be compared; use Pop, or a task of your own", t.List.Name(), t.Value.Type())
}

// ValueIsItem tells loaders that a constant has the type of the list's items.
func (*remove) ValueIsItem() {}

func (t *remove) Execute(c *bt.Context) bt.Result {
	value := t.Value.Peek(c) // once, since it may be worked out from the list
	for i := 0; i < pointee(t.List.Peek(c)).Len(); {
		if isSameItem(c, itemOf(c, t.List, i), value) {
			bt.DeleteItem(c, t.List, i)
		} else {
			i++
		}
	}
	return bt.Succeeded
}

func (t *remove) Values(c *bt.Context, v bt.Verbosity) []string {
	return withDetails(c, v, keyValues(c, t.List), t.Value.Key())
}

// isSameItem takes an entity that is gone for none, which is what a key holds then, and what a save makes of it.
func isSameItem(c *bt.Context, item, value any) bool {
	if e, ok := item.(*donburi.Entity); ok && !c.World().Valid(*e) {
		return !c.World().Valid(*value.(*donburi.Entity))
	}
	return relate(item, value) == formula.Same
}

// itemOf points at an item of a list.
func itemOf(c *bt.Context, list bt.AnyKey, index int) any {
	return pointee(list.Peek(c)).Index(index).Addr().Interface()
}

func checkIsList(key bt.AnyKey) error {
	if key.Type().Kind() == reflect.Slice {
		return nil
	}
	return fmt.Errorf("key %q has type %v, which is no list; use a key of a type such as list<int>", key.Name(), key.Type())
}

func checkItemType(list bt.AnyKey, item interface{ Type() reflect.Type }) error {
	if err := checkIsList(list); err != nil || list.Type().Elem() == item.Type() {
		return err
	}
	return fmt.Errorf("the items of %q have type %v, but %v has type %v; give them the same type", list.Name(), list.Type().Elem(), item, item.Type())
}
