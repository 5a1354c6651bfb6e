package view

import (
	"math"
	"slices"
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
)

type timeline struct {
	scroll     scroll
	hideWrites bool
	cursor     int   // as last drawn, or -1 in the present
	rows       []int // indices of records, newest first
}

func (v *View) drawTimeline(r Rect) {
	m, t := v.model, &v.timeline
	records, first := m.Records()
	cursor, scrubbing := m.Cursor()
	if !scrubbing {
		cursor = -1
	}
	strip := v.heading("TIMELINE", &r)
	v.buttons(&strip,
		button{icon: "pencil", hint: "List writes to keys", on: !t.hideWrites, click: func() { t.hideWrites = !t.hideWrites }},
		button{icon: "left", hint: "One event earlier" + v.config.EarlierKey, click: func() { m.ScrubBy(-1) }},
		button{icon: "right", hint: "One event later" + v.config.LaterKey, click: func() { m.ScrubBy(1) }},
		button{caption: "Now", hint: "Show the present", on: !scrubbing, click: m.ShowPresent},
	)
	if len(records) == 0 {
		v.notice("Nothing has happened since this agent was picked.", r)
		return
	}
	strip.cutRight(4)
	v.drawScrubber(strip, records, first, cursor)

	t.rows = t.rows[:0]
	for i, record := range slices.Backward(records) {
		if !t.hideWrites || !record.Is(bt.EventWrite) || first+i == cursor {
			t.rows = append(t.rows, i)
		}
	}
	if cursor != t.cursor {
		t.cursor = cursor
		t.scroll.reveal(max(0, slices.Index(t.rows, cursor-first)), int(r.H/rowHeight))
	}
	numbers := 0.0
	for _, record := range []model.Record{records[0], records[len(records)-1]} {
		numbers = max(numbers, smallFont.Width(strconv.Itoa(record.Update)))
	}
	v.list(r, &t.scroll, len(t.rows), rowHeight, func(row int, r Rect) {
		number, record := first+t.rows[row], records[t.rows[row]]
		r = v.row(r, number == cursor, func() { v.scrubTo(number, record) })
		v.drawRecord(record, r, numbers)
	})
}

func (v *View) scrubTo(number int, record model.Record) {
	v.model.ScrubTo(number)
	if v.model.Frame().Has(record.Place) {
		v.model.Marks.Reveal(record.Place)
	}
}

func (v *View) drawRecord(record model.Record, r Rect, numberWidth float64) {
	v.rightText(strconv.Itoa(record.Update), new(r.cutLeft(numberWidth)), smallFont, faintInk)
	r.cutLeft(6)
	s, colour := recordSign(record), ink
	v.icon(s, &r)
	if record.Repeats > 0 {
		v.rightText(" ×"+strconv.Itoa(record.Repeats+1), &r, smallFont, faintInk)
	}
	switch {
	case record.Note != "" || record.Is(bt.EventAbort):
		colour = s.colour
	case record.Is(bt.EventService) || record.Is(bt.EventRefuse):
		colour = softInk
	}
	v.label(record.Text(), r, bodyFont, colour)
}

func recordSign(record model.Record) sign {
	switch {
	case record.Note != "":
		return sign{word: "flag", colour: successColour}
	case record.Is(bt.EventEnter):
		return activeSign
	case record.Is(bt.EventExit):
		return resultSigns[record.Result]
	case record.Is(bt.EventRefuse):
		return refusedSign
	case record.Is(bt.EventAbort), record.Is(bt.EventAborting):
		return resultSigns[bt.Aborted]
	case record.Is(bt.EventWrite):
		return sign{word: "pencil", colour: valueColour}
	}
	return sign{word: "gear", colour: faintInk}
}

// drawScrubber spreads the records evenly, so that each can be reached however close in time they are.
func (v *View) drawScrubber(r Rect, records []model.Record, first, cursor int) {
	track := r.inset(4, 0)
	step := track.W / float64(len(records))
	if step <= 0 {
		return
	}
	v.canvas.Fill(Rect{track.X, track.centre().Y - 1, track.W, 2}, 0, wire)
	lastTick := math.Inf(-1)
	for i, record := range records {
		x := track.X + (float64(i)+0.5)*step
		switch {
		case record.Is(bt.EventAbort):
			v.canvas.Fill(Rect{x - 1, track.Y + 2, 2, track.H - 4}, 0, abortColour)
			lastTick = x
		case record.Is(bt.EventEnter) && x-lastTick >= 3:
			v.canvas.Fill(Rect{x, track.Y + 6, 1, track.H - 12}, 0, softInk)
			lastTick = x
		}
	}
	knob := track.Right()
	if cursor >= 0 {
		knob = track.X + (float64(max(0, cursor-first))+0.5)*step
	}
	v.canvas.Fill(Rect{knob - 3, r.Y, 6, r.H}, 3, ink)
	scrub := func() { v.model.ScrubTo(first + int(math.Floor((v.pointer.X-track.X)/step))) }
	v.add(region{
		Rect: r, hint: "Drag to see the tree and blackboard as they were",
		click: scrub, drag: func(_, _ Point) { scrub() },
		wheel: func(notches float64) { v.model.ScrubBy(-int(math.Copysign(1, notches))) },
	})
}
