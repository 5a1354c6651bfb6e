package view

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit"
)

// Part is a node, decorator or service, as a card shows it.
type Part struct {
	ID       string   `json:"id"`
	Path     string   `json:"path"`
	Kind     string   `json:"kind"`
	Type     string   `json:"type"`
	Title    string   `json:"title"`
	Icon     string   `json:"icon,omitempty"`
	Lines    []string `json:"lines,omitempty"`
	Aborts   string   `json:"aborts,omitempty"`
	Polled   bool     `json:"polled,omitempty"`
	Disabled bool     `json:"disabled,omitempty"`
	Note     string   `json:"note,omitempty"`
}

// Describer words parts. The engine words those of a tree that compiles. A Describer remembers what it said,
// so that one mistake does not change the wording, and the size, of every card.
type Describer struct{ known map[string]wording }

type wording struct {
	text, icon string
	polled     bool
}

// maxWordings bounds what a Describer remembers.
const maxWordings = 100_000

func (d *Describer) word(p *edit.Part) wording {
	given := p.Summary()
	place := p.Place()
	if place == nil || p.IsCall() {
		return cmp.Or(d.known[p.TypeName()+" "+given], wording{text: given})
	}
	w := wording{icon: place.Icon(), polled: place.AbortMode() != bt.None && place.Traits().Polled}
	if _, detail, found := strings.Cut(place.Description(), place.Type()+": "); found {
		w.text = detail
	} else if place.Description() != place.Type() {
		w.text = place.Description()
	}
	if p.IsBuiltin("IsSet") { // under a name of its own, the key alone says too little
		w.text = fmt.Sprint(place.Property("key")) + map[bool]string{false: " is set", true: " is not set"}[place.Negated()]
	}
	if d.known == nil || len(d.known) > maxWordings {
		d.known = map[string]wording{}
	}
	d.known[p.TypeName()+" "+given] = w
	return w
}

// Part describes a part.
func (d *Describer) Part(p *edit.Part) Part {
	w := d.word(p)
	part := Part{
		ID: p.ID, Path: p.Path, Kind: catalogue.KindName(p.Kind), Type: p.TypeName(), Title: p.Title(),
		Icon: w.icon, Lines: wrap(w.text), Polled: w.polled, Disabled: p.Disabled(), Note: p.Note(),
	}
	if p.Type != nil {
		part.Icon = cmp.Or(p.Type.Icon, part.Icon)
	}
	if mode := p.AbortMode(); mode != bt.None {
		part.Aborts = mode.String()
	}
	return part
}

// wrap breaks a description into lines that fit a card, after commas where it can, and ends the last with … if there is more.
func wrap(text string) (lines []string) {
	const mostLines, width = 3, 28
	fits := func(text string) bool { return utf8.RuneCountInString(text) <= width }
	var pieces []string
	for phrase := range strings.SplitAfterSeq(text, ", ") {
		words := strings.Fields(phrase)
		if whole := strings.Join(words, " "); len(words) > 1 && fits(whole) {
			words = []string{whole}
		}
		pieces = append(pieces, words...)
	}
	for _, piece := range pieces {
		last := len(lines) - 1
		switch {
		case last >= 0 && fits(lines[last]+" "+piece):
			lines[last] += " " + piece
		case len(lines) == mostLines:
			lines[last] += "…"
			return lines
		default:
			lines = append(lines, piece)
		}
	}
	return lines
}
