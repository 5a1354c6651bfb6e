package btdebug

import (
	"strings"
	"unicode"
)

// textWidth estimates the width of s in a sans-serif font of size 1. The viewer picks the font, so it errs wide.
func textWidth(s string) float64 {
	width := 0.0
	for _, r := range s {
		width += runeWidth(r)
	}
	return width
}

func runeWidth(r rune) float64 {
	switch {
	case strings.ContainsRune(" !'(),-./:;I[]fijlrt|", r):
		return 0.35
	case strings.ContainsRune("%@MWmwЖШЩЮМФЫжшщюфы", r):
		return 0.98
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case unicode.IsUpper(r):
		return 0.75
	case r <= unicode.MaxASCII:
		return 0.58
	case unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Hebrew, unicode.Arabic, unicode.Thai):
		return 0.66
	case unicode.Is(unicode.So, r):
		return 1.3
	default:
		return 1.05
	}
}

// wrap breaks s at spaces into lines no wider than limit. A word is broken only if it is over twice that.
func wrap(s string, limit float64) []string {
	var lines []string
	start, space, width := 0, 0, 0.0
	for i, r := range s {
		if wider := width + runeWidth(r); r == ' ' {
			space = i
		} else if wider > limit && space > start || wider > 2*limit && i > start {
			end, next := i, i
			if space > start {
				end, next = space, space+1
			}
			lines = append(lines, s[start:end])
			start, width = next, textWidth(s[next:i])
		}
		width += runeWidth(r)
	}
	if start < len(s) {
		lines = append(lines, s[start:])
	}
	return lines
}
