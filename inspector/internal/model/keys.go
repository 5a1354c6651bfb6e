package model

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

var (
	durationType = reflect.TypeFor[time.Duration]()
	entityType   = reflect.TypeFor[donburi.Entity]()
)

// An edit is a write that the user made, which to the recorder is one of the game's.
type edit struct {
	at  record.Cursor
	key string
}

// Writer says who made a write.
func (m *Model) Writer(write *record.Event) string {
	if slices.Contains(m.edits, edit{write.At, write.Key}) {
		return "you"
	}
	return write.Writer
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

// CanEdit reports whether a key's value can be typed.
func (m *Model) CanEdit(name string) bool {
	_, err := m.editableKey(name)
	return err == nil
}

// BeginEdit shows the moment whose keys can be written, and says why a key's cannot, if so.
func (m *Model) BeginEdit(name string) error {
	if !m.Rewound() {
		m.showGame()
	}
	_, err := m.editableKey(name)
	return err
}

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
	if words := m.choices(name); len(words) > 0 && value.Elem().Kind() == reflect.String && !slices.Contains(words, text) {
		return fmt.Errorf("%s: type one of %s", name, strings.Join(words, ", "))
	}
	m.showGame()
	before := len(m.history.Events)
	key.Assign(m.agent, value.Interface())
	m.Refresh()
	for _, e := range m.history.Events[min(before, len(m.history.Events)):] {
		m.edits = append(m.edits, edit{e.At, name})
	}
	return nil
}

func (m *Model) choices(name string) []string {
	for _, key := range m.frame.Keys {
		if key.Name == name {
			return key.Choices
		}
	}
	return nil
}

func (m *Model) editableKey(name string) (bt.AnyKey, error) {
	if !m.agent.Valid() {
		return nil, errors.New("the agent is gone")
	}
	for _, key := range m.agent.Keys() {
		if key.Name() != name {
			continue
		}
		if !editable(key.Type()) {
			return nil, fmt.Errorf("%s: only a bool, a number, a duration or a text can be typed here", name)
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
