package model

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

var (
	durationType = reflect.TypeFor[time.Duration]()
	entityType   = reflect.TypeFor[donburi.Entity]()
)

func (m *Model) captureKeys(before *Frame) []Key {
	keys := m.agent.Keys()
	lines := make([]Key, len(keys))
	for i, key := range keys {
		line := Key{Name: key.Name(), Type: typeName(key.Type()), Value: display.Value(key.Peek(m.agent))}
		line.Editable, line.IsBool = editable(key.Type()), key.Type().Kind() == reflect.Bool
		line.Change = m.changes[line.Name]
		if i < len(before.Keys) {
			// A load, or another member of the squad, changes a key with no event for this agent.
			if old := before.Keys[i]; old.Name == line.Name && old.Value != line.Value && old.Change == line.Change {
				line.Change = Change{Changed: true, At: m.system.Now()}
				m.changes[line.Name] = line.Change
			}
		}
		lines[i] = line
	}
	return lines
}

func typeName(t reflect.Type) string {
	if t == entityType {
		return "entity"
	}
	return t.String()
}

func editable(t reflect.Type) bool {
	v := reflect.Zero(t)
	return t != entityType && (t.Kind() == reflect.Bool || t.Kind() == reflect.String || v.CanInt() || v.CanUint() || v.CanFloat())
}

// EditText is a key's exact value in the form that Edit reads.
func (m *Model) EditText(name string) string {
	key, err := m.editableKey(name)
	if err != nil {
		return ""
	}
	switch v := reflect.ValueOf(key.Peek(m.agent)).Elem(); {
	case v.Type() == durationType:
		return time.Duration(v.Int()).String()
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	default:
		return v.String()
	}
}

// CanEdit reports whether what is shown is the present of a live agent.
func (m *Model) CanEdit() bool { return m.past == nil && m.agent.Valid() }

// Edit writes a key as game code would. After an error nothing has changed.
func (m *Model) Edit(name, text string) error {
	key, err := m.editableKey(name)
	if err != nil {
		return err
	}
	value := reflect.New(key.Type())
	if err := parse(value.Elem(), text); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	m.editing = true
	key.Assign(m.agent, value.Interface())
	m.editing = false
	m.Refresh()
	return nil
}

func (m *Model) editableKey(name string) (bt.AnyKey, error) {
	if !m.agent.Valid() {
		return nil, errors.New("the agent is gone")
	}
	if m.past != nil {
		return nil, errors.New("the past cannot be edited; return to the present")
	}
	for _, key := range m.agent.Keys() {
		if key.Name() != name {
			continue
		}
		if !editable(key.Type()) {
			return nil, fmt.Errorf("%s: its type, %s, cannot be edited here", name, typeName(key.Type()))
		}
		return key, nil
	}
	return nil, fmt.Errorf("the agent no longer has a key %s", name)
}

func parse(into reflect.Value, text string) error {
	if into.Kind() == reflect.String {
		into.SetString(text)
		return nil
	}
	var err error
	var example string
	switch text = strings.TrimSpace(text); {
	case into.Kind() == reflect.Bool:
		var b bool
		b, err = strconv.ParseBool(text)
		example = "true or false"
		into.SetBool(b)
	case into.Type() == durationType:
		var d time.Duration
		d, err = time.ParseDuration(text)
		example = "a duration, like 1.5s"
		into.SetInt(int64(d))
	case into.CanInt():
		var n int64
		n, err = strconv.ParseInt(text, 10, into.Type().Bits())
		example = "a whole number"
		into.SetInt(n)
	case into.CanUint():
		var n uint64
		n, err = strconv.ParseUint(text, 10, into.Type().Bits())
		example = "a whole number from 0"
		into.SetUint(n)
	default:
		var x float64
		x, err = strconv.ParseFloat(text, into.Type().Bits())
		example = "a number, like 0.5"
		into.SetFloat(x)
	}
	switch {
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("%s does not fit in %s", text, into.Kind())
	case err != nil:
		return fmt.Errorf("type %s", example)
	}
	return nil
}
