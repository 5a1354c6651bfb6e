package splice

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/kinome/kinome/internal/lang/document"
)

// scanner walks through the text beside the YAML parser's nodes. Those say what comes next, so it
// has only to find where each piece ends. The text starts with a line feed, as every line then does.
type scanner struct {
	text    string
	at      int
	failed  bool
	anchors map[*yaml.Node]*Value
	habits  *habits

	line, counted int // the line number at the offset counted
	sawList       bool
	sawBraces     bool
}

func scan(d *Document, top *yaml.Node) bool {
	s := scanner{text: "\n" + d.text, anchors: map[*yaml.Node]*Value{}, habits: &d.habits}
	d.Top = &Entry{Value: &Value{}}
	if top == nil {
		d.head, d.tail = strings.TrimSuffix(s.text, "\n"), ""
		if len(d.head) < len(s.text) {
			d.tail = "\n"
		}
	} else {
		d.head = s.head()
		s.value(top, d.Top, false)
		d.tail = s.text[s.at:]
	}
	h := s.habits
	h.mapStep, h.quote, h.indent = cmp.Or(h.mapStep, 2), cmp.Or(h.quote, '"'), cmp.Or(h.indent, " ")
	if !s.sawList {
		h.listStep = h.mapStep
	}
	return !s.failed
}

// head reads the comments, directives and markers before the line of the top value.
func (s *scanner) head() string {
	for {
		start := s.at
		space := s.space()
		rest := s.text[s.at:]
		switch {
		case strings.HasPrefix(rest, "%"):
			s.toLineEnd()
		case strings.HasPrefix(rest, "---"), strings.HasPrefix(rest, "..."):
			s.at += len("---")
		default:
			s.at = start + max(0, strings.LastIndexByte(space, '\n'))
			return s.text[:s.at]
		}
	}
}

func (s *scanner) peek() byte {
	if s.at < len(s.text) {
		return s.text[s.at]
	}
	return 0
}

func (s *scanner) take(text string) {
	if strings.HasPrefix(s.text[s.at:], text) {
		s.at += len(text)
	} else {
		s.failed = true
	}
}

func (s *scanner) toLineEnd() {
	for s.peek() != '\n' && s.at < len(s.text) {
		s.at++
	}
}

// space reads spaces, line breaks and comments.
func (s *scanner) space() string {
	start := s.at
	for {
		switch s.peek() {
		case ' ', '\t', '\n':
			s.at++
		case '#':
			s.toLineEnd()
		default:
			return s.text[start:s.at]
		}
	}
}

// spaceBefore reads space and then a mark, if that is what comes.
func (s *scanner) spaceBefore(mark byte) (string, bool) {
	start := s.at
	space := s.space()
	if s.peek() != mark {
		s.at = start
		return "", false
	}
	s.at++
	return space, true
}

// remark reads the rest of the line, if that holds no more than a comment.
func (s *scanner) remark() string {
	start := s.at
	for s.peek() == ' ' || s.peek() == '\t' {
		s.at++
	}
	if s.peek() == '#' {
		s.toLineEnd()
	}
	if s.peek() != '\n' && s.at < len(s.text) {
		s.at = start
	}
	return s.text[start:s.at]
}

func (s *scanner) lineNumber() int {
	if s.at > s.counted {
		s.line += strings.Count(s.text[s.counted:s.at], "\n")
		s.counted = s.at
	}
	return s.line
}

// value reads an entry's value, and outside brackets the comment on its line.
func (s *scanner) value(y *yaml.Node, e *Entry, inFlow bool) {
	isBlock := len(y.Content) > 0 && y.Style&yaml.FlowStyle == 0 && !inFlow
	if hasProps(y) || !isBlock && !isUnwritten(y) {
		e.gap = s.space()
	}
	e.Alias = y.Kind == yaml.AliasNode
	if isBlock {
		e.Value = s.start(y, e.base)
		e.remark = s.remark()
		s.block(y, e)
		return
	}
	e.Value = s.inline(y, e.base, inFlow)
	if !inFlow {
		e.remark = s.remark()
	}
}

func hasProps(y *yaml.Node) bool {
	return y.Kind != yaml.AliasNode && (y.Anchor != "" || y.Style&yaml.TaggedStyle != 0)
}

func isUnwritten(y *yaml.Node) bool {
	return y.Kind == yaml.ScalarNode && y.Value == "" && y.Style&^yaml.TaggedStyle == 0
}

var kinds = map[yaml.Kind]document.Kind{yaml.ScalarNode: document.Scalar, yaml.SequenceNode: document.List, yaml.MappingNode: document.Mapping}

// start makes a node's Value, and reads its anchor and tag.
func (s *scanner) start(y *yaml.Node, base int) *Value {
	v := &Value{Kind: kinds[y.Kind], Anchor: y.Anchor, Line: y.Line, Column: y.Column, base: base}
	start := s.at
	anchor, tag := y.Anchor != "", y.Style&yaml.TaggedStyle != 0
	for (anchor || tag) && !s.failed {
		s.space()
		if anchor && s.peek() == '&' {
			s.take("&" + y.Anchor)
			s.anchors[y], anchor = v, false
			continue
		}
		s.take("!")
		for tag = false; s.peek() > ' '; {
			s.at++
		}
	}
	v.props = s.text[start:s.at]
	return v
}

// inline reads an alias, a scalar, or a list or mapping in brackets.
func (s *scanner) inline(y *yaml.Node, base int, inFlow bool) *Value {
	if y.Kind == yaml.AliasNode {
		s.take("*" + y.Value)
		if target := s.anchors[y.Alias]; target != nil && target.EndLine > 0 {
			return target
		}
		s.failed = true
		return &Value{}
	}
	v := s.start(y, base)
	if v.props != "" && !isUnwritten(y) {
		v.propsGap = s.space()
	}
	if y.Kind == yaml.ScalarNode {
		s.scalar(y, v, inFlow)
	} else {
		s.flow(y, v)
	}
	v.EndLine = s.lineNumber()
	return v
}

func (s *scanner) scalar(y *yaml.Node, v *Value, inFlow bool) {
	start := s.at
	switch {
	case y.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		s.habits.quote = cmp.Or(s.habits.quote, s.peek())
		s.quoted()
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		s.toLineEnd()
		s.letters(y.Value)
		s.toLineEnd()
	default:
		s.letters(y.Value)
		v.literal = y.Tag != "!!str"
	}
	v.Text, v.raw, v.wasJSON, v.wasInFlow = y.Value, s.text[start:s.at], s.habits.json, inFlow
	if y.Tag == "!!null" {
		v.Kind = document.Null
	}
}

func (s *scanner) quoted() {
	quote := s.peek()
	for s.at++; s.at < len(s.text); s.at++ {
		rest := s.text[s.at:]
		if quote == '"' && rest[0] == '\\' || quote == '\'' && strings.HasPrefix(rest, "''") {
			s.at++
		} else if rest[0] == quote {
			s.at++
			return
		}
	}
	s.at, s.failed = len(s.text), true
}

// letters reads a text that has no escapes, whose spaces and line breaks may have been folded.
func (s *scanner) letters(text string) {
	for i := 0; i < len(text) && !s.failed; i++ {
		if text[i] <= ' ' {
			continue
		}
		for s.at < len(s.text) && s.peek() <= ' ' {
			s.at++
		}
		s.take(text[i : i+1])
	}
}
