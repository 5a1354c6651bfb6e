package splice

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/lang/document"
)

// spacing is the space inside one pair of brackets.
type spacing struct{ first, next, tail string }

// spacingOf gives the space that a value had, or else what the file's habits call for.
func (p *printer) spacingOf(v *Value, base int) spacing {
	s := spacing{next: " "}
	if p.minified {
		s.next = ""
	}
	hadEntries := v.written && v.Flow && (v.firstLead != "" || v.nextLead != "" || slices.ContainsFunc(v.Entries, func(e *Entry) bool { return e.home == v }))
	isVector := v.Kind == document.List && len(v.Entries) > 0 && v.Entries[0].Value.Kind == document.Scalar
	switch {
	case hadEntries || len(v.Entries) == 0:
		s.first = p.shiftSpace(v.firstLead, base-v.base)
		if v.nextLead != "" || strings.HasPrefix(s.first, "\n") {
			s.next = cmp.Or(p.shiftSpace(v.nextLead, base-v.base), s.first)
		}
		if v.Flow {
			s.tail = p.shiftSpace(v.tail, base-v.base)
		}
		return s
	case p.spreadStep > 0 && !isVector:
		s.first, s.next, s.tail = p.newLine(base+p.spreadStep), p.newLine(base+p.spreadStep), p.newLine(base)
	case v.Kind == document.Mapping:
		s.first, s.tail = p.padding, p.padding
	}
	if hasComment(v.tail) {
		s.tail = strings.TrimRight(shift(v.tail, base+p.mapStep-v.base, " "), " \n") + p.newLine(base+p.mapStep)
	}
	return s
}

// comments returns comment lines, unless the file can have none.
func (p *printer) comments(piece string) string {
	if p.json && hasComment(piece) {
		return ""
	}
	return piece
}

func (p *printer) flow(v *Value, base int, inFlow bool) {
	opening, closing := brackets(v.Kind)
	if v.bare && inFlow && len(v.Entries) == 1 {
		opening, closing = "", ""
	}
	space := p.spacingOf(v, base)
	// A comment ends its line, so what follows one needs a line of its own.
	broken := p.newLine(base + 2*p.mapStep)
	remark := p.comments(v.opening)
	p.write(opening, remark)
	for i, e := range v.Entries {
		lead := space.next
		if e.home == v && e.wasFirst == (i == 0) {
			lead = p.shiftSpace(e.lead, base-v.base)
		} else if i == 0 {
			lead = space.first
		}
		above := p.comments(e.spacing + e.note)
		if !strings.HasPrefix(lead, "\n") && hasComment(remark+above) {
			lead = broken
		}
		entryBase := base
		if strings.HasPrefix(lead, "\n") {
			entryBase = len(lead) - 1
			p.write(shift(above, entryBase-e.base, p.indent))
		}
		p.write(lead)
		p.flowEntry(e, entryBase)
		p.write(p.shiftSpace(e.beforeComma, entryBase-e.base))
		if i < len(v.Entries)-1 || v.trailingComma {
			p.write(",")
		}
		remark = p.comments(e.remark)
		p.write(remark)
	}
	tail := p.comments(space.tail)
	if hasComment(remark) && !strings.HasPrefix(tail, "\n") {
		tail = p.newLine(base + p.mapStep)
	}
	p.write(tail, closing)
}

func (p *printer) flowEntry(e *Entry, base int) {
	v := e.Value
	if e.Key == nil && p.isUnwritten(v) {
		p.write("null")
		return
	}
	if e.Key != nil {
		p.key(e, base, true)
		gap := p.comments(p.shiftSpace(e.gap, base-e.base))
		mayTouch := p.minified || e.home != nil && e.Key.quote() != 0 && p.json == e.Key.wasJSON
		if gap == "" && !mayTouch {
			gap = " "
		}
		if !p.isUnwritten(v) {
			p.write(gap)
		} else if e.home == nil {
			p.write(" null")
		}
	}
	p.inline(v, base, true)
}
