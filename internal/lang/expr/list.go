package expr

import (
	"reflect"
	"unsafe"

	"github.com/kinome/kinome/internal/lang/catalogue"
)

// list reaches the items of a slice or an array.
type list struct {
	item catalogue.KeyType
	size uintptr // of an item
	// view gives the first item and their number.
	view func(input) (first pointer, count int)
}

func (l list) at(first pointer, i int) pointer { return unsafe.Add(first, uintptr(i)*l.size) }

func (c *compiler) itemType(t catalogue.KeyType) (catalogue.KeyType, bool) {
	if item, ok := t.Item(); ok {
		return item, true
	}
	switch isSequence := t.Go.Kind() == reflect.Slice || t.Go.Kind() == reflect.Array; {
	case isSequence && !catalogue.ReadsText(t.Go):
		return c.Registry.KeyTypeOf(t.Go.Elem()), true
	case t.Form != nil && t.Form.Shape == catalogue.List:
		return t.Form.Item, t.Form.Item.Go != nil
	}
	return t, false
}

// list fails unless the value is one. user names what needs it.
func (c *compiler) list(v *value, user string) list {
	item, ok := c.itemType(v.typ)
	if !ok {
		fail(v.Span, "use a key of a type such as list<int>", "%s needs a list, but %s has type %s", user, c.quote(v.Span), v.typ.Name)
	}
	l, address := list{item: item, size: item.Go.Size()}, closureOf[pointer](v)
	switch v.typ.Go.Kind() {
	case reflect.Slice:
		l.view = func(in input) (pointer, int) {
			header := (*sliceHeader)(address(in))
			return header.first, header.count
		}
	case reflect.Array:
		count := v.typ.Go.Len()
		l.view = func(in input) (pointer, int) { return address(in), count }
	default:
		l.view = func(input) (pointer, int) { return nil, 0 }
	}
	return l
}

// sliceHeader is how a slice of any type starts.
type sliceHeader struct {
	first pointer
	count int
}

func (c *compiler) index(whole, index *value) *value {
	items := c.list(whole, "[ ]")
	position := closureOf[int64](c.convert(index, intType, "an index"))
	return load(items.item, place{base: func(in input) pointer {
		i := position(in)
		if first, count := items.view(in); 0 <= i && i < int64(count) {
			return items.at(first, int(i))
		}
		return nil
	}})
}
