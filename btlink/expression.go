package btlink

import (
	"reflect"
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/expr"
)

func (s *session) setStops(stops []control.Stop) {
	s.problems = map[int]string{}
	for i, stop := range stops {
		if stop.On == control.OnExpression {
			stops[i].Holds = s.condition(stop)
		}
	}
	s.control.SetStops(stops)
}

// condition compiles an expression for each tree that it meets, since each has keys of its own.
func (s *session) condition(stop control.Stop) func(bt.Agent) bool {
	const mostTrees = 1024 // reloads and dynamic calls make ever new ones
	compiled := map[*bt.Place]bt.Value[bool]{}
	return func(a bt.Agent) (holds bool) {
		err := caught(func() (mistake error) {
			test, isKnown := compiled[a.Root()]
			if !isKnown {
				if len(compiled) == mostTrees {
					clear(compiled)
				}
				delete(s.problems, stop.ID)
				test, mistake = s.compile(stop.Text, a.Keys())
				compiled[a.Root()] = test
			}
			holds = test.Get(a)
			return mistake
		})
		if err != nil {
			s.problems[stop.ID] = textOf(err)
		}
		return holds
	}
}

// compile gives a constant false with an error.
func (s *session) compile(text string, keys []bt.AnyKey) (bt.Value[bool], error) {
	env := expr.Env{
		Registry: s.registry(), Want: s.registry().KeyTypeOf(reflect.TypeFor[bool]()), What: "a breakpoint", Condition: true, NoRandom: true,
		Keys: func(yield func(string, catalogue.KeyType) bool) {
			for _, key := range keys {
				if !yield(key.Name(), s.typeOf(key, key.Type())) {
					return
				}
			}
		},
		Key: func(name string) (bt.AnyKey, catalogue.KeyType) {
			i := slices.IndexFunc(keys, func(key bt.AnyKey) bool { return control.IsNamed(key, name) })
			if i < 0 {
				return nil, catalogue.KeyType{}
			}
			return keys[i], s.typeOf(keys[i], keys[i].Type())
		},
		IsWord: func(name string) bool {
			return slices.ContainsFunc(keys, func(key bt.AnyKey) bool {
				words := s.typeOf(key, key.Type()).Enum
				return words != nil && slices.Contains(words.Words, name)
			})
		},
	}
	e, mistake := expr.Compile(text, env)
	if mistake != nil {
		return bt.Const(false), mistake
	}
	key, _ := bt.As[bool](e.Value.Key())
	return bt.From(key), nil
}
