package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
)

// The limits hold for all the files of one load together.
const (
	// MaxBytes is the most text, with aliases expanded.
	MaxBytes = 8 << 20
	// MaxEntries is the most list items and mapping entries, with aliases expanded.
	MaxEntries = 160_000
	// MaxNesting is the deepest nesting of lists and mappings.
	MaxNesting = 600
	// MaxName is the most characters in a name. Names are repeated in messages and paths.
	MaxName = 200
	// maxDirectives is there because the YAML parser compares each %TAG with all before it.
	maxDirectives = 1000
)

const splitUp = "split it into files that are loaded separately"

// Parser reads the files of one load, and keeps them within the limits.
type Parser struct {
	Report *Report
	// Composer, if set, saves parsing a file again.
	Composer Composer

	read, expanded size
	markedLine     int // of the file being read; see markStart
	openedLine     int // after a syntax error, where the value that it is in began, or 0
}

type size struct{ bytes, entries int }

func (s size) tooBig() bool { return s.bytes > MaxBytes || s.entries > MaxEntries }

// Spent reports whether a limit has been passed, after which nothing more should be read.
func (p *Parser) Spent() bool { return p.read.tooBig() || p.expanded.tooBig() }

// Parse returns the top value of a file, or nil after reporting why there is none.
func (p *Parser) Parse(file string, data []byte) *Node {
	start := &Node{File: file, Line: 1, Column: 1}
	p.read.bytes += len(data)
	if p.read.tooBig() {
		p.Report.Add(start, fmt.Sprintf("the file is too large: the limit for one load is %d MiB", MaxBytes>>20), splitUp)
		return nil
	}
	data = ToUTF8(data)
	if offset := firstNonText(data); offset >= 0 {
		p.Report.Add(placeOf(file, data, offset), fmt.Sprintf("byte 0x%02x is not text in the UTF-8 encoding", data[offset]),
			"save the file as UTF-8, with no control characters")
		return nil
	}
	// The YAML parser builds its whole tree before it can be counted, so estimate first.
	p.read.entries += estimateEntries(data)
	if p.read.tooBig() {
		p.Report.Add(start, fmt.Sprintf("the file is too large: the limit for one load is %d entries", MaxEntries), splitUp)
		return nil
	}
	if bytes.Count(data, []byte("\n%TAG")) > maxDirectives {
		p.Report.Add(start, fmt.Sprintf("the file has too many %%TAG directives: the limit is %d", maxDirectives), "remove them; tree files need none")
		return nil
	}
	p.Report.keep(file, source{text: data})
	top, err := p.nodesOf(file, data)
	switch {
	case err != nil:
		p.reportSyntax(file, data, err)
		return nil
	case top == nil:
		p.Report.Add(start, "the file is empty", "start it with `format: 1` and a `trees:` section")
		return nil
	}
	c := converter{Parser: p, file: file, anchors: map[*yaml.Node]anchored{}, isJSON: json.Valid(data)}
	n, _ := c.convert(top, 0)
	if c.stopped {
		return nil
	}
	p.Report.keep(file, source{data, n})
	return n
}

var versionDirective = regexp.MustCompile(`\A((?:[ \t]*(?:#.*)?\n|%TAG.*\n)*%YAML[ \t]+1\.)[0-9]\b`)

// asVersionOneOne returns text whose %YAML directive names the one version that the parser takes. The
// versions differ in what a scalar means, and here only the property that reads one decides that.
func asVersionOneOne(text []byte) []byte {
	if !bytes.Contains(text, []byte("%YAML")) {
		return text
	}
	return versionDirective.ReplaceAll(text, []byte("${1}1"))
}

const startMark = "--- "

// markStart marks the start of a document that opens with a bracket, as JSON does, and returns the
// line of the mark, or 0. Unmarked, the bracket might begin a mapping's key, and the YAML parser
// would hold every token of the file until it knew.
func markStart(data []byte) (marked []byte, line int) {
	offset := 0
	for text := range bytes.Lines(data) {
		line++
		if content := bytes.TrimSpace(text); len(content) > 0 && content[0] != '#' {
			if content[0] != '{' && content[0] != '[' {
				break
			}
			return slices.Concat(data[:offset], []byte(startMark), data[offset:]), line
		}
		offset += len(text)
	}
	return data, 0
}

// place turns the YAML parser's line and column into the file's.
func (p *Parser) place(file string, line, column int) *Node {
	if line == p.markedLine {
		column -= len(startMark)
	}
	return &Node{File: file, Line: max(line, 1), Column: max(column, 1)}
}

// compose returns the one document of a file that is not empty, or nil.
func (p *Parser) compose(file string, data []byte) (*yaml.Node, error) {
	loader, err := yaml.NewLoader(bytes.NewReader(data), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(MaxNesting))))
	if err != nil {
		return nil, err
	}
	var top *yaml.Node
	for {
		var doc yaml.Node
		if err := loader.Load(&doc); errors.Is(err, io.EOF) {
			return top, nil
		} else if err != nil {
			return nil, err
		}
		if len(doc.Content) == 0 || isNull(doc.Content[0]) {
			continue
		}
		if top != nil {
			p.Report.Add(p.place(file, doc.Line, doc.Column), "a second YAML document starts here",
				"put all trees under one `trees:`, or use `include`")
			return top, nil
		}
		top = doc.Content[0]
	}
}
