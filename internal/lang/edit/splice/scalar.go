package splice

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/kinome/kinome/internal/lang/document"
)

// scalar is how a scalar was written.
type scalar struct {
	raw                string // with its quotes, or its header and lines; empty in a new one
	stale              bool   // raw has an earlier text, and gives only the style
	literal            bool   // it may be read as a number or a bool
	wasJSON, wasInFlow bool
}

// NewText returns a scalar that any YAML reader takes for text.
func NewText(text string) *Value { return &Value{Kind: document.Scalar, Text: text} }

// NewLiteral returns a scalar that is left to be a number or a bool, if it looks like one.
func NewLiteral(text string) *Value {
	return &Value{Kind: document.Scalar, Text: text, scalar: scalar{literal: true}}
}

// Respelt returns a scalar of the same meaning, without the quotes and line breaks that this one has.
func (v *Value) Respelt() *Value {
	return &Value{Kind: v.Kind, Text: v.Text, scalar: scalar{literal: v.literal}}
}

// SetText changes a scalar's text, and keeps its quotes and its line breaks where it can.
func (v *Value) SetText(text string) {
	if v.Kind == document.Scalar && text == v.Text {
		return
	}
	raw, ok := v.withWordsOf(text)
	if ok {
		v.raw = raw
	}
	v.Kind, v.Text, v.stale = document.Scalar, text, !ok
}

var (
	words    = regexp.MustCompile(`\S+`)
	wordPart = regexp.MustCompile(`[\pL\pN_]+`)
)

// withWordsOf respells a scalar of several lines whose new text differs only in letters and digits.
func (v *Value) withWordsOf(text string) (string, bool) {
	if v.stale || !strings.Contains(v.raw, "\n") || wordPart.ReplaceAllString(v.Text, "w") != wordPart.ReplaceAllString(text, "w") {
		return "", false
	}
	var out strings.Builder
	rest := v.raw
	if v.isBlockScalar() {
		header, _, _ := strings.Cut(rest, "\n")
		out.WriteString(header)
		rest = rest[len(header):]
	}
	replacements := words.FindAllString(text, -1)
	for i, word := range words.FindAllString(v.Text, -1) {
		before, after, found := strings.Cut(rest, word)
		if !found {
			return "", false
		}
		out.WriteString(before + replacements[i])
		rest = after
	}
	return out.String() + rest, true
}

func (s scalar) isBlockScalar() bool { return s.raw != "" && (s.raw[0] == '|' || s.raw[0] == '>') }

func (s scalar) quote() byte {
	if s.raw != "" && (s.raw[0] == '"' || s.raw[0] == '\'') {
		return s.raw[0]
	}
	return 0
}

var (
	nullWord  = regexp.MustCompile(`^(~|null|Null|NULL|)$`)
	otherType = regexp.MustCompile(`^(?i:true|false|yes|no|on|off|[-+]?\.(inf|nan)|[-+]?(0[xob][0-9a-f_]+|[0-9][0-9_:]*\.?[0-9_]*(e[-+]?[0-9]+)?|\.[0-9][0-9_]*(e[-+]?[0-9]+)?)|\d{4}-\d\d?-\d\d?([t ].*)?)$`)
)

func isOtherType(text string) bool { return otherType.MatchString(text) }

func needsEscape(r rune) bool {
	return unicode.IsControl(r) || slices.Contains([]rune{0x2028, 0x2029, 0xfeff, 0xfffe, 0xffff}, r)
}

const flowMarks = ",[]{}?"

func canBePlain(text string, inFlow bool) bool {
	switch {
	case nullWord.MatchString(text), text != strings.TrimSpace(text), strings.ContainsFunc(text, needsEscape):
		return false
	case strings.ContainsAny(text[:1], "?:,[]{}#&*!|>'\"%@`<="), text == "-", strings.HasPrefix(text, "- "):
		return false
	case strings.HasPrefix(text, "---"), strings.HasPrefix(text, "..."):
		return false
	case strings.Contains(text, ": "), strings.Contains(text, " #"), strings.HasSuffix(text, ":"):
		return false
	}
	return !inFlow || !strings.ContainsAny(text, flowMarks+":")
}

// spell returns a scalar as it is written at an indentation.
func (h habits) spell(v *Value, inFlow bool, base int) string {
	isPlain := v.quote() == 0 && !v.isBlockScalar()
	switch {
	case h.json:
		return spellJSON(v)
	case v.Kind == document.Null:
		return v.raw
	case v.raw == "", v.wasJSON && v.quote() != 0: // in JSON, quotes were nobody's choice
	case !v.stale && inFlow && (v.isBlockScalar() || isPlain && !v.wasInFlow && strings.ContainsAny(v.raw, flowMarks)):
	case !v.stale:
		return shift(v.raw, base-v.base, " ")
	case v.raw[0] == '|' && !inFlow && canBeBlock(v.Text):
		return spellBlock(v, base)
	case v.quote() != 0:
		return quoted(v.Text, v.quote())
	}
	if canBePlain(v.Text, inFlow) && (v.literal || !isOtherType(v.Text)) {
		return v.Text
	}
	return quoted(v.Text, h.quote)
}

func spellJSON(v *Value) string {
	switch {
	case v.wasJSON && !v.stale && v.raw != "":
		return v.raw
	case v.Kind == document.Null:
		return "null"
	case v.literal && isOtherType(v.Text) && json.Valid([]byte(v.Text)):
		return v.Text
	}
	return quoted(v.Text, '"')
}

// quoted uses only the escapes that YAML and JSON share.
func quoted(text string, quote byte) string {
	if quote == '\'' && !strings.ContainsFunc(text, needsEscape) {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case needsEscape(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

func canBeBlock(text string) bool {
	return text != "" && !unicode.IsSpace(rune(text[0])) && !strings.HasSuffix(text, "\n\n") && printable(text) == text
}

// spellBlock writes a new text under the old header's comment, at the old lines' indentation.
func spellBlock(v *Value, base int) string {
	header, body, _ := strings.Cut(v.raw, "\n")
	body = strings.TrimLeft(body, "\n")
	indent := strings.Repeat(" ", base+max(1, len(body)-len(strings.TrimLeft(body, " "))-v.base))
	out, comment := "|", strings.TrimLeft(header, "|+-0123456789")
	text, endsLine := strings.CutSuffix(v.Text, "\n")
	if !endsLine {
		out += "-"
	}
	return out + comment + shift("\n"+text, len(indent), " ")
}
