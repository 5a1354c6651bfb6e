package document

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
)

// Problem is an error or a warning with all that an editor needs to show it.
type Problem struct {
	// Severity is "error" or "warning".
	Severity string `json:"severity"`
	File     string `json:"file"`
	Span
	// Tree and Path name the tree and the node, where they are known.
	Tree   string `json:"tree,omitempty"`
	Path   string `json:"node,omitempty"`
	Cause  string `json:"cause"`
	Remedy string `json:"remedy,omitempty"`
	// Alias is where the value is used, if an alias brought it there. Span is then in the anchor.
	Alias *Span `json:"alias,omitempty"`
	Fix   *Fix  `json:"fix,omitempty"`
}

// Span is a stretch of a file. Lines and columns count from 1, columns in characters, and the end is just past it.
type Span struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

// Fix is a remedy that a program can apply: Text replaces the Span in the problem's file.
type Fix struct {
	Title string `json:"title"`
	Span
	Text string `json:"text"`
}

// IsWarning reports whether the file loads in spite of the problem.
func (p Problem) IsWarning() bool { return p.Severity == "warning" }

// String gives the problem on one line, with the word "warning" where editors and CI systems look for it.
func (p Problem) String() string {
	text := bt.Problem{Tree: p.Tree, Path: p.Path, Cause: p.Cause, Remedy: p.Remedy}.Error()
	if p.IsWarning() {
		text = "warning: " + text
	}
	if p.Alias != nil {
		text += fmt.Sprintf(" (used through the alias on line %d)", p.Alias.Line)
	}
	if p.Line == 0 {
		return text
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Column, text)
}

// Problems returns the errors and the warnings in the order of the files.
func (r *Report) Problems() []Problem {
	var problems []Problem
	indexes := map[string]*index{}
	add := func(severity string, list []finding) {
		for _, f := range list {
			file := f.Origin.File
			if indexes[file] == nil {
				indexes[file] = newIndex(r.sources[file])
			}
			problems = append(problems, indexes[file].describe(severity, f))
		}
	}
	add("error", r.listedErrors())
	add("warning", r.warnings)
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return problems
}

// source is a file as it was parsed. top is nil if that failed.
type source struct {
	text []byte
	top  *Node
}

type position struct{ line, column int }

func (p position) isBefore(other position) bool {
	return p.line < other.line || p.line == other.line && p.column < other.column
}

func (p position) to(end position) Span { return Span{p.line, p.column, end.line, end.column} }

func (n *Node) start() position { return position{n.Line, n.Column} }

// extent is the text of a scalar, an alias or a pair of brackets, without any anchor or tag before it.
type extent struct {
	start, end position
	first      byte
}

// index finds the values of one file, and their text, by where they start.
type index struct {
	extents map[position]*extent
	nodes   map[position]*Node // the outermost
}

func newIndex(s source) *index {
	x := &index{extents: map[position]*extent{}, nodes: map[position]*Node{}}
	x.addNodes(s.top)
	at, offset := position{1, 1}, 0
	positionOf := func(target int) position {
		for _, r := range string(s.text[offset:target]) {
			at.column++
			if r == '\n' {
				at = position{at.line + 1, 1}
			}
		}
		offset = target
		return at
	}
	var open []*extent
	var prefixes []position // the anchor and the tag of the next value
	for t := range tokens(s.text) {
		e := &extent{start: positionOf(t.start), end: positionOf(t.end), first: s.text[t.start]}
		switch t.mark {
		case '&', '!':
			prefixes = append(prefixes, e.start)
			continue
		case '[', '{':
			open = append(open, e)
		case ']', '}':
			if last := len(open) - 1; last >= 0 {
				open[last].end, open = e.end, open[:last]
			}
		}
		for _, start := range append(prefixes, e.start) {
			x.extents[start] = e
		}
		prefixes = nil
	}
	return x
}

func (x *index) addNodes(n *Node) {
	if n == nil || n.Alias != nil {
		return
	}
	if x.nodes[n.start()] == nil {
		x.nodes[n.start()] = n
	}
	for part := range n.parts {
		x.addNodes(part)
	}
}

// end gives the position just past a value.
func (x *index) end(n *Node) position {
	if n.end.line > 0 {
		return n.end
	}
	end, e := n.start(), x.extents[n.start()]
	if e != nil && n.Kind != Null {
		end = e.end
	}
	if e != nil && (e.first == '[' || e.first == '{') {
		return end
	}
	for part := range n.parts {
		if part.Alias != n.Alias {
			part = part.Alias
		}
		if partEnd := x.end(part); end.isBefore(partEnd) {
			end = partEnd
		}
	}
	return end
}

func (x *index) describe(severity string, f finding) Problem {
	start := position{f.Origin.Line, f.Origin.Column}
	p := Problem{Severity: severity, File: f.Origin.File, Span: start.to(start), Tree: f.Tree, Path: f.Path, Cause: f.Cause, Remedy: f.Remedy}
	n := cmp.Or(f.at, x.nodes[start])
	if n == nil {
		return p
	}
	p.Span = start.to(x.end(n))
	if n.Alias != nil {
		alias := n.Alias.start().to(x.end(n.Alias))
		p.Alias = &alias
	}
	if e := x.extents[start]; e != nil && f.better != "" {
		p.Fix = &Fix{Title: "Change to " + f.better, Span: e.start.to(e.end), Text: scalarText(f.better, e.first == '"' || e.first == '\'')}
	}
	return p
}

var needsNoQuotes = regexp.MustCompile(`^-?[\pL\pN$_.][\pL\pN$_./<>-]*$`)

// scalarText writes text so that YAML, and JSON if it is quoted, read it back.
func scalarText(text string, quoted bool) string {
	if !quoted && needsNoQuotes.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}
