package expr

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/kinome/kinome/internal/base/display"
)

// explainer says why an expression has its value, for one agent.
type explainer struct {
	text string
	in   input
}

// explain gives the parts of a condition that decide it, each with the values that it is made of.
func (e explainer) explain(v *value) string { return strings.Join(e.reasons(v), ", and ") }

func (e explainer) reasons(v *value) []string {
	switch v.operator {
	case "not":
		return e.reasons(v.parts[0])
	case "and", "or":
		// One part decides if it is false in an and, or true in an or. Otherwise it takes both.
		for _, part := range v.parts {
			if truth(part)(e.in) == (v.operator == "or") {
				return e.reasons(part)
			}
		}
		return append(e.reasons(v.parts[0]), e.reasons(v.parts[1])...)
	}
	verdict := excerpt(e.text, v.Span) + " is " + e.show(v)
	if workings := e.workings(v); len(workings) > 0 {
		verdict += ": " + strings.Join(workings, ", ")
	}
	return []string{verdict}
}

// workings show each side of a comparison, or any other sum with its values put in.
func (e explainer) workings(v *value) (lines []string) {
	if v.operator == "" || v.constant {
		return nil
	}
	if !slices.Contains(comparisons, v.operator) {
		return []string{e.withValues(v)}
	}
	for _, side := range v.parts {
		switch {
		case side.constant:
		case side.operator == "":
			lines = append(lines, excerpt(e.text, side.Span)+" = "+e.show(side))
		default:
			lines = append(lines, e.withValues(side)+" = "+e.show(side))
		}
	}
	return lines
}

// withValues gives a part's text with the present value in the place of each name.
func (e explainer) withValues(v *value) string {
	var out strings.Builder
	at := v.From
	var replace func(part *value)
	replace = func(part *value) {
		switch {
		case part.constant:
		case part.operator == "":
			out.WriteString(e.text[at:part.From] + e.show(part))
			at = part.To
		default:
			for _, inner := range part.parts {
				replace(inner)
			}
		}
	}
	replace(v)
	out.WriteString(e.text[at:v.To])
	return excerpt(out.String(), Span{0, out.Len()})
}

func (e explainer) show(v *value) string {
	if v.kind == textKind {
		return display.Short(QuoteText(closureOf[string](v)(e.in)))
	}
	return writer(v)(e.in)
}

// writer writes a value out for people.
func writer(v *value) func(input) string {
	switch v.kind {
	case textKind:
		return closureOf[string](v)
	case intKind: // in all its 64 bits
		return closureOf[string](apply1(textType, v, func(i int64) string { return strconv.FormatInt(i, 10) }))
	case enumKind:
		byRank := append([]string{"no word"}, v.typ.Enum.Words...) // from -1
		return closureOf[string](apply1(textType, v, func(rank int64) string { return byRank[rank+1] }))
	}
	write := store(v)
	return func(in input) string {
		held := reflect.New(v.typ.Go)
		write(in, held.UnsafePointer())
		return display.Value(held.Interface())
	}
}
