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

// roster lists the agents to pick from.
type roster struct {
	*desk
	filter   string
	agents   []bt.Agent
	freshFor int
	scroll   scroll
}

func (s *roster) draw(r Rect) {
	s.freshFor--
	if s.freshFor < 0 {
		s.agents = s.model.Agents(s.filter)
		s.freshFor = len(s.agents) / agentsPerFrame
		if s.filter != "" {
			s.freshFor += 10
		}
	}
	strip := r.cutTop(38).inset(margin, 7)
	if s.config.Pick != nil {
		s.notice("You can also click an agent in the world.", r.cutBottom(stripHeight))
	}
	s.rightText(strconv.Itoa(len(s.agents))+" listed ", &strip, bodyFont, faintInk)
	strip.cutRight(margin)
	s.drawFilter(strip)
	if len(s.agents) == 0 && s.filter == "" {
		s.notice("No agent has a tree yet.", r)
	}
	s.list(r, &s.scroll, len(s.agents), agentRowHeight, func(i int, r Rect) {
		a := s.agents[i]
		r = s.row(r, a == s.model.Agent(), func() { s.show(a) })
		s.label(s.model.Name(a), r.cutLeft(min(220, r.W*0.4)), strongFont, ink)
		r.cutLeft(margin)
		s.label(model.Doing(a), r, bodyFont, softInk)
	})
}

func (s *roster) drawFilter(r Rect) {
	if s.typingIn(filterField) {
		s.drawField(r)
		return
	}
	s.canvas.Fill(r, 4, raised)
	s.add(region{Rect: r, click: func() {
		s.field = &field{
			id: filterField, text: s.filter, selected: true,
			changed: func(text string) { s.filter, s.freshFor, s.scroll = text, 0, 0 },
			submit:  func(string) error { return nil },
		}
	}})
	r = r.inset(5, 0)
	s.icon(sign{word: "search", colour: faintInk}, &r)
	if s.filter == "" {
		s.text("Filter by name or tree", &r, bodyFont, faintInk)
	}
	s.text(s.filter, &r, bodyFont, ink)
}
