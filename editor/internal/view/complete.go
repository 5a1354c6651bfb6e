package view

import (
	"strings"
	"unicode/utf16"

	"github.com/kinome/kinome/internal/lang/edit"
)

// Completion is what is wrong with a field's text, and what could be typed. Its offsets are in UTF-16 units.
type Completion struct {
	Problem string   `json:"problem,omitempty"`
	From    int      `json:"from"`
	To      int      `json:"to"`
	Options []Option `json:"options"`
}

// Option is something to type.
type Option struct {
	Text   string `json:"text"`
	Detail string `json:"detail,omitempty"`
}

func units(text string) int { return len(utf16.Encode([]rune(text))) }

// Complete checks a setting without making it.
func Complete(p *edit.Part, s edit.Setting, caret int) (Completion, error) {
	f, err := p.Field(s.Path)
	if err != nil {
		return Completion{}, err
	}
	c := Completion{To: units(s.Text), Options: []Option{}}
	offer := func(text, detail string) {
		if strings.Contains(strings.ToLower(text), strings.ToLower(s.Text)) {
			c.Options = append(c.Options, Option{text, detail})
		}
	}
	switch s.Form {
	case edit.Expression:
		all := utf16.Encode([]rune(s.Text))
		typed := string(utf16.Decode(all[:min(max(caret, 0), len(all))]))
		span, options := f.Complete(s.Text, len(typed))
		c.From, c.To = units(s.Text[:span.From]), units(s.Text[:span.To])
		for _, option := range options {
			c.Options = append(c.Options, Option{option.Text, option.Detail})
		}
	case edit.Constant:
		for _, word := range f.Constants() {
			offer(word, "")
		}
		for word := range f.Words {
			offer(word, "")
		}
	}
	c.Problem, err = p.Try(s)
	return c, err
}
