package view

import "fmt"

const toolbarHeight = 36

// toolbar names the agent, and has the commands.
type toolbar struct {
	*desk
	dock *dock
}

func (t *toolbar) draw(body *Rect, listing bool) {
	m, height, font, gap := t.model, float64(toolbarHeight), titleFont, margin
	if t.compact {
		height, font, gap = stripHeight+2, strongFont, 0
	}
	bar := body.cutTop(height)
	t.canvas.Fill(bar, 0, surface)
	t.canvas.Fill(Rect{bar.X, bar.Bottom() - 1, bar.W, 1}, 0, rule)
	bar = bar.inset(6, 4)

	t.buttons(&bar,
		button{icon: "wide", hint: "Fill the screen", on: t.dock.maximised, click: func() { t.dock.maximised = !t.dock.maximised }},
		button{icon: "close", hint: "Close" + t.config.CloseKey, click: func() { m.SetOpen(false) }},
	)
	bar.cutRight(gap)
	pause := button{icon: "pause", hint: "Pause" + t.config.PauseKey, click: m.TogglePause}
	if m.Paused() {
		pause.icon, pause.hint, pause.on = "play", "Resume"+t.config.PauseKey, true
	}
	if m.Rewound() {
		pause.hint = "Resume from here" + t.config.PauseKey
	}
	t.buttons(&bar, pause, button{icon: "step", hint: "Step one update" + t.config.StepKey, click: m.Step})
	bar.cutRight(gap)
	t.buttons(&bar,
		button{icon: "swap", hint: "Move to the other side", click: func() { t.dock.flipped, t.dock.maximised = !t.dock.flipped, false }},
		button{icon: "people", hint: "List the agents, or go to the next" + t.config.NextKey, on: listing, click: func() { t.listing = !listing }},
	)
	if !t.compact && m.Paused() {
		bar.cutRight(margin)
		t.rightText(fmt.Sprintf("Paused at update %d", m.Updates()), &bar, bodyFont, activeColour)
	}
	bar = bar.inset(2, 0)
	if m.Frame() == nil {
		t.text("Pick an agent", &bar, font, ink)
		return
	}
	t.text(m.Label(), &bar, font, ink)
	bar.cutLeft(margin)
	if banner, isUnusual := t.banner(); isUnusual && t.panel.H < shortHeight {
		t.label(banner.meaning, bar, smallFont, banner.colour)
	} else {
		t.label("tree "+m.Frame().Tree.Name, bar, bodyFont, faintInk)
	}
}

// banner says what is unusual about the shown frame, if anything is.
func (d *desk) banner() (sign, bool) {
	switch m, f := d.model, d.model.Frame(); {
	case m.Scrubbing() && m.Refusal() != nil:
		return sign{"not", failureColour, "The past, but " + m.Refusal().Error()}, true
	case m.Rewound():
		return sign{"loop", successColour, fmt.Sprintf("Rewound to update %d", m.Updates())}, true
	case m.Scrubbing() && f.Partial:
		return sign{"clock", successColour, fmt.Sprintf("The past: during update %d", f.At.Update)}, true
	case m.Scrubbing():
		return sign{"clock", successColour, fmt.Sprintf("The past: after update %d", f.At.Update)}, true
	case m.Gone():
		return sign{"not", failureColour, "Gone: this is how it ended"}, true
	case m.Hit() != nil:
		return sign{"dot", abortColour, "Break: " + m.Text(m.Hit())}, true
	case m.Standstill() != "":
		return sign{"pause", failureColour, "This agent is " + m.Standstill()}, true
	}
	return sign{}, false
}

// drawBanner reports whether there is one.
func (d *desk) drawBanner(r Rect) bool {
	s, isUnusual := d.banner()
	if !isUnusual {
		return false
	}
	r.W = min(r.W, strongFont.Width(s.meaning)+iconSize+16)
	d.canvas.Fill(r, 4, mix(backdrop, s.colour, 0.18))
	r = r.inset(5, 0)
	d.icon(s, &r)
	d.label(s.meaning, r, strongFont, s.colour)
	return true
}
