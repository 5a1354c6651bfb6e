package values

import "unsafe"

// Hide keeps a pointer from escape analysis, so that passing it to a function that does not keep it moves nothing to the heap.
//
//go:nocheckptr
func Hide(p unsafe.Pointer) unsafe.Pointer {
	address := uintptr(p)
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}
