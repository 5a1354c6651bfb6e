// Package display writes users' words and values for people to read: on one line, short, and safe for a terminal.
package display

import (
	"strconv"
	"strings"
	"unicode"
)

// MaxRunes is the most characters that [Short] keeps.
const MaxRunes = 200

// Escaped writes as escapes the characters that would break a line, drive a terminal, reorder the text
// around them or be invalid in XML.
func Escaped(s string) string {
	var out strings.Builder
	for _, r := range s { // a byte that is not UTF-8 comes as the replacement character
		if needsEscape(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func needsEscape(r rune) bool {
	isPlain := r >= ' ' && r <= '~'
	isMark := r == '\u200e' || r == '\u200f' || r == '\u061c' // right-to-left scripts need these
	return !isPlain && !isMark && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control, unicode.Noncharacter_Code_Point)
}

// Short is [Escaped], and ends a text of over [MaxRunes] characters with an ellipsis. Its time does not depend on the rest.
func Short(s string) string { return cut(Escaped(cut(s))) }

func cut(s string) string {
	count := 0
	for at := range s {
		if count == MaxRunes {
			return s[:at] + "…"
		}
		count++
	}
	return s
}
