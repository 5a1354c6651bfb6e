package btdebug

import (
	"strings"
	"unicode/utf8"

	bt "github.com/kinome/kinome/btsystem"
)

// refusal gives "refused by ..." with the condition's values, or "switched off", or "" if n would be entered.
func (e explainer) refusal(n *bt.Place) string { return withValues(e.refusalApart(n)) }

// refusalApart is refusal, with the values apart from the cause.
func (e explainer) refusalApart(n *bt.Place) (cause string, values []string) {
	d := e.refuser(n)
	switch d {
	case nil:
		return "", nil
	case n:
		return "switched off", nil
	}
	values = valuesOf(e.Agent, d, bt.Basic)
	subject := subjectOf(d)
	// Values that begin with what the condition asks make it needless to say that twice.
	switch {
	case len(values) == 0 || subject == "":
	case strings.HasPrefix(values[0], subject+": "):
		return "refused by " + conditionName(d), values
	case explainsItself(d, values[0]) && d.HasName():
		return "refused by " + conditionName(d) + ", because " + values[0], values[1:]
	case explainsItself(d, values[0]):
		return "refused because " + values[0], values[1:]
	}
	return "refused by " + conditionText(d), values
}

// explainsItself is true for a value that says what a part of the condition is: "Ammo > 0 is false: Ammo = 0".
func explainsItself(d *bt.Place, value string) bool {
	part, _, isSentence := strings.Cut(value, " is ")
	return isSentence && strings.Contains(wholeSubject(d), part)
}

// withValues puts values after a clause while that stays short, and otherwise beneath it.
func withValues(clause string, values []string) string {
	const longest = 80
	line := strings.Join(append([]string{clause}, values...), ", ")
	if utf8.RuneCountInString(line) <= longest {
		return line
	}
	return clause + eachBeneath(values)
}

func eachBeneath(lines []string) string {
	return strings.Join(append([]string{""}, lines...), beneath)
}

func (e explainer) alsoRefused(n *bt.Place) string {
	if refusal := e.refusal(n); refusal != "" {
		return beneath + "if tried now, it would be " + refusal
	}
	return ""
}
