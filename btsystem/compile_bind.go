package btsystem

import (
	"time"
	"unsafe"
)

// method is a hook of one node. Its receiver and memory are pointers of types that
// only reflection knows; all pointers are passed alike, so it is called as a function
// of bare pointers, at the cost of an ordinary call.
type method struct {
	classMethod
	receiver unsafe.Pointer
}

type pointer = unsafe.Pointer

func as[F any](m method) F { return *(*F)(unsafe.Pointer(&m.code)) }

func (b *behaviour) bindDirect(m method) {
	b.receiver = m.receiver
	switch {
	case m.rule.name == "Tick" && b.kind == KindTask && m.hasMemory:
		b.directTick = as[func(pointer, *Context, pointer) Result](m)
	case m.rule.name == "Tick" && b.kind == KindTask:
		b.bareTick = as[func(pointer, *Context) Result](m)
	}
}

// The binders of the commonest hooks are not inlined, or else nothing would be inlined into their closures.

//go:noinline
func bindDo(m method) func(*Context) {
	self := m.receiver
	if m.hasMemory {
		f := as[func(pointer, *Context, pointer)](m)
		return func(c *Context) { f(self, c, c.memory()) }
	}
	f := as[func(pointer, *Context)](m)
	return func(c *Context) { f(self, c) }
}

//go:noinline
func bindGet[R any](m method) func(*Context) R {
	self := m.receiver
	if m.hasMemory {
		f := as[func(pointer, *Context, pointer) R](m)
		return func(c *Context) R { return f(self, c, c.memory()) }
	}
	f := as[func(pointer, *Context) R](m)
	return func(c *Context) R { return f(self, c) }
}

//go:noinline
func bindTell[A any](m method) func(*Context, A) {
	self := m.receiver
	if m.hasMemory {
		f := as[func(pointer, *Context, pointer, A)](m)
		return func(c *Context, a A) { f(self, c, c.memory(), a) }
	}
	f := as[func(pointer, *Context, A)](m)
	return func(c *Context, a A) { f(self, c, a) }
}

func bindAsk[A, R any](m method) func(*Context, A) R {
	self := m.receiver
	if m.hasMemory {
		f := as[func(pointer, *Context, pointer, A) R](m)
		return func(c *Context, a A) R { return f(self, c, c.memory(), a) }
	}
	f := as[func(pointer, *Context, A) R](m)
	return func(c *Context, a A) R { return f(self, c, a) }
}

func bindNext(m method) func(*Context, int, Result) (int, Result) {
	self := m.receiver
	if m.hasMemory {
		f := as[func(pointer, *Context, pointer, int, Result) (int, Result)](m)
		return func(c *Context, i int, r Result) (int, Result) { return f(self, c, c.memory(), i, r) }
	}
	f := as[func(pointer, *Context, int, Result) (int, Result)](m)
	return func(c *Context, i int, r Result) (int, Result) { return f(self, c, i, r) }
}

func bindJoin(m method) func(*Context, int, Result) Result {
	self := m.receiver
	if m.hasMemory {
		f := as[func(pointer, *Context, pointer, int, Result) Result](m)
		return func(c *Context, i int, r Result) Result { return f(self, c, c.memory(), i, r) }
	}
	f := as[func(pointer, *Context, int, Result) Result](m)
	return func(c *Context, i int, r Result) Result { return f(self, c, i, r) }
}

func bindTimer(m method) func(*Context) (time.Duration, time.Duration) {
	self := m.receiver
	if m.hasMemory {
		f := as[func(pointer, *Context, pointer) (time.Duration, time.Duration)](m)
		return func(c *Context) (time.Duration, time.Duration) { return f(self, c, c.memory()) }
	}
	f := as[func(pointer, *Context) (time.Duration, time.Duration)](m)
	return func(c *Context) (time.Duration, time.Duration) { return f(self, c) }
}
