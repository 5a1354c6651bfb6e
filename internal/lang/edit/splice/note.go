package splice

import (
	"strings"

	"github.com/kinome/kinome/internal/lang/document"
)

func hasComment(space string) bool { return strings.Contains(space, "#") }

// splitAbove parts the lines above an entry after the last one that is not a comment.
func splitAbove(above string) (spacing, note string) {
	cut := len(above)
	for cut > 0 {
		start := strings.LastIndexByte(above[:cut], '\n')
		if start < 0 || !strings.HasPrefix(strings.TrimSpace(above[start:cut]), "#") {
			break
		}
		cut = start
	}
	return above[:cut], above[cut:]
}

// notePlaces lists where people write about an entry: above it, and at the end of its first line.
func (e *Entry) notePlaces() (above, beside []*string) {
	above, beside = []*string{&e.note}, []*string{&e.remark}
	v := e.Value
	if e.Alias || v.Kind != document.Mapping || len(v.Entries) == 0 {
		return above, beside
	}
	if first := v.Entries[0]; first.Value.Kind == document.Scalar {
		above, beside = append(above, &first.note), append(beside, &v.opening, &first.remark)
	}
	return above, beside
}

// Note returns the text of the comments directly above the entry, and on its first line.
func (e *Entry) Note() string {
	var lines []string
	above, beside := e.notePlaces()
	for _, place := range append(above, beside...) {
		for line := range strings.Lines(*place) {
			if text, ok := strings.CutPrefix(strings.TrimSpace(line), "#"); ok {
				lines = append(lines, strings.TrimPrefix(text, " "))
			}
		}
	}
	return strings.Join(lines, "\n")
}

// SetNote replaces the comments that Note reads. The new one stands where the old one did.
func (e *Entry) SetNote(text string) {
	text = strings.Trim(printable(Decode([]byte(" "+text+" "))), " \n")
	if text == e.Note() {
		return
	}
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight("# "+line, " \t\n"))
	}
	above, beside := e.notePlaces()
	target := &e.note
	if !hasComment(e.note) && hasComment(*above[len(above)-1]) {
		target = above[len(above)-1]
	}
	for _, place := range beside {
		space, _, found := strings.Cut(*place, "#")
		takesLastLine := len(lines) == 1 && *target == "" || len(lines) > 1 && *target != ""
		if found && takesLastLine {
			*place, lines = space+lines[len(lines)-1], lines[:len(lines)-1]
		} else if found {
			*place = ""
		}
	}
	indent := strings.Repeat(" ", e.base)
	if old, _, found := strings.Cut(*target, "#"); found {
		indent = old[1:]
	}
	for _, place := range above {
		*place = ""
	}
	for _, line := range lines {
		*target += "\n" + indent + line
	}
}

// TakeNote moves the comments above and beside another entry to this one, as when its value moves here.
func (e *Entry) TakeNote(from *Entry) {
	e.note += shift(from.note, e.base-from.base, " ")
	from.note = ""
	switch {
	case !hasComment(from.remark):
		return
	case hasComment(e.remark) || !e.Value.Flow:
		e.note += "\n" + strings.Repeat(" ", e.base) + strings.TrimSpace(from.remark)
	default:
		e.remark = from.remark
	}
	from.remark = ""
}

// HasComments reports whether taking out the entry of an empty list or mapping would lose a comment.
func (e *Entry) HasComments() bool {
	return hasComment(e.note + e.remark + e.gap + e.Value.opening + e.Value.tail)
}

// printable replaces what a comment cannot hold, or what YAML would take for the end of its line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && needsEscape(r) {
			return ' '
		}
		return r
	}, text)
}

// Lines returns the first and last line of the entry's text, with its note. For an alias they are those of the anchor.
func (e *Entry) Lines() (first, last int) {
	if e.Alias {
		return e.Value.Line, e.Value.EndLine
	}
	return e.Line - strings.Count(e.note, "\n"), max(e.Line, e.Value.EndLine)
}
