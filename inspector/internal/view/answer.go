package view

import (
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
	"github.com/kinome/kinome/internal/debugger/record"
)

const answerHeight = stripHeight + 3*lineHeight + 4

// answer says why the selected place is, or is not, running, and sets its breakpoints.
type answer struct{ *desk }

func (a *answer) draw(r Rect, f *model.Frame, verbosity bt.Verbosity) {
	selected, title := a.model.Marks.Selected(f), "WHY NOT?"
	if selected != nil && f.Look(selected).Entered {
		title = "WHY?"
	}
	strip := a.heading(title, &r)
	r = r.inset(margin, 0)
	if selected == nil {
		a.paragraph("Click any node to ask why it is, or is not, running.", r, answerFont, softInk)
		return
	}
	a.drawBreakpoints(&strip, selected.Node())
	about := strings.Join(append([]string{summary(selected)}, a.model.Values(selected, verbosity)...), " · ")
	a.label(about, strip, bodyFont, softInk)
	a.drawWhy(a.model.Why(selected), r)
}

func (a *answer) drawBreakpoints(strip *Rect, node *record.Place) {
	marks := &a.model.Marks
	toggle := func(caption, hint string, when model.Break) button {
		return button{caption: caption, hint: "Pause when " + node.Name + hint, on: marks.Breaks(node)&when != 0, click: func() { marks.ToggleBreak(node, when) }}
	}
	a.buttons(strip, toggle("enter", " is entered", model.OnEnter), toggle("abort", " is aborted", model.OnAbort))
	a.rightText("  Break on ", strip, smallFont, faintInk)
}

// drawWhy shows the cause, and beneath it the details: a line each, if there is room.
func (a *answer) drawWhy(why string, r Rect) {
	lines, font := strings.Split(why, "\n  "), answerFont
	if a.compact {
		font = bodyFont
	}
	cause, details := lines[0], lines[1:]
	if len(details) > 0 {
		a.add(region{Rect: r, hint: strings.Join(lines, "; ")})
	}
	room := max(1, int(r.H/lineHeight))
	used := len(font.wrap(cause, r.W, room))
	a.paragraph(cause, r.cutTop(float64(used)*lineHeight), font, ink)
	room -= used
	if len(details) > room && room > 0 {
		details = append(details[:room-1], strings.Join(details[room-1:], " · "))
	}
	for i, line := range details[:min(len(details), room)] {
		used = len(smallFont.wrap(line, r.W, room-(len(details)-1-i)))
		a.paragraph(line, r.cutTop(float64(used)*lineHeight), smallFont, softInk)
		room -= used
	}
}

// detail is the static description, without the name.
func detail(p *record.Place) string {
	text := p.Description
	if text == p.Name {
		text = ""
	}
	text = strings.TrimPrefix(text, p.Name+": ")
	if mode := p.Aborts; mode != bt.None && !strings.Contains(text, mode.String()) {
		text = strings.TrimPrefix(text+", aborts "+mode.String(), ", ")
	}
	return oneLine(text)
}

func summary(p *record.Place) string {
	if text := detail(p); text != "" {
		return p.Name + ": " + text
	}
	return p.Name
}
