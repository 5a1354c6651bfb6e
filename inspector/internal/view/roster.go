package view

import (
	"strconv"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/inspector/internal/model"
)

const (
	agentRowHeight = 24
	// A long list is gathered again only every few frames: one more for this many agents.
	agentsPerFrame = 500
	filterField    = "filter"
)

type roster struct {
	filter   string
	agents   []bt.Agent
	freshFor int
	scroll   scroll
}

func (v *View) drawRoster(r Rect) {
	s := &v.roster
	if s.freshFor--; s.freshFor < 0 {
		s.agents = v.model.Agents(s.filter)
		s.freshFor = len(s.agents) / agentsPerFrame
		if s.filter != "" {
			s.freshFor += 10
		}
	}
	strip := r.cutTop(38).inset(margin, 7)
	if v.config.Pick != nil && v.fillsScreen() {
		v.buttons(&strip, button{caption: "Pick in the world", click: func() { v.picking = true }})
	} else if v.config.Pick != nil {
		v.notice("You can also click an agent in the world.", r.cutBottom(stripHeight))
	}
	v.rightText(strconv.Itoa(len(s.agents))+" listed ", &strip, bodyFont, faintInk)
	strip.cutRight(margin)
	v.drawFilter(strip)
	if len(s.agents) == 0 && s.filter == "" {
		v.notice("No agent has a tree yet.", r)
	}
	v.list(r, &s.scroll, len(s.agents), agentRowHeight, func(i int, r Rect) {
		a := s.agents[i]
		r = v.row(r, a == v.model.Agent(), func() { v.show(a) })
		v.label(v.model.Name(a), r.cutLeft(min(220, r.W*0.4)), strongFont, ink)
		r.cutLeft(margin)
		v.label(model.Doing(a), r, bodyFont, softInk)
	})
}

func (v *View) drawFilter(r Rect) {
	s := &v.roster
	if v.typingIn(filterField) {
		v.drawField(r)
		return
	}
	v.canvas.Fill(r, 4, raised)
	v.add(region{Rect: r, click: func() {
		v.field = &field{
			id: filterField, text: s.filter, selected: true,
			changed: func(text string) { s.filter, s.freshFor, s.scroll = text, 0, 0 },
			submit:  func(string) error { return nil },
		}
	}})
	r = r.inset(5, 0)
	v.icon(sign{word: "search", colour: faintInk}, &r)
	if s.filter == "" {
		v.text("Filter by name or tree", &r, bodyFont, faintInk)
	}
	v.text(s.filter, &r, bodyFont, ink)
}
