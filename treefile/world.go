package treefile

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/formula"
	"github.com/kinome/kinome/internal/base/values"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/expr"
)

// AddComponent lets files name a component or a tag. Expressions then read its exported fields, as in
// self.Body.Speed, SetField writes them, and the spatial nodes filter by it.
func (r *Registry) AddComponent(name string, component donburi.IComponentType) {
	if component == nil || reflect.ValueOf(component).IsZero() {
		panic("treefile: AddComponent was given a nil component")
	}
	must(r.registry().AddComponent(&catalogue.Component{Name: name, Go: component}))
}

// AddFunction0 lets expressions call a function that takes no arguments. See [AddFunction1].
func AddFunction0[R any](r *Registry, name, help string, f func(*bt.Context) R) {
	addFunction(r, name, help, f, func(in input, _ []catalogue.Argument, into unsafe.Pointer) {
		*(*R)(into) = f(in.Context)
	})
}

// AddFunction1 lets expressions call a function of one argument. It hides a built-in function of the same name.
//
// The function must change nothing, and give a bool, a number, a string, a duration, an entity, a vec2 or an enum.
// It may read anything, so an observer that calls it is polled.
func AddFunction1[A, R any](r *Registry, name, help string, f func(*bt.Context, A) R) {
	addFunction(r, name, help, f, func(in input, all []catalogue.Argument, into unsafe.Pointer) {
		*(*R)(into) = f(in.Context, argument[A](in, all[0]))
	})
}

// AddFunction2 lets expressions call a function of two arguments. See [AddFunction1].
func AddFunction2[A, B, R any](r *Registry, name, help string, f func(*bt.Context, A, B) R) {
	addFunction(r, name, help, f, func(in input, all []catalogue.Argument, into unsafe.Pointer) {
		*(*R)(into) = f(in.Context, argument[A](in, all[0]), argument[B](in, all[1]))
	})
}

// AddFunction3 lets expressions call a function of three arguments. See [AddFunction1].
func AddFunction3[A, B, C, R any](r *Registry, name, help string, f func(*bt.Context, A, B, C) R) {
	addFunction(r, name, help, f, func(in input, all []catalogue.Argument, into unsafe.Pointer) {
		*(*R)(into) = f(in.Context, argument[A](in, all[0]), argument[B](in, all[1]), argument[C](in, all[2]))
	})
}

type input = formula.Input[*bt.Context]

func argument[T any](in input, write catalogue.Argument) (value T) {
	write(in, values.Hide(unsafe.Pointer(&value)))
	return value
}

func addFunction[F any](r *Registry, name, help string, f F, call func(input, []catalogue.Argument, unsafe.Pointer)) {
	signature := reflect.TypeFor[F]()
	function := &catalogue.Function{Name: name, Help: help, Result: r.registry().KeyTypeOf(signature.Out(0)), Call: call}
	switch {
	case reflect.ValueOf(f).IsNil():
		panic("treefile: the function " + name + " is nil")
	case !expr.CanBeResult(function.Result):
		panic("treefile: the function " + name + " gives " + signature.Out(0).String() + "; " + expr.ResultRemedy)
	}
	for i := 1; i < signature.NumIn(); i++ {
		function.Parameters = append(function.Parameters, catalogue.KeyType{Go: signature.In(i)})
	}
	must(r.registry().AddFunction(function))
}
