package view

import (
	"fmt"
	"image/color"

	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/pen"
	"github.com/kinome/kinome/demo/internal/scene"
	"github.com/kinome/kinome/demo/internal/stage"
	dmath "github.com/yohamta/donburi/features/math"
)

// drawBars draws the text above and below the level. Both wrap where they must.
func (v *View) drawBars(f Frame, frame pen.Camera, width, height float64) {
	top := v.drawWatch(width)
	v.drawScore(v.drawTabs(frame, width), width)
	v.drawKeys(f, width, height-v.bottomBarHeight(width))
	if oni := v.stage.First(art.Oni); oni != nil {
		v.drawBossBar(oni, width/2, top+8)
	}
	if v.stage.Scene.Crowd {
		v.drawMeter(f.Meter, top+margin)
	}
	bottom := height - v.bottomBarHeight(width) - margin
	if f.Problem != "" {
		bottom = v.drawMessage(f.Problem, art.Wine, width, bottom)
	}
	if f.Notice != "" {
		v.drawMessage(f.Notice, art.Indigo, width, bottom)
	}
}

func (v *View) watchLines(width float64) []string {
	return v.pen.Wrap(v.stage.Scene.Watch, width-2*margin, regular)
}

func (v *View) topBarHeight(width float64) float64 {
	return topBar + float64(len(v.watchLines(width))-1)*rowHeight
}

// drawWatch returns where the top bar ends, which is lower if the line has to wrap.
func (v *View) drawWatch(width float64) float64 {
	for i, line := range v.watchLines(width) {
		v.pen.Text(line, margin, 21+float64(i)*rowHeight, regular)
	}
	return v.topBarHeight(width)
}

func (v *View) drawScore(left, width float64) {
	const hearts = stage.HeroHealth * 9
	right := width - margin
	if v.stage.Scene.Tally == nil || right-hearts < left {
		return
	}
	for i := range stage.HeroHealth {
		v.drawHeart(dmath.NewVec2(right-hearts+4.5+float64(i)*9, 9), i < v.stage.Hero.Health, 1)
	}
	right -= hearts + 8
	right -= v.textIfRoom(v.stage.Scene.Tally(v.stage), left, right, 8.5, strong) + 12
	if !v.stage.Manual {
		v.textIfRoom("The fox plays itself until you move it", left, right, 8.5, small)
	}
}

// textIfRoom writes text that ends at right, unless it would cross left, and returns the width that it needs.
func (v *View) textIfRoom(words string, left, right, y float64, style pen.Style) float64 {
	width := v.pen.Width(words, style)
	if right-width >= left {
		v.pen.Text(words, right, y, style.Aligned(1))
	}
	return width
}

func (v *View) drawBossBar(oni *stage.Body, centre, y float64) {
	const notch = 7
	left := centre - scene.BossHealth*notch/2 + 24
	v.pen.Panel(left-52, y-7, scene.BossHealth*notch+56, 14, art.Ink)
	v.pen.Text("Oni: "+stage.Read(oni.Agent()).Branch(), left-48, y, strong)
	for i := range scene.BossHealth {
		ink := art.Slate
		if i < scene.Health.Get(oni.Agent()) {
			ink = []color.NRGBA{art.Vermilion, art.Amber, art.Gold}[3*i/scene.BossHealth]
		}
		v.pen.Rect(left+float64(i*notch), y-3, notch-1, 6, ink)
	}
}

func (v *View) drawMeter(m Meter, top float64) {
	stats := v.stage.Brains.Stats()
	lines := [][2]string{
		{"Agents", fmt.Sprint(stats.Agents)},
		{"Awake", fmt.Sprint(stats.Awake)},
		{"AI, per update", fmt.Sprintf("%.2f ms", m.AIMillis)},
		{"Drawing, per frame", fmt.Sprintf("%.2f ms", m.DrawMillis)},
		{"Sprite batches", fmt.Sprint(v.batches)},
	}
	const width = 108
	v.pen.Panel(margin, top, width, float64(len(lines))*10+6, art.Fade(art.Ink, 0.94))
	for i, line := range lines {
		y := top + 8 + float64(i)*10
		v.pen.Text(line[0], 2*margin, y, regular.In(art.Mist))
		v.pen.Text(line[1], width, y, strong.Aligned(1))
	}
}

// drawMessage draws a box that ends at bottom, and returns where the next one above it may end.
func (v *View) drawMessage(words string, paper color.NRGBA, width, bottom float64) float64 {
	const mostLines = 12
	lines := v.pen.Wrap(words, width-4*margin, regular)
	if len(lines) > mostLines {
		lines = append(lines[:mostLines], "… and more: see the terminal.")
	}
	widest := 0.0
	for _, line := range lines {
		widest = max(widest, v.pen.Width(line, regular))
	}
	left, top := (width-widest)/2, bottom-float64(len(lines))*rowHeight-8
	v.pen.Panel(left-margin, top, widest+2*margin, bottom-top, paper)
	for i, line := range lines {
		v.pen.Text(line, left, top+8.5+float64(i)*rowHeight, regular)
	}
	return top - 3
}
