package carry

import (
	"encoding"
	"reflect"
	"slices"

	"github.com/kinome/kinome/internal/base/enum"
)

// isEnum is true for an integer or a string whose values have words: by MarshalText, or by Choices.
func isEnum(t reflect.Type) bool {
	isInteger := t.Kind() >= reflect.Int && t.Kind() <= reflect.Uintptr
	if t.PkgPath() == "" || !isInteger && t.Kind() != reflect.String {
		return false
	}
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]()) || enum.Of(t) != nil
}

// wordOf gives the word of an enum's value, if it has one that leads back to it.
func wordOf(v reflect.Value) (word string, ok bool) {
	word, ok = spell(v)
	if !ok {
		return "", false
	}
	back, ok := valueOfWord(v.Type(), word)
	return word, ok && back.Equal(v)
}

func spell(v reflect.Value) (word string, ok bool) {
	defer func() { ok = recover() == nil && ok }() // enums often index a list of words with no check
	if marshaler, is := v.Addr().Interface().(encoding.TextMarshaler); is {
		data, err := marshaler.MarshalText()
		return string(data), err == nil
	}
	return choiceOf(v)
}

func choiceOf(v reflect.Value) (word string, ok bool) {
	choices := enum.Of(v.Type())
	at := slices.IndexFunc(choices.Words, func(word string) bool { return choices.Value(word) == v.Interface() })
	if at < 0 {
		return "", false
	}
	return choices.Words[at], true
}

// valueOfWord gives what a word means to an enum now.
func valueOfWord(t reflect.Type, word string) (reflect.Value, bool) {
	v := reflect.New(t).Elem()
	if _, parses := v.Addr().Interface().(encoding.TextUnmarshaler); parses {
		return v, parse(v, word) && means(v, word)
	}
	if _, prints := v.Addr().Interface().(encoding.TextMarshaler); prints && t.Kind() != reflect.String {
		return v, countUpTo(v, word)
	}
	choices := enum.Of(t)
	if choices == nil {
		v.SetString(word)
		return v, true
	}
	if !slices.Contains(choices.Words, word) {
		return v, false
	}
	v.Set(reflect.ValueOf(choices.Value(word)))
	return v, true
}

func parse(v reflect.Value, word string) (ok bool) {
	defer func() { ok = recover() == nil && ok }()
	return v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(word)) == nil
}

// means tells a word that an UnmarshalText knows, an older spelling included, from one that it lets pass as it would any.
func means(v reflect.Value, word string) bool {
	if v.Kind() == reflect.String && enum.Of(v.Type()) != nil {
		_, isChoice := choiceOf(v)
		return isChoice
	}
	if spelt, ok := spell(v); ok && spelt == word {
		return true
	}
	nonsense := reflect.New(v.Type()).Elem()
	return !parse(nonsense, "\x00") || !nonsense.Equal(v)
}

// countUpTo sets v to the small number that has the word, for an enum that can only print.
func countUpTo(v reflect.Value, word string) bool {
	const mostTried = 256
	for i := range mostTried {
		v.Set(reflect.ValueOf(i).Convert(v.Type()))
		if spelt, ok := spell(v); ok && spelt == word {
			return true
		}
	}
	return false
}
