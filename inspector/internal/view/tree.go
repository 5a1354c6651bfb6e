package view

import (
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
)

// drawTree draws the graph, with its controls above and the explanation below.
func (v *View) drawTree(r Rect, f *model.Frame) {
	selected := v.model.Marks.Selected(f)
	strip := r.cutTop(stripHeight)
	switch {
	case !v.compact:
		v.drawAnswer(r.cutBottom(stripHeight+2*lineHeight+6), f, selected)
	case selected != nil:
		v.drawAnswer(r.cutBottom(stripHeight+3*lineHeight+2), f, selected)
	default:
		v.drawAnswer(r.cutBottom(lineHeight+8), f, nil)
	}
	v.drawGraph(r, f, selected)
	v.drawGraphControls(strip.inset(margin, 4), f)
}

func (v *View) drawGraphControls(r Rect, f *model.Frame) {
	g, marks := &v.graph, &v.model.Marks
	folding := marks.FoldsIdle(f)
	options := []button{
		{icon: "list", caption: "Detailed", hint: "Show detailed runtime values", on: g.verbosity == bt.Detailed, click: g.toggleVerbosity},
		{icon: "fold", caption: "Fold idle", hint: "Fold the branches that are not active", on: folding, click: func() { marks.SetFoldIdle(!folding) }},
		{icon: "target", caption: "Follow", hint: "Keep the running task in view", on: g.following, click: func() { g.following = !g.following }},
	}
	if v.compact {
		for i := range options {
			options[i].caption = ""
		}
	}
	v.buttons(&r,
		button{icon: "minus", hint: "Zoom out (wheel)", click: func() { g.zoomBy(-1, g.viewport.centre()) }},
		button{icon: "plus", hint: "Zoom in (wheel)", click: func() { g.zoomBy(1, g.viewport.centre()) }},
		button{icon: "fit", hint: "Fit the whole tree", click: func() { g.fitNext = true }},
	)
	r.cutRight(margin)
	v.buttons(&r, options...)
	if banner, unusual := v.banner(f); unusual {
		v.drawBanner(banner, r)
		return
	}
	for _, s := range []sign{activeSign, resultSigns[bt.Succeeded], resultSigns[bt.Failed], refusedSign, resultSigns[bt.Aborted]} {
		if r.W < smallFont.Width(s.meaning)+iconSize+4 || v.compact {
			break
		}
		v.icon(s, &r)
		v.text(s.meaning, &r, smallFont, faintInk)
		r.cutLeft(10)
	}
}

func (v *View) drawAnswer(r Rect, f *model.Frame, selected *bt.Place) {
	const invitation = "Click any node to ask why it is, or is not, running."
	if v.compact && selected == nil {
		v.canvas.Fill(r, 0, surface)
		v.notice(invitation, r)
		return
	}
	title := "WHY NOT?"
	if selected != nil && f.Look(selected.Node()).Entered {
		title = "WHY?"
	}
	strip := v.heading(title, &r)
	r = r.inset(margin, 0)
	if selected == nil {
		v.paragraph(invitation, r, answerFont, softInk)
		return
	}
	marks, node := &v.model.Marks, selected.Node()
	breakButton := func(caption, hint string, when model.Break) button {
		return button{caption: caption, hint: "Pause when " + node.Name() + hint, on: marks.Breaks(node)&when != 0, click: func() { marks.ToggleBreak(node, when) }}
	}
	v.buttons(&strip, breakButton("enter", " is entered", model.OnEnter), breakButton("abort", " is aborted", model.OnAbort))
	v.rightText("  Break on ", &strip, smallFont, faintInk)

	about := append([]string{summary(selected)}, f.Look(selected).Values(v.graph.verbosity)...)
	font := answerFont
	if v.compact {
		font = bodyFont
		v.label(selected.Name(), strip, strongFont, ink)
		about[0] = detail(selected)
		if line := strings.TrimPrefix(strings.Join(about, " · "), " · "); line != "" {
			v.label(line, r.cutBottom(lineHeight+2), smallFont, valueColour)
		}
	} else {
		v.label(strings.Join(about, " · "), strip, bodyFont, softInk)
	}
	v.answer(v.model.Why(selected), r, font)
}

// answer shows the cause, and beneath it the details, on as many lines as are left.
func (v *View) answer(why string, r Rect, font Font) {
	cause, details, hasDetails := strings.Cut(why, "\n  ")
	if !hasDetails {
		v.paragraph(cause, r, font, ink)
		return
	}
	room := max(1, int(r.H/lineHeight))
	v.add(region{Rect: r, hint: strings.ReplaceAll(why, "\n  ", "; ")})
	causeLines := len(font.wrap(cause, r.W, room))
	v.paragraph(cause, r.cutTop(float64(causeLines)*lineHeight), font, ink)
	if causeLines < room {
		v.paragraph(strings.ReplaceAll(details, "\n  ", " · "), r, smallFont, softInk)
	}
}

// detail is the static description, without the name.
func detail(p *bt.Place) string {
	text := p.Description()
	if text == p.Name() {
		text = ""
	}
	text = strings.TrimPrefix(text, p.Name()+": ")
	if mode := p.AbortMode(); mode != bt.None && !strings.Contains(text, mode.String()) {
		text = strings.TrimPrefix(text+", aborts "+mode.String(), ", ")
	}
	return oneLine(text)
}

func summary(p *bt.Place) string {
	if text := detail(p); text != "" {
		return p.Name() + ": " + text
	}
	return p.Name()
}
