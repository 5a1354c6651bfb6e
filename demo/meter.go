package main

import (
	"fmt"
	"time"

	"github.com/kinome/kinome/demo/internal/view"
)

// A meter averages the time that things take: over the last half second, and over the whole run.
type meter struct {
	totals
	start  totals // at the first frame
	mark   totals // when recent was last worked out
	recent view.Meter
}

type totals struct {
	at                time.Time
	updates, frames   int
	thinking, drawing time.Duration
}

func (m *meter) update(thinking time.Duration) {
	m.updates++
	m.thinking += thinking
}

func (m *meter) frame(drawing time.Duration) {
	m.at = time.Now()
	m.frames++
	m.drawing += drawing
	if m.frames == 1 {
		m.start, m.mark = m.totals, m.totals
	} else if m.at.Sub(m.mark.at) >= time.Second/2 {
		m.recent, m.mark = m.since(m.mark), m.totals
	}
}

func (t totals) since(then totals) view.Meter {
	frames := float64(t.frames - then.frames)
	return view.Meter{
		AIMillis:        (t.thinking - then.thinking).Seconds() * 1000 / float64(max(t.updates-then.updates, 1)),
		DrawMillis:      (t.drawing - then.drawing).Seconds() * 1000 / max(frames, 1),
		FramesPerSecond: frames / max(t.at.Sub(then.at), time.Millisecond).Seconds(),
	}
}

func (m *meter) summary(graphics string) string {
	all := m.since(m.start)
	return fmt.Sprintf("%d updates with %s: %.1f frames a second, AI %.2f ms an update, drawing %.2f ms a frame",
		m.updates, graphics, all.FramesPerSecond, all.AIMillis, all.DrawMillis)
}
