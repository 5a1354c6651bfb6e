package view

import (
	"unicode"
	"unicode/utf8"
)

// A field is the text being typed. There is one at most, and it lasts only while it is drawn.
type field struct {
	Rect
	id       string
	text     string
	selected bool // all of it, so typing replaces it
	drawn    bool
	problem  string
	changed  func(string)
	submit   func(string) error
}

func (v *View) typingIn(id string) bool { return v.field != nil && v.field.id == id }

func (v *View) handleTyping(in Input) {
	f := v.field
	if f == nil {
		return
	}
	if len(in.Chars) > 0 || in.Backspace {
		f.edit(in)
	}
	switch {
	case in.Escape:
		v.field = nil
	case in.Enter:
		if err := f.submit(f.text); err != nil {
			f.problem, f.selected = err.Error(), true
		} else {
			v.field = nil
		}
	}
}

func (f *field) edit(in Input) {
	if f.selected {
		f.text = ""
	}
	if in.Backspace {
		_, size := utf8.DecodeLastRuneInString(f.text)
		f.text = f.text[:len(f.text)-size]
	}
	for _, r := range in.Chars {
		if unicode.IsPrint(r) {
			f.text += string(r)
		}
	}
	f.selected, f.problem = false, ""
	if f.changed != nil {
		f.changed(f.text)
	}
}

func (v *View) drawField(r Rect) {
	f, border := v.field, activeColour
	if f.Rect, f.drawn = r, true; f.problem != "" {
		border = failureColour
	}
	v.canvas.Fill(r, 4, border)
	v.canvas.Fill(r.inset(1, 1), 3, backdrop)
	r = r.inset(5, 3)
	shown := bodyFont.suffix(oneLine(f.text), r.W-2)
	if f.selected {
		v.canvas.Fill(Rect{r.X, r.Y, bodyFont.Width(shown), r.H}, 0, faded(successColour, 0.4))
	}
	v.text(shown, &r, bodyFont, ink)
	v.canvas.Fill(Rect{r.X + 1, r.Y, 1, r.H}, 0, ink)
}
