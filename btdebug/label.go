package btdebug

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	bt "github.com/kinome/kinome/btsystem"
)

// label gives a place's name, static description and settings on one line.
func label(p *bt.Place) string {
	text := p.Description()
	if p.Name() != p.Type() {
		text = p.Name() + " (" + text + ")"
	}
	return strings.Join(append([]string{text}, settings(p)...), ", ")
}

// detail gives what the static description says beyond the name.
func detail(p *bt.Place) string {
	if p.Name() != p.Type() {
		return p.Description()
	}
	return strings.TrimPrefix(strings.TrimPrefix(p.Description(), p.Type()), ": ")
}

// settings gives what the static description leaves out.
func settings(p *bt.Place) []string {
	var list []string
	if p.Subtree() != nil {
		list = append(list, "subtree "+p.Subtree().Name())
	}
	if p.AbortMode() != bt.None {
		list = append(list, "aborts "+p.AbortMode().String())
	}
	if p.Kind() == bt.KindDecorator && p.Property("value-change") == true {
		list = append(list, "on value change")
	}
	if p.Kind() == bt.KindService && p.Property("every-entry") == true {
		list = append(list, "on every entry")
	}
	return list
}

// visible writes as escapes the characters that would break a line, drive a terminal, reorder the text
// around them or be invalid in XML.
func visible(s string) string {
	var out strings.Builder
	for _, r := range strings.ToValidUTF8(s, string(utf8.RuneError)) {
		isMark := r == '\u200e' || r == '\u200f' || r == '\u061c' // right-to-left scripts need these
		if !isMark && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// names lists places as "A, B and C", and counts those that would make the list long.
func names(places []*bt.Place) string {
	const most = 3
	var list []string
	for i, p := range places {
		if i == most && len(places) > most+1 {
			list = append(list, strconv.Itoa(len(places)-most)+" more")
			break
		}
		list = append(list, p.Name())
	}
	if len(list) < 2 {
		return strings.Join(list, "")
	}
	return strings.Join(list[:len(list)-1], ", ") + " and " + list[len(list)-1]
}

// subjectOf gives what a condition asks about, without its type or negation: "Health < 30".
func subjectOf(d *bt.Place) string {
	subject := strings.TrimPrefix(strings.TrimPrefix(d.Description(), d.Type()), ": ")
	if d.Negated() {
		subject = strings.TrimSuffix(strings.TrimPrefix(subject, "not ("), ")")
	}
	return subject
}

// conditionText names a condition so that it can be told from the others of its node: "not IsSet (Busy)".
func conditionText(d *bt.Place) string {
	text := d.Name()
	if d.Negated() {
		text = "not " + text
	}
	if subject := subjectOf(d); subject != "" && subject != d.Name() && !isCooldown(d) {
		text += " (" + subject + ")"
	}
	return text
}
