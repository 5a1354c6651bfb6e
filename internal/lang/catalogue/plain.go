package catalogue

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/enum"
)

// Plain returns a constant or key as a file writes it, in types that YAML and JSON both encode.
// It is nil for a value that has no such form.
func Plain(value any) any { return plain(value, 0) }

func plain(value any, depth int) any {
	const deepest = 16 // a default may point at itself
	v := reflect.ValueOf(value)
	if !v.IsValid() || depth > deepest || v.Kind() == reflect.Pointer && v.IsNil() || v.Type() == EntityType || v.Type() == ConditionType {
		return nil
	}
	if e := enum.Of(v.Type()); e != nil && v.Comparable() {
		if i := slices.IndexFunc(e.Words, func(word string) bool { return e.Value(word) == value }); i >= 0 {
			return escape(e.Words[i])
		}
	}
	switch value := value.(type) {
	case bt.AnyKey:
		return "$" + value.Name()
	case *bt.Tree:
		return value.Name()
	case time.Duration:
		if value == bt.Never {
			return "never"
		}
		return value.String()
	case encoding.TextMarshaler:
		if text, err := value.MarshalText(); err == nil {
			return escape(string(text))
		}
		return nil
	case fmt.Stringer:
		if ReadsText(v.Type()) {
			return escape(value.String())
		}
	}
	return plainByKind(v, depth)
}

func plainByKind(v reflect.Value, depth int) any {
	switch {
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case v.Kind() == reflect.String:
		return escape(v.String())
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return v.Uint()
	case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return fmt.Sprint(v.Float())
	case v.Kind() == reflect.Float32:
		return float32(v.Float())
	case v.CanFloat():
		return v.Float()
	case v.Kind() == reflect.Pointer:
		return plain(v.Elem().Interface(), depth+1)
	case v.Kind() == reflect.Slice, v.Kind() == reflect.Array:
		var items []any
		for i := range v.Len() {
			if item := plain(v.Index(i).Interface(), depth+1); item != nil {
				items = append(items, item)
			}
		}
		if len(items) > 0 {
			return items
		}
	case v.Kind() == reflect.Map, v.Kind() == reflect.Struct:
		if fields := plainFields(v, depth); len(fields) > 0 {
			return fields
		}
	}
	return nil
}

func plainFields(v reflect.Value, depth int) map[string]any {
	fields := map[string]any{}
	add := func(name string, value any) {
		if field := plain(value, depth+1); field != nil {
			fields[name] = field
		}
	}
	if v.Kind() == reflect.Map {
		for key, value := range v.Seq2() {
			add(fmt.Sprint(plain(key.Interface(), depth+1)), value.Interface())
		}
		return fields
	}
	for _, p := range bt.Properties(v.Interface()) {
		add(p.Name, p.Get(v.Interface()))
	}
	return fields
}

func escape(text string) string {
	if strings.HasPrefix(text, "$") {
		return "$" + text
	}
	return text
}

// IsZero reports whether a value is nil or its type's zero.
func IsZero(value any) bool { return value == nil || reflect.ValueOf(value).IsZero() }
