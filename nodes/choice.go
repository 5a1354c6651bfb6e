package nodes

import (
	"fmt"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
)

// parseChoice sets an enumeration from the text of a file.
func parseChoice[T ~string](into *T, text []byte, choices []string) error {
	if err := checkChoice(string(text), choices); err != nil {
		return err
	}
	*into = T(text)
	return nil
}

func checkChoice(text string, choices []string) error {
	if slices.Contains(choices, text) {
		return nil
	}
	return fmt.Errorf("%q is not allowed here; use one of: %s", text, strings.Join(choices, ", "))
}

// outcome is a result that a node can pass to its parent.
type outcome string

func (outcome) Choices() []string                  { return []string{"succeeded", "failed"} }
func (o outcome) MarshalText() ([]byte, error)     { return []byte(o), nil }
func (o *outcome) UnmarshalText(text []byte) error { return parseChoice(o, text, o.Choices()) }

func (o outcome) result() (bt.Result, error) { return parseResult(string(o), o.Choices()) }

// ending is a way in which a node can be left.
type ending string

func (ending) Choices() []string                  { return []string{"succeeded", "failed", "aborted"} }
func (e ending) MarshalText() ([]byte, error)     { return []byte(e), nil }
func (e *ending) UnmarshalText(text []byte) error { return parseChoice(e, text, e.Choices()) }

func parseResult(text string, choices []string) (r bt.Result, err error) {
	if err := checkChoice(text, choices); err != nil {
		return r, err
	}
	err = r.UnmarshalText([]byte(text))
	return r, err
}

func endings(results []bt.Result) []ending {
	var list []ending
	for _, r := range results {
		list = append(list, ending(r.String()))
	}
	return list
}

// endingSet has a bit for each result.
type endingSet uint8

// newEndingSet takes an empty list to mean all.
func newEndingSet(property string, list []ending) (endingSet, error) {
	if len(list) == 0 {
		return ^endingSet(0), nil
	}
	var set endingSet
	for _, e := range list {
		r, err := parseResult(string(e), e.Choices())
		if err != nil {
			return 0, fmt.Errorf("%s: %w", property, err)
		}
		set |= 1 << r
	}
	return set, nil
}

func (s endingSet) has(r bt.Result) bool { return s&(1<<r) != 0 }
