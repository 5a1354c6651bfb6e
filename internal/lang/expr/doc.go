// Package expr is the language of expressions in tree files. Text is cut into tokens, parsed, and then typed
// and compiled in one walk to closures, which the engine runs as a computed Value.
//
// Only the first mistake in an expression is reported. Inside the package it travels as a panic.
package expr

import "fmt"

const (
	// MaxLength is the most bytes in an expression.
	MaxLength = 4096
	// MaxDepth is the deepest nesting of brackets and signs.
	MaxDepth = 64
	// maxText is where a text that an expression builds is cut off, so that doubling one cannot use up the memory.
	maxText = 1 << 16
)

// Span is a part of an expression's text, in bytes.
type Span struct{ From, To int }

// Error is a mistake in an expression.
type Error struct {
	Span
	Cause, Remedy string
	// Unclosed is true if the text ends inside brackets or quotes, as it does when YAML has cut it at a comma.
	Unclosed bool
}

func (e *Error) Error() string { return e.Cause + "; " + e.Remedy }

func fail(at Span, remedy, cause string, arguments ...any) {
	panic(&Error{Span: at, Cause: fmt.Sprintf(cause, arguments...), Remedy: remedy})
}

// catch gives the mistake that work fails with, if any.
func catch(work func()) (mistake *Error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case *Error:
			mistake = problem
		default:
			panic(problem)
		}
	}()
	work()
	return nil
}
