package document

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// slips are the usual causes of a syntax error, which the parser's own message does not name.
// The first group of each pattern is the place.
var slips = []struct {
	pattern       *regexp.Regexp
	cause, remedy string
}{
	{regexp.MustCompile(`^[ -]*(\t)`), "the line is indented with a tab, which YAML forbids", "indent with spaces"},
	{regexp.MustCompile("^ *(```)"), "the line is a Markdown fence, not YAML", "remove it"},
	{regexp.MustCompile(`^\s*(//|/\*)`), "a comment starts with #, not with a slash", "change it or remove it"},
	{regexp.MustCompile(`^(<<<<<<<|=======|>>>>>>>)`), "the file has an unresolved merge conflict", "resolve it"},
	{regexp.MustCompile(`(?:^ *|[:-])([\x{a0}\x{3000}])`), "this is a no-break or wide space, as text copied from a web page has", "use a plain space"},
	{regexp.MustCompile(`^(%)`), "YAML cannot use this directive: it takes %YAML 1.1 or 1.2, once, above a line of three dashes", "remove it; tree files need none"},
	{regexp.MustCompile(`(?:\{.*(?:expr|where|score|that|field): +|[{[].*[ [,]\$\()[^"'[{}]*(\[)`), "YAML took this bracket for its own, inside { } or [ ]", quoteExpressions},
	{regexp.MustCompile(`(?:expr|where|score|that): +([!` + "`" + `]|'[^']*' *[^ ,}#\n]|"[^"]*" *[^ ,}#\n])`), "YAML takes a !, a backquote or a quote at the start of an expression for its own syntax", quoteExpressions},
	{regexp.MustCompile(`: +(>=|!=|> *[,}])`), "YAML takes > and ! for its own syntax", quoteOperators},
}

const quoteOperators = `put it in quotes, as in op: ">="`

func (p *Parser) reportSyntax(file string, data []byte, err error) {
	at := &Node{File: file, Line: 1, Column: 1}
	cause := err.Error()
	if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
		cause = syntax.Message
		at = p.place(file, syntax.Mark.Line, syntax.Mark.Column)
		if from := syntax.ContextMark; syntax.ContextMsg != "" && from.Line > 0 && from.Line != at.Line {
			p.openedLine = from.Line
			cause += fmt.Sprintf(" (%s that starts on line %d)", syntax.ContextMsg, from.Line)
		}
	}
	if strings.Contains(cause, "max depth") {
		p.Report.Add(at, tooDeep, "move branches into subtrees")
	} else if !p.reportSlip(data, at) && !p.reportUnclosed(data, at) {
		p.Report.Add(at, "this is not valid YAML: "+cause, "check the indentation, brackets and quotes here and just before; quote text that holds any of : , # > ! * &")
	}
}

// reportSlip looks at the line of an error and at the two before, since the parser may notice late.
func (p *Parser) reportSlip(data []byte, at *Node) bool {
	const longest = 1000
	number, offset := 0, 0
	for line := range bytes.Lines(data) {
		if number++; number >= at.Line-2 && number <= at.Line {
			for _, slip := range slips {
				if found := slip.pattern.FindSubmatchIndex(line[:min(len(line), longest)]); found != nil {
					p.Report.Add(placeOf(at.File, data, offset+found[2]), slip.cause, slip.remedy)
					return true
				}
			}
		}
		offset += len(line)
	}
	return false
}

var quotedOrComment = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|(?:^|\s)#.*`)

// reportUnclosed looks for a bracket that is left open on a line well before an error, since the parser reads on as though inside it.
// A collection that goes on is told apart by its comma, or by the deeper indentation of its next line.
func (p *Parser) reportUnclosed(data []byte, at *Node) bool {
	var open *Node
	number, offset, indent := 0, 0, 0
	for line := range bytes.Lines(data) {
		number, offset = number+1, offset+len(line)
		code := bytes.TrimSpace(quotedOrComment.ReplaceAll(line, []byte(" ")))
		if len(code) == 0 {
			continue
		}
		depth := len(line) - len(bytes.TrimLeft(line, " "))
		if open != nil && depth <= indent && !bytes.ContainsAny(code[:1], ",]}") {
			p.Report.Add(open, "a { or [ on this line is never closed", "end it with the matching } or ]")
			return true
		}
		if number >= at.Line-2 {
			break
		}
		open, indent = nil, depth
		count := func(a, b string) int { return bytes.Count(code, []byte(a)) + bytes.Count(code, []byte(b)) }
		if count("{", "[") > count("}", "]") && !bytes.ContainsAny(code[len(code)-1:], ",[{") {
			open = placeOf(at.File, data, offset-len(line)+bytes.IndexAny(line, "{["))
		}
	}
	return false
}
