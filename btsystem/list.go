package btsystem

import (
	"reflect"

	"github.com/kinome/kinome/internal/base/values"
)

// A slice in a key may be shared: with a constant, another key, or the game. So a list is changed in place only once it has
// been copied to a buffer that belongs to its key, and a slice of such a buffer is copied when it is written to another key.

// listBuffers are a system's. They hold no state: forgetting one costs a copy, and nothing else.
type listBuffers struct {
	byKey map[pointer]reflect.Value // by where the key's value lives; each is a slice of full length
	byEnd map[uintptr]pointer       // the key, by the end of its buffer, which slicing does not move
}

// AppendItem adds an item, a T or a *T, to a key that holds a []T. It does not allocate once the key has held as many.
//
// AppendItem and [DeleteItem] never change a slice that was given to the key, or what another key holds.
// They may change a slice that was read from the key earlier, so clone one that you keep.
func AppendItem(b Board, list AnyKey, item any) {
	a, cell := locateList(b, list)
	itemType := values.Of(list.Type().Elem())
	from := itemType.Unbox(item)
	if from == nil {
		misuse("key %q holds %s, and cannot be given a %T as an item", list.Name(), list.Type(), item)
	}
	if a == nil {
		return
	}
	items := a.ownList(cell, 1)
	items.SetLen(items.Len() + 1)
	last := items.Index(items.Len() - 1).Addr().UnsafePointer()
	itemType.Copy(last, from)
	if itemType.Go.Kind() == reflect.Slice {
		_ = itemType.Clone(last, from) // it may lie in a buffer; what cannot be cloned stays shared
	}
	a.changed(cell)
}

// DeleteItem removes the item at an index from a key that holds a slice, if there is one. See [AppendItem].
func DeleteItem(b Board, list AnyKey, index int) {
	a, cell := locateList(b, list)
	if a == nil || index < 0 || index >= a.listIn(cell).Len() {
		return
	}
	items := a.ownList(cell, 0)
	last := items.Len() - 1
	for i := index; i < last; i++ {
		items.Index(i).Set(items.Index(i + 1))
	}
	items.Index(last).SetZero()
	items.SetLen(last)
	if last == 0 {
		items.SetZero() // equal lists are then equal values
	}
	a.changed(cell)
}

func locateList(b Board, list AnyKey) (*agent, *cell) {
	a, cell := locate(b, definitionOf(list), true)
	if list.Type().Kind() != reflect.Slice {
		misuse("key %q holds %s, which is no list", list.Name(), list.Type())
	}
	return a, cell
}

func (a *agent) listIn(c *cell) reflect.Value { return c.key.typ.At(a.at(c.location)) }

// ownList moves a key's list to the key's buffer, with room for more items, and gives it.
func (a *agent) ownList(c *cell, room int) reflect.Value {
	list := a.listIn(c)
	length := list.Len()
	buffer := a.pool.system.lists.bufferFor(a.at(c.location), list.Type(), length+room)
	if list.UnsafePointer() != buffer.UnsafePointer() {
		reflect.Copy(buffer, list)
	}
	list.Set(buffer)
	list.SetLen(length)
	return list
}

func (l *listBuffers) bufferFor(key pointer, t reflect.Type, length int) reflect.Value {
	const shortest = 4
	buffer, found := l.byKey[key]
	switch {
	case found && buffer.Len() >= length:
		return buffer
	case found:
		delete(l.byEnd, endOf(buffer))
	case l.byKey == nil:
		l.byKey, l.byEnd = map[pointer]reflect.Value{}, map[uintptr]pointer{}
	}
	length = max(length+length/2, shortest)
	buffer = reflect.MakeSlice(t, length, length)
	l.byKey[key], l.byEnd[endOf(buffer)] = buffer, key
	return buffer
}

func endOf(list reflect.Value) uintptr {
	return list.Pointer() + uintptr(list.Cap())*list.Type().Elem().Size()
}

// unshareList follows a write to a list's key.
func (a *agent) unshareList(c *cell) {
	lists := &a.pool.system.lists
	if lists.byEnd == nil {
		return
	}
	if owner := lists.byEnd[endOf(a.listIn(c))]; owner != nil && owner != a.at(c.location) {
		a.ownList(c, 0)
	}
}

// renewKey gives a key its initial value again, and reports whether that was a change.
func (a *agent) renewKey(c *cell) bool {
	typ, value, initial := c.key.typ, a.at(c.location), c.key.initial
	isPlainList := c.isList && values.Of(typ.Go.Elem()).Plain && typ.IsSet(initial)
	switch {
	case typ.Equal(value, initial), isPlainList && haveSameItems(typ.At(value), typ.At(initial)):
		return false
	case typ.Plain:
		a.write(c, initial)
		return true
	case isPlainList:
		typ.Copy(value, initial)
		a.ownList(c, 0)
	default:
		_ = typ.Clone(value, initial) // compiling showed that this works
	}
	a.changed(c)
	return true
}

func haveSameItems(a, b reflect.Value) bool {
	if a.Len() != b.Len() {
		return false
	}
	item := values.Of(a.Type().Elem())
	for i := range a.Len() {
		if !item.Equal(a.Index(i).Addr().UnsafePointer(), b.Index(i).Addr().UnsafePointer()) {
			return false
		}
	}
	return true
}
