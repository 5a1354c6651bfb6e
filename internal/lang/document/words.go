package document

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kinome/kinome/internal/base/spelling"
)

// Kebab turns StartsOn, starts_on and STARTS_ON into starts-on.
func Kebab(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsUpper(r) || r == '_' || r == ' ' }) {
		return word
	}
	var out strings.Builder
	runes := []rune(word)
	for i, r := range runes {
		if r == '_' || r == ' ' {
			r = '-'
		}
		if i > 0 && unicode.IsUpper(r) {
			before := runes[i-1]
			endsAcronym := unicode.IsUpper(before) && i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if unicode.IsLower(before) || unicode.IsDigit(before) || endsAcronym {
				out.WriteByte('-')
			}
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

func squeeze(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsSpace(r) {
			return -1
		}
		if r >= '！' && r <= '～' { // full-width forms, from an input method
			r += '!' - '！'
		}
		return unicode.ToLower(r)
	}, word)
}

// Nearest returns the known name that word is most likely a misspelling of.
func Nearest(word string, known []string) (string, bool) {
	const longest = 64
	typed := []rune(squeeze(word))
	// Among signs the nearest may be the opposite, as != is of =.
	if len(typed) > longest || !slices.ContainsFunc(typed, unicode.IsLetter) {
		return "", false
	}
	best, least := "", max(2, len(typed)/3)+1
	for _, name := range known {
		if len(name) > 4*longest {
			continue
		}
		candidate := []rune(squeeze(name))
		if max(len(candidate)-len(typed), len(typed)-len(candidate)) > least {
			continue
		}
		d := spelling.Distance(string(typed), string(candidate))
		if d >= max(len(typed), len(candidate), 2) {
			continue // nothing in common
		}
		if d < least || d == least && best != "" && name < best {
			best, least = name, d
		}
	}
	return best, best != ""
}

// Or joins words as "a, b or c".
func Or(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}
