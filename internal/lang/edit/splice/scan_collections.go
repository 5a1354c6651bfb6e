package splice

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/kinome/kinome/internal/lang/document"
)

// pairs yields a collection's keys and values. A list's keys are nil.
func pairs(y *yaml.Node) func(yield func(key, value *yaml.Node) bool) {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; i < len(y.Content); i++ {
			var key *yaml.Node
			if y.Kind == yaml.MappingNode {
				key = y.Content[i]
				i++
			}
			if !yield(key, y.Content[i]) {
				return
			}
		}
	}
}

// entry reads what lies before an entry: the lines above, and the space on its own line.
func (s *scanner) entry() *Entry {
	e := &Entry{}
	space := s.space()
	cut := max(0, strings.LastIndexByte(space, '\n'))
	e.spacing, e.note = splitAbove(space[:cut])
	e.lead, e.Line = space[cut:], s.lineNumber()
	return e
}

func (s *scanner) key(y *yaml.Node, e *Entry, inFlow bool) {
	if rest := s.text[s.at:]; strings.HasPrefix(rest, "? ") || strings.HasPrefix(rest, "?\n") {
		s.at++
		e.question = "?" + s.space()
	}
	s.failed = s.failed || len(y.Content) > 0
	e.Key = s.inline(y, e.base, inFlow)
	if e.Key.Kind == document.Null && e.Key.Text != "" {
		e.Key.Kind = document.Scalar // Null is a fine name
	}
	if space, ok := s.spaceBefore(':'); ok {
		e.colon = space + ":"
	}
}

// block reads the entries of a holder's value.
func (s *scanner) block(y *yaml.Node, holder *Entry) {
	v := holder.Value
	for key, value := range pairs(y) {
		if s.failed {
			return
		}
		e := s.entry()
		e.base = s.at - strings.LastIndexByte(s.text[:s.at], '\n') - 1
		if len(v.Entries) == 0 {
			v.written, v.base, v.offset = true, e.base, e.base-holder.base
			v.underDash, v.compact = holder.Key == nil, !strings.HasPrefix(e.lead, "\n")
			s.noteIndentation(holder)
		}
		if key == nil {
			s.take("-")
		} else {
			s.key(key, e, false)
		}
		s.value(value, e, false)
		v.Entries = append(v.Entries, e)
		v.EndLine = max(e.Line, e.Value.EndLine)
	}
	if holder.Line > 0 {
		v.tail = s.commentsFrom(max(v.base, holder.base+1))
	}
}

func (s *scanner) noteIndentation(holder *Entry) {
	switch v := holder.Value; {
	case holder.Key == nil:
	case v.Kind == document.Mapping:
		s.habits.mapStep = cmp.Or(s.habits.mapStep, v.offset)
	case !s.sawList:
		s.habits.listStep, s.sawList = v.offset, true
	}
}

// commentsFrom reads the comment lines that are indented to a column at least, which end a block.
func (s *scanner) commentsFrom(column int) string {
	start, end := s.at, s.at
	for s.peek() == '\n' {
		s.at++
		lineStart := s.at
		line := s.remark()
		indent := strings.IndexByte(line, '#')
		isBlank := indent < 0 && (line != "" || s.at == lineStart && s.peek() == '\n')
		if indent >= column {
			end = s.at
		} else if !isBlank {
			break
		}
	}
	s.at = end
	return s.text[start:end]
}

func brackets(kind document.Kind) (opening, closing string) {
	if kind == document.List {
		return "[", "]"
	}
	return "{", "}"
}

func (s *scanner) flow(y *yaml.Node, v *Value) {
	opening, closing := brackets(v.Kind)
	v.Flow, v.written = true, true
	v.bare = v.Kind == document.Mapping && s.peek() != '{'
	if !v.bare {
		s.take(opening)
		v.opening = s.remark()
	}
	for key, value := range pairs(y) {
		if s.failed {
			return
		}
		e := s.flowEntry(v)
		if key != nil {
			s.key(key, e, true)
		}
		s.value(value, e, true)
		if key != nil && e.gap == "" && s.habits.json {
			s.habits.minified = true
		}
		if v.bare {
			return
		}
		e.beforeComma, v.trailingComma = s.spaceBefore(',')
		e.remark = s.remark()
	}
	v.tail = s.space()
	s.take(closing)
}

func (s *scanner) flowEntry(v *Value) *Entry {
	e := s.entry()
	e.home, e.wasFirst, e.base = v, len(v.Entries) == 0, v.base
	indent, ownLine := strings.CutPrefix(e.lead, "\n")
	if ownLine {
		e.base = len(indent)
	}
	if h := s.habits; ownLine && h.json && h.spreadStep == 0 && e.base > v.base {
		h.spreadStep, h.indent = e.base-v.base, indent[len(indent)-1:]
	}
	switch len(v.Entries) {
	case 0:
		v.firstLead = e.lead
		if v.Kind == document.Mapping && !ownLine && !s.sawBraces {
			s.habits.padding, s.sawBraces = e.lead, true
		}
	case 1:
		v.nextLead = e.lead
	}
	v.Entries = append(v.Entries, e)
	return e
}
