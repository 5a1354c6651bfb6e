package view

import (
	"fmt"
	"math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
)

const (
	// A screen below this size gets one pane at a time, and all of it.
	compactWidth, compactHeight = 640, 420
	leastPanelWidth             = 520
	toolbarHeight               = 36
)

// Config connects a view to the game.
type Config struct {
	// Pick gives the agent at a point of the screen. It may be nil.
	Pick func(Point) (bt.Agent, bool)
	// These end the tooltips of the commands that have keys.
	CloseKey, NextKey, PauseKey, StepKey, EarlierKey, LaterKey string
}

type tab uint8

const (
	treeTab tab = iota
	keysTab
	timelineTab
)

// View is the panel.
type View struct {
	model  *model.Model
	config Config

	canvas  Canvas
	clip    Rect
	panel   Rect
	compact bool
	regions []region

	pointer               Point
	stillFor              int
	gesture               gesture
	field                 *field
	hasMouse, hasKeyboard bool

	share     float64 // of the screen's width
	lowShare  float64 // of the panel's height, for the blackboard and the timeline
	maximised bool
	listing   bool
	picking   bool // the panel has stepped aside for a click in the world
	tab       tab
	agent     bt.Agent

	roster   roster
	graph    graph
	keys     scroll
	timeline timeline
}

// New makes a view of a model.
func New(m *model.Model, config Config) *View {
	return &View{model: m, config: config, share: 0.62, lowShare: 0.24, graph: graph{verbosity: bt.Basic}}
}

// Panel is the area covered by the last Draw.
func (v *View) Panel() Rect { return v.panel }

// Draw draws the panel on a screen of a size.
func (v *View) Draw(c Canvas, width, height float64) {
	screen := Rect{W: width, H: height}
	v.canvas, v.regions = c, v.regions[:0]
	v.compact = width < compactWidth || height < compactHeight
	v.setClip(screen)
	if v.agent != v.model.Agent() {
		v.agent, v.listing, v.field = v.model.Agent(), false, nil
		v.graph.following = true
	}
	if v.field != nil {
		v.field.drawn = false
	}
	if v.picking {
		v.drawPickingBar(screen)
	} else {
		v.drawPanel(screen)
	}
	if v.field != nil && !v.field.drawn {
		v.field = nil
	}
	v.drawTooltip(screen)
}

func (v *View) setClip(r Rect) {
	v.clip = r
	v.canvas.Clip(r)
}

func (v *View) show(a bt.Agent) {
	v.model.Select(a)
	v.listing = false
}

func (v *View) fillsScreen() bool { return v.compact || v.maximised }

func (v *View) drawPanel(screen Rect) {
	v.panel = screen
	if !v.fillsScreen() {
		v.panel = new(screen).cutRight(math.Round(max(leastPanelWidth, screen.W*v.share)))
	}
	body := v.panel
	v.canvas.Fill(body, 0, backdrop)
	frame := v.model.Frame()
	listing := v.listing || frame == nil
	v.drawToolbar(&body, listing)
	switch {
	case listing:
		v.drawRoster(body)
	case v.compact:
		v.drawTab(body, frame)
	default:
		v.drawPanes(body, frame)
	}
	if !v.fillsScreen() {
		v.divider(Rect{v.panel.X, 0, 5, screen.H}, Rect{v.panel.X, 0, 1, screen.H}, func(to Point) {
			v.share = clamp(1-to.X/screen.W, 0, 0.95)
		})
	}
}

func (v *View) drawPanes(body Rect, f *model.Frame) {
	low := body.cutBottom(math.Round(clamp(v.panel.H*v.lowShare, 110, body.H-180)))
	edge := Rect{low.X, low.Y, low.W, 1}
	v.drawTree(body, f)
	v.drawBlackboard(low.cutLeft(math.Round(low.W*0.46)), f)
	v.drawTimeline(low)
	v.canvas.Fill(Rect{low.X, low.Y, 1, low.H}, 0, rule)
	v.divider(edge.inset(0, -2), edge, func(to Point) { v.lowShare = 1 - to.Y/v.panel.H })
}

func (v *View) drawTab(body Rect, f *model.Frame) {
	switch v.tab {
	case treeTab:
		v.drawTree(body, f)
	case keysTab:
		v.drawBlackboard(body, f)
	case timelineTab:
		v.drawTimeline(body)
	}
}

