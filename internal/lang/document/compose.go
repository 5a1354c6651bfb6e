package document

import (
	"encoding/binary"

	"go.yaml.in/yaml/v4"
)

// A Composer is a file system that has parsed some of its files already.
type Composer interface {
	// Composed hands over what Compose gave for a file, or nil. The caller uses the nodes up.
	Composed(file string) *yaml.Node
}

func (p *Parser) nodesOf(file string, text []byte) (*yaml.Node, error) {
	if p.Composer != nil {
		if top := p.Composer.Composed(file); top != nil {
			p.markedLine = 0
			return top, nil
		}
	}
	var marked []byte
	marked, p.markedLine = markStart(asVersionOneOne(fromJSON(text)))
	return p.compose(file, marked)
}

// Compose returns YAML's own nodes for UTF-8 text, with aliases and merges as they are written.
// It is nil for a file with nothing in it. It does not apply the limits that Parse does.
func Compose(text []byte) (*yaml.Node, error) {
	p := Parser{Report: &Report{}}
	top, err := p.nodesOf("", text)
	if err != nil {
		return nil, err
	}
	p.unmark(top)
	return top, p.Report.Err()
}

// unmark gives the nodes on the line that markStart changed their columns in the file.
func (p *Parser) unmark(y *yaml.Node) {
	if y == nil || y.Line != p.markedLine {
		return
	}
	y.Column -= len(startMark)
	for _, child := range y.Content {
		p.unmark(child)
	}
}

// UTF16Order returns the byte order of a file in UTF-16, and nil for any other.
func UTF16Order(data []byte) binary.ByteOrder { return utf16Order(data) }
