package splice

import (
	"cmp"
	"strings"

	"github.com/kinome/kinome/internal/lang/document"
)

// printer joins the pieces. A base is the indentation of the entry being written.
type printer struct {
	habits
	out      strings.Builder
	anchored map[*Value]bool // those written already, which are aliases from then on
}

func (d *Document) print() string {
	p := printer{habits: d.habits, anchored: map[*Value]bool{}}
	p.out.Grow(len(d.text) + 1024)
	p.write(d.head)
	p.value(d.Top, 0, top)
	p.write(d.tail)
	return strings.TrimPrefix(p.out.String(), "\n")
}

func (p *printer) write(pieces ...string) {
	for _, piece := range pieces {
		p.out.WriteString(piece)
	}
}

// shift changes the indentation of all lines of a piece but its first. Empty lines stay empty.
func shift(piece string, by int, indent string) string {
	if by == 0 || !strings.Contains(piece, "\n") {
		return piece
	}
	lines := strings.Split(piece, "\n")
	for i, line := range lines[1:] {
		if by < 0 {
			lines[i+1] = line[min(-by, len(line)-len(strings.TrimLeft(line, indent))):]
		} else if line != "" {
			lines[i+1] = strings.Repeat(indent, by) + line
		}
	}
	return strings.Join(lines, "\n")
}

// shiftSpace is shift for a piece whose last line is the indentation of what follows.
func (p *printer) shiftSpace(piece string, by int) string {
	return strings.TrimSuffix(shift(piece+"x", by, p.indent), "x")
}

func (p *printer) newLine(base int) string { return "\n" + strings.Repeat(p.indent, base) }

// holder is what a value outside brackets comes after.
type holder uint8

const (
	top holder = iota
	dash
	name
)

func (p *printer) isBlock(v *Value) bool { return len(v.Entries) > 0 && !v.Flow && !p.anchored[v] }

func (p *printer) isUnwritten(v *Value) bool {
	return v.Kind == document.Null && v.raw == "" && v.props == "" && !p.json
}

// value writes what follows an entry's colon or dash, outside brackets.
func (p *printer) value(e *Entry, base int, after holder) {
	v := e.Value
	gap := p.shiftSpace(e.gap, base-e.base)
	if after != top {
		gap = cmp.Or(gap, " ")
	}
	if p.isBlock(v) {
		if v.props != "" {
			p.write(gap, v.props)
			p.anchored[v] = v.Anchor != ""
		}
		p.write(e.remark)
		p.block(e, base, after)
		return
	}
	wasBlock := v.written && !v.Flow && !p.anchored[v]
	if !p.isUnwritten(v) {
		p.write(gap)
	}
	p.inline(v, base, false)
	p.write(e.remark)
	if wasBlock {
		p.write(shift(v.tail, base+v.offset-v.base, " "))
	}
}

// startsOnDash reports whether the block in a list's item begins on the line of the dash.
func (p *printer) startsOnDash(item *Entry) bool {
	v := item.Value
	return p.isBlock(v) && v.props == "" && item.remark == "" && (v.compact || !v.underDash || v.offset == 0)
}

func (p *printer) offset(v *Value, after holder) int {
	switch {
	case after == top:
		return 0
	case v.written && v.underDash == (after == dash) && (v.offset > 0 || v.Kind == document.List && after == name):
		return v.offset
	case after == dash:
		return len("- ")
	case v.Kind == document.List:
		return p.listStep
	}
	return p.mapStep
}

func (p *printer) block(holder *Entry, holderBase int, after holder) {
	v := holder.Value
	base := holderBase + p.offset(v, after)
	if after == top && holder.Line == 0 && v.written && p.out.Len() > 0 {
		base = v.offset
	}
	for i, e := range v.Entries {
		if i == 0 && after == dash && p.startsOnDash(holder) {
			p.write(strings.Repeat(" ", max(1, base-holderBase-1)))
		} else {
			p.write(shift(e.spacing+e.note, base-e.base, " "))
			if e.Key == nil && p.startsOnDash(e) {
				first := e.Value.Entries[0]
				p.write(shift(first.spacing+first.note, base-first.base, " "))
			}
			p.write(p.newLine(base))
		}
		if e.Key == nil {
			p.write("-")
			p.value(e, base, dash)
		} else {
			p.key(e, base, false)
			p.value(e, base, name)
		}
	}
	p.write(shift(v.tail, base-v.base, " "))
}

func (p *printer) key(e *Entry, base int, inFlow bool) {
	p.write(e.question)
	p.inline(e.Key, base, inFlow)
	colon := p.shiftSpace(e.colon, base-e.base)
	if colon == "" && (e.Line == 0 || !p.isUnwritten(e.Value)) {
		colon = ":"
	}
	p.write(colon)
}

// inline writes an alias, a scalar, or a list or mapping in brackets.
func (p *printer) inline(v *Value, base int, inFlow bool) {
	if p.anchored[v] {
		p.write("*", v.Anchor)
		return
	}
	if v.props != "" {
		p.anchored[v] = v.Anchor != ""
		p.write(v.props)
		if v.Kind != document.Null || v.raw != "" {
			p.write(cmp.Or(p.shiftSpace(v.propsGap, base-v.base), " "))
		}
	}
	if v.Kind == document.List || v.Kind == document.Mapping {
		p.flow(v, base, inFlow)
	} else {
		p.write(p.spell(v, inFlow, base))
	}
}
