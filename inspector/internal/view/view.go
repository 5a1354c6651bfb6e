package view

import (
	"math"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
)

const (
	// A panel below this size shows one pane at a time, and lets the game shine through.
	compactWidth, compactHeight = 520, 420
	compactOpacity              = 0.8 // any less, and faint text is lost over a white game
	// A compact panel below this height has its scrubber only with the events.
	shortHeight = 300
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

// desk is what all panes share.
type desk struct {
	ui
	model  *model.Model
	config Config

	compact bool
	tab     tab  // the pane that a compact panel shows
	listing bool // the roster is shown in place of the agent
}

// View is the panel.
type View struct {
	desk
	agent    bt.Agent // as last drawn
	lowShare float64  // of the panel's height, for the blackboard and the timeline

	dock       dock
	toolbar    toolbar
	roster     roster
	graph      graph
	answer     answer
	blackboard blackboard
	timeline   timeline
	scrubber   scrubber
}

// New makes a view of a model.
func New(m *model.Model, config Config) *View {
	v := &View{desk: desk{model: m, config: config}, lowShare: 0.27}
	d := &v.desk
	v.toolbar, v.roster, v.graph = toolbar{desk: d, dock: &v.dock}, roster{desk: d}, newGraph(d)
	v.answer, v.blackboard, v.timeline, v.scrubber = answer{d}, blackboard{desk: d}, timeline{desk: d}, scrubber{desk: d}
	return v
}

// Panel is the area covered by the last Draw.
func (v *View) Panel() Rect { return v.panel }

// Handle acts on a tick's input.
func (v *View) Handle(in Input) {
	v.graph.ticks++
	v.handle(in, v.pick)
}

func (v *View) pick(at Point) bool {
	if v.config.Pick == nil {
		return false
	}
	agent, found := v.config.Pick(at)
	if found {
		v.show(agent)
	}
	return found
}

func (d *desk) show(a bt.Agent) {
	d.model.Select(a)
	d.listing = false
}

// Draw draws the panel on a screen of a size.
func (v *View) Draw(c Canvas, width, height float64) {
	screen := Rect{W: width, H: height}
	v.begin(c, screen, v.dock.place(screen))
	v.compact = v.panel.W < compactWidth || v.panel.H < compactHeight
	if v.agent != v.model.Agent() {
		v.agent, v.listing, v.field = v.model.Agent(), false, nil
		v.graph.following = true
	}
	body := v.panel
	ground := backdrop
	if v.compact {
		ground = faded(backdrop, compactOpacity)
	}
	v.canvas.Fill(body, 0, ground)
	frame := v.model.Frame()
	listing := v.listing || frame == nil
	v.toolbar.draw(&body, listing)
	switch {
	case listing:
		v.roster.draw(body)
	case v.compact:
		v.drawTab(body, frame)
	default:
		v.drawPanes(body, frame)
	}
	v.dock.drawEdge(&v.ui, screen)
	v.end(screen)
}

func (v *View) drawPanes(body Rect, f *model.Frame) {
	low := body.cutBottom(math.Round(clamp(v.panel.H*v.lowShare, 130, body.H-180)))
	edge := Rect{low.X, low.Y, low.W, 1}
	strip := body.cutTop(stripHeight).inset(margin, 4)
	v.answer.draw(body.cutBottom(answerHeight), f, v.graph.verbosity)
	v.graph.draw(body, f)
	v.graph.drawControls(&strip, f)
	if !v.drawBanner(strip) {
		v.graph.drawLegend(strip)
	}
	v.scrubber.draw(low.cutBottom(stripHeight))
	keys := low.cutLeft(math.Round(low.W * 0.5))
	v.blackboard.drawHint(v.heading("BLACKBOARD", &keys))
	v.blackboard.draw(keys, f)
	v.timeline.drawControls(v.heading("TIMELINE", &low))
	v.timeline.draw(low)
	v.canvas.Fill(Rect{low.X, edge.Y, 1, low.Bottom() - edge.Y}, 0, rule)
	v.divider(edge.inset(0, -2), edge, func(to Point) { v.lowShare = (v.panel.Bottom() - to.Y) / v.panel.H })
}

func (v *View) drawTab(body Rect, f *model.Frame) {
	strip := body.cutTop(stripHeight).inset(margin, 4)
	v.drawTabs(&strip)
	if v.panel.H >= shortHeight || v.tab == timelineTab {
		v.scrubber.draw(body.cutBottom(stripHeight))
	}
	if _, isUnusual := v.banner(); isUnusual && v.panel.H >= shortHeight {
		v.drawBanner(body.cutTop(rowHeight+2).inset(margin, 1))
	}
	switch v.tab {
	case treeTab:
		if v.model.Marks.Selected(f) != nil {
			v.answer.draw(body.cutBottom(min(answerHeight, body.H*0.6)), f, v.graph.verbosity)
		}
		v.graph.draw(body, f)
		v.graph.drawControls(&strip, f)
	case keysTab:
		if v.field != nil {
			v.blackboard.drawHint(body.cutBottom(rowHeight).inset(margin, 0))
		}
		v.blackboard.draw(body, f)
	case timelineTab:
		v.timeline.drawControls(strip)
		v.timeline.draw(body)
	}
}

func (v *View) drawTabs(strip *Rect) {
	for t, caption := range []string{treeTab: "Tree", keysTab: "Keys", timelineTab: "Events"} {
		b := button{caption: caption, on: v.tab == tab(t), click: func() { v.tab = tab(t) }}
		v.button(b, strip.cutLeft(b.width(strip.H)))
		strip.cutLeft(buttonGap)
	}
}
