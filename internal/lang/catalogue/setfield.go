package catalogue

import (
	"fmt"
	"strings"
	"unsafe"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/values"
)

// SetField is the task that writes a component's field. The loader reads its properties itself.
type SetField struct {
	Field bt.AnyValue `it:"-" help:"The field to write, such as self.Body.Speed."`
	Value bt.AnyValue `help:"What to write. It has the type of the field."`
	// Locate gives the field's address, which is nil without the game, and reports whether the component is there.
	Locate func(*bt.Context) (unsafe.Pointer, bool)

	held *values.Type
}

// Name is a hook.
func (SetField) Name() string { return "SetField" }

// Icon is a hook.
func (SetField) Icon() string { return "key" }

// Category gives its heading in a palette.
func (SetField) Category() string { return "Keys" }

// Traits is a hook.
func (SetField) Traits() bt.Traits { return bt.Traits{Ends: bt.EndsByItself, Complete: true} }

// Describe is a hook.
func (s *SetField) Describe() string {
	return fmt.Sprintf("%s = %v", strings.TrimSuffix(strings.TrimPrefix(s.Field.String(), "$("), ")"), s.Value)
}

// Compile is a hook.
func (s *SetField) Compile(*bt.Compiler) error {
	s.held = values.Of(s.Field.Type())
	return nil
}

// Execute is a hook.
func (s *SetField) Execute(c *bt.Context) bt.Result {
	value := s.held.Unbox(s.Value.Peek(c))
	address, found := s.Locate(c)
	switch {
	case !found:
		return bt.Failed
	case address != nil && s.held.Clone(address, value) != nil: // a list must not be shared with the key that it came from
		s.held.Copy(address, value)
	}
	return bt.Succeeded
}

// Values is a hook.
func (s *SetField) Values(c *bt.Context, _ bt.Verbosity) []string {
	if _, found := s.Locate(c); !found {
		return []string{"the entity or its component is absent"}
	}
	return nil
}