func (v *View) divider(handle, line Rect, moveTo func(Point)) {
	if v.hovers(handle) {
		line = handle
	}
	v.canvas.Fill(line, 0, wire)
	v.add(region{Rect: handle, hint: "Drag to resize", drag: func(_, to Point) { moveTo(to) }})
}

func (v *View) drawToolbar(body *Rect, listing bool) {
	m, height, font := v.model, float64(toolbarHeight), titleFont
	if v.compact {
		height, font = stripHeight+2, strongFont
	}
	bar := body.cutTop(height)
	v.canvas.Fill(bar, 0, surface)
	v.canvas.Fill(Rect{bar.X, bar.Bottom() - 1, bar.W, 1}, 0, rule)
	bar = bar.inset(6, 4)

	v.buttons(&bar, button{icon: "close", hint: "Close" + v.config.CloseKey, click: func() { m.SetOpen(false) }})
	if !v.compact {
		v.buttons(&bar, button{icon: "wide", hint: "Fill the screen", on: v.maximised, click: func() { v.maximised = !v.maximised }})
	}
	bar.cutRight(margin)
	pause := button{icon: "pause", hint: "Pause" + v.config.PauseKey, click: m.TogglePause}
	if m.Paused() {
		pause.icon, pause.hint, pause.on = "play", "Resume"+v.config.PauseKey, true
	}
	v.buttons(&bar, pause, button{icon: "step", hint: "Step one update" + v.config.StepKey, click: m.Step})
	bar.cutRight(margin)
	if v.compact && m.HasAgent() {
		v.buttons(&bar, v.tabButton(treeTab, "Tree", listing), v.tabButton(keysTab, "Keys", listing), v.tabButton(timelineTab, "Events", listing))
	}
	v.buttons(&bar, button{icon: "people", hint: "List the agents, or go to the next" + v.config.NextKey, on: listing, click: func() { v.listing = !listing }})
	if !v.compact && m.Paused() {
		bar.cutRight(margin)
		v.rightText(fmt.Sprintf("Paused at update %d", m.Updates()), &bar, bodyFont, activeColour)
	}
	bar = bar.inset(2, 0)
	if f := m.Frame(); f == nil {
		v.text("Pick an agent", &bar, font, ink)
	} else if v.text(m.Label(), &bar, font, ink); !v.compact {
		v.label("tree "+f.Tree.Name(), bar.inset(margin, 0), bodyFont, faintInk)
	}
}

func (v *View) tabButton(t tab, caption string, listing bool) button {
	return button{caption: caption, on: v.tab == t && !listing, click: func() { v.tab, v.listing = t, false }}
}

func (v *View) drawPickingBar(screen Rect) {
	v.panel = screen.cutTop(stripHeight)
	v.canvas.Fill(v.panel, 0, surface)
	bar := v.panel.inset(margin, 4)
	v.buttons(&bar, button{caption: "Cancel", click: func() { v.picking = false }})
	v.label("Click an agent", bar, bodyFont, ink)
}

// banner says what is unusual about the shown frame, if anything is.
func (v *View) banner(f *model.Frame) (sign, bool) {
	_, scrubbing := v.model.Cursor()
	switch hit := v.model.Hit(); {
	case scrubbing && f.Partial:
		return sign{"clock", successColour, fmt.Sprintf("The past: during update %d", f.Update)}, true
	case scrubbing:
		return sign{"clock", successColour, fmt.Sprintf("The past: after update %d", f.Update)}, true
	case v.model.Gone():
		return sign{"not", failureColour, "Gone: this is how it ended"}, true
	case hit != nil:
		return sign{"dot", abortColour, "Break: " + hit.Text()}, true
	case f.Standstill != "":
		return sign{"pause", failureColour, "This agent is " + f.Standstill}, true
	}
	return sign{}, false
}

func (v *View) drawBanner(s sign, r Rect) {
	r.W = min(r.W, strongFont.Width(s.meaning)+iconSize+16)
	v.canvas.Fill(r, 4, faded(s.colour, 0.18))
	r = r.inset(5, 0)
	v.icon(s, &r)
	v.label(s.meaning, r, strongFont, s.colour)
}
