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

func (u *ui) typingIn(id string) bool { return u.field != nil && u.field.id == id }

func (u *ui) handleTyping(in Input) {
	f := u.field
	if f == nil {
		return
	}
	if len(in.Chars) > 0 || in.Backspace {
		f.edit(in)
	}
	switch {
	case in.Escape:
		u.field = nil
	case in.Enter:
		u.submitField()
	}
}

// submitField keeps the field open if its text is refused.
func (u *ui) submitField() {
	err := u.field.submit(u.field.text)
	if err != nil {
		u.field.problem, u.field.selected = err.Error(), true
		return
	}
	u.field = nil
}

// leaveField submits what has been typed, unless that has been refused already.
func (u *ui) leaveField() {
	if u.field.selected {
		u.field = nil
		return
	}
	u.submitField()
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

func (u *ui) drawField(r Rect) {
	f, border := u.field, activeColour
	f.Rect, f.drawn = r, true
	if f.problem != "" {
		border = failureColour
	}
	u.canvas.Fill(r, 4, border)
	u.canvas.Fill(r.inset(1, 1), 3, backdrop)
	r = r.inset(5, 3)
	shown := bodyFont.suffix(oneLine(f.text), r.W-2)
	if f.selected {
		u.canvas.Fill(Rect{r.X, r.Y, bodyFont.Width(shown), r.H}, 0, faded(successColour, 0.4))
	}
	u.text(shown, &r, bodyFont, ink)
	u.canvas.Fill(Rect{r.X + 1, r.Y, 1, r.H}, 0, ink)
}
