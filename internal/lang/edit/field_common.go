package edit

import (
	"reflect"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
)

// common describes a field that all the types of a kind have.
type common struct {
	catalogue.Property
	group string
}

func constantOf[T any](name, help string, initial T, choices ...string) catalogue.Property {
	return catalogue.Property{
		Property: bt.Property{Name: name, Help: help, Type: reflect.TypeFor[T](), TakesConstant: true},
		Default:  initial, Choices: choices,
	}
}

const (
	observing = "Observing"
	schedule  = "Schedule"
)

var nameProperty = constantOf("name", "What people see, on the canvas and in traces.", "")

var commonFields = map[bt.Kind][]common{
	bt.KindDecorator: {
		{constantOf("not", "Turns the condition round.", false), ""},
		{constantOf("aborts", "What it interrupts when its answer changes: its own branch, those of lower priority, or both.", "none", catalogue.AbortNames...), observing},
		{constantOf("notify", "With value-change, it also reacts when its key changes and its answer does not.", "result-change", "result-change", "value-change"), observing},
		{constantOf("interval", "How often a condition that reads more than keys is asked again. 0 asks in every update.", time.Duration(0)), observing},
	},
	bt.KindService: {
		{constantOf("interval", "The time between runs. 0 runs it in every update.", 500*time.Millisecond), schedule},
		{constantOf("deviation", "The most by which each interval differs, at random.", time.Duration(0)), schedule},
		{constantOf("every-entry", "Runs it whenever its node is entered, however lately it ran.", false), schedule},
	},
}

// commonField describes a field of a kind, unless it means nothing for the type.
func commonField(name string, t *catalogue.Type, kind bt.Kind) (common, bool) {
	i := slices.IndexFunc(commonFields[kind], func(c common) bool { return c.Name == name })
	if i < 0 {
		return common{}, false
	}
	field := commonFields[kind][i]
	if name == "aborts" && t != nil && t.Aborts != nil {
		field.Choices = nil
		for _, mode := range t.Aborts {
			field.Choices = append(field.Choices, mode.String())
		}
		field.Default = field.Choices[0]
	}
	return field, true
}

// IsCondition reports whether a type is a decorator that passes or fails.
func IsCondition(t *catalogue.Type) bool {
	if t.Kind != bt.KindDecorator {
		return false
	}
	if _, isReady := t.Prototype.(bt.Decorator); isReady || t.Prototype == nil {
		return !slices.Equal(t.Aborts, []bt.AbortMode{bt.None})
	}
	return reflect.ValueOf(t.New()).MethodByName("Check").IsValid()
}
