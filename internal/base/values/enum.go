package values

import (
	"unsafe"

	"github.com/kinome/kinome/internal/base/enum"
)

// WithEnum returns the type for a key that holds words of a file's enum: one, or many as a list or messages.
// The zero value of a single word is the enum's.
func (t *Type) WithEnum(e *enum.Type) *Type {
	with, zero := *t, e.Zero
	with.Enum = e
	if t.Go == enum.WordType {
		with.Zero = unsafe.Pointer(&zero)
	}
	return &with
}

// OrZero turns an empty word, which is what Go takes for zero, into the enum's zero.
func (t *Type) OrZero(p unsafe.Pointer) unsafe.Pointer {
	if t.Enum != nil && t.Go == enum.WordType && *(*enum.Word)(p) == "" {
		return t.Zero
	}
	return p
}
