package view

import (
	"slices"
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
	"github.com/kinome/kinome/internal/debugger/record"
)

// timeline lists the agent's events, newest first.
type timeline struct {
	*desk
	scroll     scroll
	hideWrites bool
	current    int   // the row scrubbed to as last drawn, or -1
	listed     []int // rows
}

func (t *timeline) drawControls(strip Rect) {
	t.buttons(&strip, button{caption: "Writes", hint: "List writes to keys", on: !t.hideWrites, click: func() { t.hideWrites = !t.hideWrites }})
}

func (t *timeline) draw(r Rect) {
	rows, current := t.model.Rows(), -1
	if len(rows) == 0 {
		t.notice("Nothing has happened to this agent since recording began.", r)
		return
	}
	if t.model.Scrubbing() {
		current = t.model.Row()
	}
	t.listed = t.listed[:0]
	for i, row := range slices.Backward(rows) {
		if !t.hideWrites || row.Kind != bt.EventWrite || i == current {
			t.listed = append(t.listed, i)
		}
	}
	if current != t.current {
		t.current = current
		t.scroll.reveal(max(0, slices.Index(t.listed, current)), int(r.H/rowHeight))
	}
	numberWidth := smallFont.Width(strconv.Itoa(rows[len(rows)-1].At.Update))
	t.list(r, &t.scroll, len(t.listed), rowHeight, func(i int, r Rect) {
		row := rows[t.listed[i]]
		t.drawRow(row, t.row(r, t.listed[i] == current, func() { t.scrubTo(row) }), numberWidth)
		if t.model.Rewound() && row.At.Update > t.model.Updates() { // resuming will drop it
			t.canvas.Fill(r, 0, faded(surface, 0.6))
		}
	})
}

func (t *timeline) scrubTo(row model.Row) {
	t.model.ScrubTo(row.At)
	if row.Place != nil {
		t.model.Marks.Reveal(row.Place)
	}
}

func (t *timeline) drawRow(row model.Row, r Rect, numberWidth float64) {
	t.rightText(strconv.Itoa(row.At.Update), new(r.cutLeft(numberWidth)), smallFont, faintInk)
	r.cutLeft(6)
	s, colour := eventSign(row.Event), ink
	t.icon(s, &r)
	if row.Repeats > 0 {
		t.rightText(" ×"+strconv.Itoa(row.Repeats+1), &r, smallFont, faintInk)
	}
	switch row.Kind {
	case record.EventNote, bt.EventAbort:
		colour = s.colour
	case bt.EventService, bt.EventRefuse:
		colour = softInk
	}
	t.label(t.model.Text(row.Event), r, bodyFont, colour)
}

func eventSign(e *record.Event) sign {
	switch e.Kind {
	case record.EventNote:
		return sign{word: "flag", colour: successColour}
	case bt.EventEnter:
		return activeSign
	case bt.EventExit:
		return resultSigns[e.Result]
	case bt.EventRefuse:
		return refusedSign
	case bt.EventAbort, bt.EventAborting:
		return resultSigns[bt.Aborted]
	case bt.EventWrite:
		return sign{word: "pencil", colour: valueColour}
	}
	return sign{word: "gear", colour: faintInk}
}
