package carry

import (
	"fmt"
	"math"
	"math/big"
	"reflect"

	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/base/values"
)

func doesNotFit(v reflect.Value, packed any) error {
	return misfitf("%.40s does not fit %s", fmt.Sprint(packed), v.Type())
}

func (u *Unpacker[Tree]) scalar(v reflect.Value, packed any) error {
	switch packed := packed.(type) {
	case nil:
		return nil
	case bool:
		if v.Kind() == reflect.Bool {
			v.SetBool(packed)
			return nil
		}
	case string:
		return u.text(v, packed)
	case uint64:
		if v.Type() == values.Entity {
			entity, err := u.Entity(packed)
			v.SetUint(uint64(entity))
			return err
		}
		return u.number(v, new(big.Float).SetUint64(packed), packed)
	case int64:
		return u.number(v, new(big.Float).SetInt64(packed), packed)
	case float64:
		if v.CanFloat() && !v.OverflowFloat(packed) {
			v.SetFloat(packed) // a narrower float rounds, as a constant of its type does
			return nil
		}
		if !math.IsNaN(packed) {
			return u.number(v, big.NewFloat(packed), packed)
		}
	}
	return doesNotFit(v, packed)
}

// number sets an integer to the very same number, and a float to the nearest.
func (u *Unpacker[Tree]) number(v reflect.Value, exact *big.Float, packed any) error {
	signed, _ := exact.Int64()
	unsigned, _ := exact.Uint64()
	nearest, _ := exact.Float64()
	switch {
	case v.Type() == values.Entity:
		return doesNotFit(v, packed)
	case v.CanInt() && !v.OverflowInt(signed) && exact.Cmp(new(big.Float).SetInt64(signed)) == 0:
		v.SetInt(signed)
	case v.CanUint() && !v.OverflowUint(unsigned) && exact.Cmp(new(big.Float).SetUint64(unsigned)) == 0:
		v.SetUint(unsigned)
	case v.CanFloat() && !v.OverflowFloat(nearest):
		v.SetFloat(nearest)
		if exact.Cmp(big.NewFloat(v.Float())) != 0 {
			u.lose("%v is rounded to %.0f, to fit %s", packed, v.Float(), v.Type())
		}
	default:
		return doesNotFit(v, packed)
	}
	return nil
}

func setComplex(v reflect.Value, packed []any) error {
	re, isReal := elementAt(packed, 0).(float64)
	im, isImaginary := elementAt(packed, 1).(float64)
	if len(packed) != 2 || !isReal || !isImaginary {
		return doesNotFit(v, packed)
	}
	v.SetComplex(complex(re, im))
	return nil
}

func (u *Unpacker[Tree]) text(v reflect.Value, packed string) error {
	switch {
	case v.Kind() == reflect.String:
		v.SetString(packed)
	case v.Type() != reflect.TypeFor[*Tree]():
		return doesNotFit(v, packed)
	case u.Tree(packed) == nil:
		return misfitf("it held tree %q, which is not among the game's trees", packed)
	default:
		v.Set(reflect.ValueOf(u.Tree(packed)))
	}
	return nil
}

// word unpacks a value that is, or was, of an enum. It goes by word wherever both sides have one.
func (u *Unpacker[Tree]) word(v reflect.Value, form *Form, packed any) error {
	word, hasWord := form.wordFor(packed)
	switch t := v.Type(); {
	case hasWord && t == enum.WordType && u.words != nil && u.words.Rank(enum.Word(word)) < 0:
		return misfitf("its enum has no word %q", word)
	case hasWord && isEnum(t) && (form.Kind != unknown || t.Kind() != reflect.String):
		value, ok := valueOfWord(t, word)
		if !ok {
			return misfitf("%s has no word %q", t, word)
		}
		v.Set(value)
		return nil
	case hasWord && t.Kind() == reflect.String:
		packed = word
	}
	if err := u.scalar(v, packed); err != nil {
		return err
	}
	// Nothing tells a word that is gone from a value that never had one.
	if packed != nil && !form.IsEnum && isEnum(v.Type()) {
		if _, ok := wordOf(v); !ok {
			u.lose("%v is kept, though %s has no word for it", packed, v.Type())
		}
	}
	return nil
}

// wordFor gives the word that a packed value had. Plain text is its own word.
func (f *Form) wordFor(packed any) (word string, ok bool) {
	if !f.IsEnum {
		word, ok = packed.(string)
		return word, ok
	}
	if packed == nil && f.Kind == text {
		packed = ""
	} else if packed == nil {
		packed = 0
	}
	word, ok = f.Words[fmt.Sprint(packed)]
	return word, ok
}
