package view

import (
	"math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
	"github.com/kinome/kinome/internal/debugger/record"
)

// scrubber is the bar that goes back in time.
type scrubber struct {
	*desk
	wheel ratchet
}

func (s *scrubber) draw(r Rect) {
	m := s.model
	s.canvas.Fill(r, 0, surface)
	s.canvas.Fill(Rect{r.X, r.Y, r.W, 1}, 0, rule)
	r = r.inset(margin, 4)
	s.buttons(&r,
		button{icon: "left", hint: "One event earlier" + s.config.EarlierKey, click: func() { m.ScrubBy(-1) }},
		button{icon: "right", hint: "One event later" + s.config.LaterKey, click: func() { m.ScrubBy(1) }},
		button{caption: "Now", hint: "Return to the latest moment", on: !m.Scrubbing(), click: m.ShowPresent},
	)
	r.cutRight(4)
	track, axis := r.inset(4, 0), axisOf(m)
	if track.empty() {
		return
	}
	s.canvas.Fill(Rect{track.X, track.centre().Y - 1, track.W, 2}, 0, wire)
	s.drawTicks(track, axis)
	knob := track.Right()
	if m.Scrubbing() {
		knob = track.X + track.W*axis.share(m.Frame().At, m.Row())
	}
	s.canvas.Fill(Rect{knob - 3, r.Y, 6, r.H}, 3, ink)
	scrub := func() { m.ScrubTo(axisOf(m).moment((s.pointer.X - track.X) / track.W)) }
	s.add(region{
		Rect: r, hint: "Drag to go back in time",
		click: scrub, drag: func(_, _ Point) { scrub() },
		wheel: func(notches float64) {
			if rows := s.wheel.turn(notches); rows != 0 {
				m.ScrubBy(-rows)
			}
		},
	})
}

func (s *scrubber) drawTicks(track Rect, axis axis) {
	lastTick := math.Inf(-1)
	for i, row := range axis.rows {
		x := track.X + track.W*axis.share(row.At, i)
		switch {
		case row.At.Update < axis.first:
		case row.Kind == bt.EventAbort:
			s.canvas.Fill(Rect{x - 1, track.Y + 2, 2, track.H - 4}, 0, abortColour)
			lastTick = x
		case row.Kind == bt.EventEnter && x-lastTick >= 3:
			s.canvas.Fill(Rect{x, track.Y + 6, 1, track.H - 12}, 0, softInk)
			lastTick = x
		}
	}
}

// An axis spreads the past from 0 to 1: by updates, or by rows in a game of turns, which makes no updates.
type axis struct {
	first, last int
	rows        []model.Row
}

func axisOf(m *model.Model) axis {
	a := axis{rows: m.Rows()}
	if m.Frame() != nil {
		a.first, a.last = m.Span()
	}
	return a
}

func (a axis) isByRows() bool { return a.last-a.first <= 1 && len(a.rows) > 0 }

func (a axis) share(at record.Cursor, row int) float64 {
	if a.isByRows() {
		return (float64(max(0, row)) + 0.5) / float64(len(a.rows))
	}
	return clamp(float64(at.Update-a.first)/float64(max(1, a.last-a.first)), 0, 1)
}

func (a axis) moment(share float64) record.Cursor {
	if a.isByRows() {
		return a.rows[clamp(int(share*float64(len(a.rows))), 0, len(a.rows)-1)].At
	}
	return record.Cursor{Update: a.first + int(math.Round(clamp(share, 0, 1)*float64(a.last-a.first)))}
}
