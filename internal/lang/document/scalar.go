package document

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// Bool reads true, yes or on, and their opposites. An absent value is false.
func (r *Report) Bool(n *Node, what string) (value, ok bool) {
	if n == nil {
		return false, true
	}
	switch strings.ToLower(strings.TrimSpace(n.Text)) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	r.Add(n, fmt.Sprintf("%s should be a bool, not %s", what, n), "write true or false")
	return false, false
}

// Float reads a number.
func (r *Report) Float(n *Node, what string) (float64, bool) {
	text := strings.NewReplacer(".inf", "inf", ".nan", "nan").Replace(strings.ToLower(digits(n.Text)))
	value, err := strconv.ParseFloat(text, 64)
	if whole, wholeErr := strconv.ParseInt(text, 0, 64); err != nil && wholeErr == nil { // 0x10, 0o7 or 0b11
		return float64(whole), true
	}
	if err != nil {
		r.Add(n, fmt.Sprintf("%s should be a number (float), not %s", what, n), "write one such as 3 or 0.25, with a point for decimals")
	}
	return value, err == nil
}

// IsInteger reports whether text is written as a whole number is: with no point and no exponent.
func IsInteger(text string) bool {
	text = digits(text)
	_, err := strconv.ParseInt(text, base(text), 64)
	return !errors.Is(err, strconv.ErrSyntax)
}

// Int reads a whole number from least to most. Leading zeros do not make it octal.
func (r *Report) Int(n *Node, what string, least, most int64) (int64, bool) {
	text := digits(n.Text)
	value, err := strconv.ParseInt(text, base(text), 64)
	if errors.Is(err, strconv.ErrSyntax) {
		// JSON tools and spreadsheets write 3 as 3.0.
		if f, floatErr := strconv.ParseFloat(text, 64); floatErr == nil && f == math.Trunc(f) && math.Abs(f) <= 1<<53 {
			value, err = int64(f), nil
		}
	}
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		r.Add(n, fmt.Sprintf("%s should be a whole number (int), not %s", what, n), "write one such as 3")
	case err != nil || value < least || value > most:
		r.Add(n, fmt.Sprintf("%s is out of range: %s", what, n), fmt.Sprintf("use a number from %d to %d", least, most))
	default:
		return value, true
	}
	return 0, false
}

// Uint reads a whole number from 0 to most.
func (r *Report) Uint(n *Node, what string, most uint64) (uint64, bool) {
	text := strings.TrimPrefix(digits(n.Text), "+")
	if value, err := strconv.ParseUint(text, base(text), 64); err == nil && value <= most {
		return value, true
	}
	value, ok := r.Int(n, what, 0, int64(min(most, math.MaxInt64)))
	return uint64(value), ok
}

func base(text string) int {
	if strings.ContainsAny(text, "xobXOB") {
		return 0
	}
	return 10
}

// digits undoes what word processors and long numbers add to a number.
func digits(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), "−", "-")
}

var (
	unitPattern = regexp.MustCompile(`[\s\p{Zs}]*\pL+[\s\p{Zs}]*`)
	units       = map[string]string{
		"msec": "ms", "millisecond": "ms", "sec": "s", "second": "s", "min": "m", "minute": "m", "hr": "h", "hour": "h",
	}
)

// Duration reads a time with its unit, such as 300ms, 1.5 s or 2 minutes, or the word never.
func (r *Report) Duration(n *Node, what string) (time.Duration, bool) {
	if value, err := time.ParseDuration(n.Text); err == nil {
		return value, true
	}
	if n.Is("never") || n.Is("forever") {
		return bt.Never, true
	}
	text := strings.ToLower(digits(n.Text))
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		if number != 0 {
			r.Add(n, fmt.Sprintf("%s has no unit: %s", what, n), fmt.Sprintf("write %.20ss for seconds or %.20[1]sms for milliseconds", text))
			r.Offer(text + "s")
		}
		return 0, number == 0
	}
	value, err := time.ParseDuration(unitPattern.ReplaceAllStringFunc(text, func(word string) string {
		word = strings.TrimSpace(word)
		if unit, ok := units[strings.TrimSuffix(word, "s")]; ok {
			return unit
		}
		return word
	}))
	if err != nil {
		r.Add(n, fmt.Sprintf("%s should be a duration, not %s", what, n), "write one such as 300ms, 1.5s or 2m30s, with a point for decimals")
	}
	return value, err == nil
}
