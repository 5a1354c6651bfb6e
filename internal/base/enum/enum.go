// Package enum describes types whose values are a fixed list of words: those that files declare,
// and Go types with a Choices method.
package enum

import (
	"reflect"
	"slices"
)

// Word is the Go type of every enum that a file declares. It holds the word and not its position,
// so a value means the same after an edit has added or moved words.
type Word string

// WordType is the type of a [Word].
var WordType = reflect.TypeFor[Word]()

// Type is one enum.
type Type struct {
	// Words lists the words from least to greatest.
	Words []string
	// Zero is what a cleared key holds: the first word, but for Go types whose zero value is another or none.
	Zero Word

	values []any // of a Go type, one for each word
}

// New returns the enum of some words, of which there must be at least one.
func New(words []string) *Type { return &Type{Words: words, Zero: Word(words[0])} }

// Rank gives a word's position, or -1 if it is none of the enum's. An empty Word counts as Zero.
func (t *Type) Rank(w Word) int {
	if w == "" {
		w = t.Zero
	}
	return slices.Index(t.Words, string(w))
}

// Value gives one of the words as a key holds it: a [Word], or a value of the Go type.
func (t *Type) Value(word string) any {
	if t.values == nil {
		return Word(word)
	}
	return t.values[slices.Index(t.Words, word)]
}

// Initial is given to Schema.Declare for a key of a file's enum, whose Go type does not tell its words.
type Initial struct {
	Type *Type
	// Value is a Word, or a list or a mailbox of them.
	Value any
}
