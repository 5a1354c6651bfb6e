package view

import (
	"fmt"
	"strconv"

	"github.com/kinome/kinome/inspector/internal/model"
)

func (v *View) drawBlackboard(r Rect, f *model.Frame) {
	strip := v.heading("BLACKBOARD", &r)
	banner, unusual := v.banner(f)
	switch {
	case v.field != nil && v.field.problem != "":
		v.label(v.field.problem, strip, smallFont, failureColour)
	case v.field != nil:
		v.label("Enter writes, Escape cancels", strip, smallFont, softInk)
	case v.compact && unusual:
		v.drawBanner(banner, strip)
	}
	if len(f.Keys) == 0 {
		v.notice("This tree has no keys.", r)
	}
	names := 0.0
	for _, key := range f.Keys {
		names = max(names, bodyFont.Width(key.Name))
	}
	v.list(r, &v.keys, len(f.Keys), rowHeight, func(i int, r Rect) { v.drawKey(f, f.Keys[i], r, min(names, r.W*0.36)) })
}

func (v *View) drawKey(f *model.Frame, key model.Key, r Rect, nameWidth float64) {
	colour, about := faintInk, key.Name+": "+key.Type
	if freshness := f.Freshness(key.At); key.Changed && freshness > 0 {
		colour = activeColour
		v.canvas.Fill(r, 0, faded(activeColour, 0.04+0.14*freshness))
		v.canvas.Fill(Rect{r.X, r.Y + 1, 3, r.H - 2}, 0, activeColour)
	}
	if key.Changed {
		about += fmt.Sprintf(", changed %.1fs ago", (f.Now - key.At).Seconds())
	}
	v.add(region{Rect: r, hint: about})
	r = r.inset(margin, 1)
	name := key.Name
	if bodyFont.Width(name) > nameWidth+slack {
		// A subtree's own keys start with its path, so the end says most.
		name = "…" + bodyFont.suffix(name, nameWidth-bodyFont.Width("…"))
	}
	v.text(name, new(r.cutLeft(nameWidth)), bodyFont, ink)
	r.cutLeft(margin)
	if v.typingIn(keyField(key)) {
		v.drawField(r)
		return
	}
	value := r.cutLeft(r.W * 0.58)
	if key.Editable && v.model.CanEdit() {
		fill := faded(wire, 0.28)
		if v.hovers(value) {
			fill = hovered
		}
		v.canvas.Fill(value, 3, fill)
		v.add(region{Rect: value, hint: about + ". Click to change it.", click: func() { v.editKey(key) }})
	}
	v.label(key.Value, value.inset(5, 0), bodyFont, valueColour)
	if r.cutLeft(margin); key.Changed && key.Writer != "" {
		if f.Has(key.By) {
			v.add(region{Rect: r, click: func() { v.model.Marks.Reveal(key.By); v.tab = treeTab }})
		}
		v.label("by "+key.Writer, r, smallFont, colour)
	}
}

func keyField(key model.Key) string { return "key " + key.Name }

func (v *View) editKey(key model.Key) {
	text := v.model.EditText(key.Name)
	f := &field{id: keyField(key), text: text, selected: true, submit: func(text string) error { return v.model.Edit(key.Name, text) }}
	if key.IsBool {
		err := f.submit(strconv.FormatBool(text != "true"))
		if err == nil {
			return
		}
		f.problem = err.Error()
	}
	v.field = f
}
