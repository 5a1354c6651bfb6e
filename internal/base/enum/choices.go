package enum

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"sync"
)

var known sync.Map // *Type by reflect.Type

// Of describes a Go type with a Choices method, and is nil for any other. The words are in the
// order that < gives their values, so files compare them as Go does.
func Of(t reflect.Type) *Type {
	chooser, ok := reflect.New(t).Interface().(interface{ Choices() []string })
	if !ok {
		return nil
	}
	found, ok := known.Load(t)
	if !ok {
		found, _ = known.LoadOrStore(t, describe(t, chooser.Choices()))
	}
	return found.(*Type)
}

func describe(t reflect.Type, choices []string) *Type {
	values := map[string]reflect.Value{}
	for i, word := range choices {
		if values[word] = valueOf(t, word, i); !values[word].IsValid() {
			return nil
		}
	}
	if len(values) == 0 {
		return nil
	}
	e := &Type{Words: slices.Clone(choices)}
	slices.SortStableFunc(e.Words, func(a, b string) int { return compare(values[a], values[b]) })
	for _, word := range e.Words {
		e.values = append(e.values, values[word].Interface())
		if e.Zero == "" && values[word].IsZero() {
			e.Zero = Word(word)
		}
	}
	return e
}

// valueOf gives the value of the word at a position of Choices. It is invalid if there is no telling.
func valueOf(t reflect.Type, word string, position int) reflect.Value {
	v := reflect.New(t).Elem()
	parser, parses := v.Addr().Interface().(encoding.TextUnmarshaler)
	switch {
	case parses:
		if parser.UnmarshalText([]byte(word)) != nil {
			return reflect.Value{}
		}
	case t.Kind() == reflect.String:
		v.SetString(word)
	case v.CanInt(), v.CanUint():
		return numbered(t, word, position)
	default:
		return reflect.Value{}
	}
	return v
}

// numbered gives the small number that prints as the word, or else the word's position, as iota would.
func numbered(t reflect.Type, word string, position int) reflect.Value {
	const mostTried = 256
	for i := range mostTried {
		v := reflect.ValueOf(i).Convert(t)
		if fmt.Sprint(v) == word { // Sprint survives a String method that panics
			return v
		}
	}
	return reflect.ValueOf(position).Convert(t)
}

func compare(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	}
	return 0
}
