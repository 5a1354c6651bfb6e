package view

import (
	"fmt"
	"strconv"

	"github.com/kinome/kinome/inspector/internal/model"
	"github.com/kinome/kinome/internal/debugger/record"
)

// blackboard lists the agent's keys, and edits them.
type blackboard struct {
	*desk
	scroll scroll
}

// drawHint says how to end the typing, or what is wrong with it.
func (b *blackboard) drawHint(r Rect) {
	switch {
	case b.field != nil && b.field.problem != "":
		b.label(b.field.problem, r, smallFont, failureColour)
	case b.field != nil:
		b.label("Enter writes, Escape cancels", r, smallFont, softInk)
	}
}

func (b *blackboard) draw(r Rect, f *model.Frame) {
	if len(f.Keys) == 0 {
		b.notice("This tree has no keys.", r)
	}
	names := 0.0
	for _, key := range f.Keys {
		names = max(names, bodyFont.Width(key.Name))
	}
	b.list(r, &b.scroll, len(f.Keys), rowHeight, func(i int, r Rect) { b.drawKey(f, f.Keys[i], r, min(names, r.W*0.36)) })
}

func (b *blackboard) drawKey(f *model.Frame, key record.Key, r Rect, nameWidth float64) {
	colour, about := faintInk, key.Name+": "+key.Type
	if key.Write != nil {
		about += fmt.Sprintf(", changed %.1fs ago", (f.Time - key.Write.Time).Seconds())
	}
	if key.Write != nil && f.Freshness(key.Write.Time) > 0 {
		colour = activeColour
		b.canvas.Fill(r, 0, faded(activeColour, 0.04+0.14*f.Freshness(key.Write.Time)))
		b.canvas.Fill(Rect{r.X, r.Y + 1, 3, r.H - 2}, 0, activeColour)
	}
	b.add(region{Rect: r, hint: about})
	r = r.inset(margin, 1)
	name := key.Name
	if bodyFont.Width(name) > nameWidth+slack {
		// A subtree's own keys start with its path, so the end says most.
		name = "…" + bodyFont.suffix(name, nameWidth-bodyFont.Width("…"))
	}
	b.text(name, new(r.cutLeft(nameWidth)), bodyFont, ink)
	r.cutLeft(margin)
	if b.typingIn(keyField(key)) {
		b.drawField(r)
		return
	}
	b.drawValue(key, r.cutLeft(r.W*0.5), about)
	r.cutLeft(margin)
	if key.Write == nil {
		return
	}
	if by := f.Find(key.Write.By); by != nil {
		b.add(region{Rect: r, click: func() { b.reveal(by) }})
	}
	b.label("by "+b.model.Writer(key.Write), r, smallFont, colour)
}

func (b *blackboard) reveal(p *record.Place) {
	b.model.Marks.Reveal(p)
	b.tab = treeTab
}

func (b *blackboard) drawValue(key record.Key, r Rect, about string) {
	if b.model.CanEdit(key.Name) {
		fill := faded(wire, 0.28)
		if b.hovers(r) {
			fill = hovered
		}
		b.canvas.Fill(r, 3, fill)
		about += ". Click to change it."
	}
	b.add(region{Rect: r, hint: about, click: func() { b.edit(key) }})
	b.label(key.Value, r.inset(5, 0), bodyFont, valueColour)
}

func keyField(key record.Key) string { return "key " + key.Name }

// edit opens a field even for a value that cannot be written: it says why, and keeps what is typed from the game.
func (b *blackboard) edit(key record.Key) {
	flips := key.Form == record.FormBool && !b.model.Scrubbing()
	f := &field{id: keyField(key), text: key.Value, selected: true}
	f.submit = func(text string) error { return b.model.Edit(key.Name, text) }
	err := b.model.BeginEdit(key.Name)
	if err != nil {
		f.problem, b.field = err.Error(), f
		return
	}
	f.text = b.model.EditText(key.Name)
	b.field = f
	if flips {
		f.text = strconv.FormatBool(f.text != "true")
		b.submitField()
	}
}
