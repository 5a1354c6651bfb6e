package archetype

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// locationAt is the offset of the pointer that every Get follows. In a donburi that lacks the field, it is that of the first.
var locationAt = func() uintptr {
	field, _ := reflect.TypeFor[donburi.Entry]().FieldByName("loc")
	return field.Offset
}()

// LocationOf gives the address at which donburi notes an entity's archetype and row. It is only good for prefetching.
func LocationOf(entry *donburi.Entry) uintptr {
	return *(*uintptr)(unsafe.Add(unsafe.Pointer(entry), locationAt))
}
