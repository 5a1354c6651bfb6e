package view

import "math"

// A button has an icon or a caption.
type button struct {
	icon, caption, hint string
	on                  bool
	click               func()
}

const buttonGap = 4

func (b button) width(height float64) float64 {
	if b.caption == "" {
		return height
	}
	return math.Ceil(smallFont.Width(b.caption)) + 12
}

// buttons draws a row of buttons at the right of r, and cuts them off it.
func (u *ui) buttons(r *Rect, row ...button) {
	for i := len(row) - 1; i >= 0; i-- {
		b, width := row[i], row[i].width(r.H)
		if width > r.W {
			return
		}
		u.button(b, r.cutRight(width))
		r.cutRight(buttonGap)
	}
}

func (u *ui) button(b button, r Rect) {
	fill, colour := raised, ink
	switch {
	case b.on:
		fill, colour = softInk, backdrop
	case u.hovers(r):
		fill = hovered
	}
	u.canvas.Fill(r, 4, fill)
	if b.caption != "" {
		u.centredText(b.caption, r, smallFont, colour)
	} else {
		u.canvas.Icon(b.icon, r.square(iconSize), colour)
	}
	u.add(region{Rect: r, hint: b.hint, click: b.click})
}

// icon draws an icon at the left of r, and cuts it off.
func (u *ui) icon(s sign, r *Rect) {
	if slot := r.cutLeft(iconSize); s.word != "" && slot.W == iconSize {
		u.canvas.Icon(s.word, slot.square(iconSize-2), s.colour)
	}
	r.cutLeft(4)
}

// heading draws the title of a pane, and gives the rest of its strip.
func (u *ui) heading(title string, pane *Rect) Rect {
	u.canvas.Fill(*pane, 0, surface)
	u.canvas.Fill(Rect{pane.X, pane.Y, pane.W, 1}, 0, rule)
	strip := pane.cutTop(stripHeight).inset(margin, 4)
	u.text(title, &strip, headingFont, faintInk)
	strip.cutLeft(margin)
	return strip
}

func (u *ui) divider(handle, line Rect, moveTo func(Point)) {
	if u.hovers(handle) {
		line = handle
	}
	u.canvas.Fill(line, 0, wire)
	u.add(region{Rect: handle, hint: "Drag to resize", drag: func(_, to Point) { moveTo(to) }})
}

// A ratchet gathers the fractions of a notch that a touchpad sends.
type ratchet float64

func (r *ratchet) turn(notches float64) (whole int) {
	*r += ratchet(notches)
	whole = int(*r)
	*r -= ratchet(whole)
	return whole
}

// A scroll is how far a list has been scrolled, in rows.
type scroll float64

func (s *scroll) reveal(row, visible int) {
	*s = scroll(clamp(float64(*s), float64(row-visible+1), float64(row)))
}

// list draws the rows that fit whole, and a scroll bar if there are more.
func (u *ui) list(r Rect, s *scroll, count int, height float64, row func(i int, r Rect)) {
	visible := int(r.H / height)
	most := float64(max(0, count-visible))
	*s = scroll(clamp(float64(*s), 0, most))
	u.add(region{Rect: r, wheel: func(notches float64) { *s -= scroll(notches * 2) }})
	if most > 0 && visible > 0 {
		track := r.cutRight(8)
		length := min(track.H, max(16, track.H*float64(visible)/float64(count)))
		u.canvas.Fill(Rect{track.X + 2, track.Y + (track.H-length)*float64(*s)/most, 4, length}, 2, wire)
		jump := func() { *s = scroll(most * (u.pointer.Y - track.Y - length/2) / max(1, track.H-length)) }
		u.add(region{Rect: track, click: jump, drag: func(_, _ Point) { jump() }})
	}
	for i := int(*s); i < min(count, int(*s)+visible); i++ {
		row(i, r.cutTop(height))
	}
}

// row makes a row of a list clickable, and gives the part to write in.
func (u *ui) row(r Rect, current bool, click func()) Rect {
	switch {
	case current:
		u.canvas.Fill(r, 0, hovered)
		u.canvas.Fill(Rect{r.X, r.Y, 3, r.H}, 0, ink)
	case u.hovers(r):
		u.canvas.Fill(r, 0, raised)
	}
	u.add(region{Rect: r, click: click})
	return r.inset(margin, 0)
}

func (u *ui) notice(s string, r Rect) { u.paragraph(s, r.inset(margin, 4), bodyFont, faintInk) }

func (u *ui) drawTooltip(screen Rect) {
	hint := u.under().hint
	if hint == "" || !u.hasMouse || u.stillFor < tooltipDelay {
		return
	}
	const padding = 6
	widest := min(360, screen.W-4*padding)
	lines := bodyFont.wrap(hint, widest, max(1, int(screen.H/2/lineHeight)))
	r := Rect{H: float64(len(lines))*lineHeight + 2*padding}
	for _, line := range lines {
		r.W = max(r.W, min(widest, bodyFont.Width(line))+2*padding)
	}
	r.X, r.Y = clamp(u.pointer.X-r.W/2, 2, screen.W-r.W-2), u.pointer.Y+20
	if r.Bottom() > screen.H {
		r.Y = max(0, u.pointer.Y-12-r.H)
	}
	u.canvas.Fill(r, 5, wire)
	u.canvas.Fill(r.inset(1, 1), 4, backdrop)
	r = r.inset(padding, padding)
	for _, line := range lines {
		u.text(line, new(r.cutTop(lineHeight)), bodyFont, ink)
	}
}
