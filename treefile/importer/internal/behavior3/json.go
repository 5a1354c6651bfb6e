package behavior3

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/kinome/kinome/treefile/importer/internal/source"
)

// maxValues leaves room for the dozen or so values that describe each node.
const maxValues = 40 * source.MaxNodes

type kind uint8

const (
	null kind = iota
	boolean
	number
	text
	array
	object
)

// value is JSON with places, and with members in their order. A nil *value is absent, and safe to ask.
type value struct {
	kind    kind
	at      source.Place
	name    string // as a member of an object
	text    string
	raw     []byte
	members []*value
}

func (v *value) is(k kind) bool { return v != nil && v.kind == k }

func (v *value) all() []*value {
	if v == nil {
		return nil
	}
	return v.members
}

func (v *value) get(name string) *value {
	for _, m := range v.all() {
		if m.name == name && m.kind != null {
			return m
		}
	}
	return nil
}

func (v *value) String() string {
	if v == nil {
		return ""
	}
	return v.text
}

type parser struct {
	file    *source.File
	decoder *json.Decoder
	count   int
}

func parse(f *source.File) *value {
	if err := json.Unmarshal(f.Text, new(json.RawMessage)); err != nil {
		offset := len(f.Text)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = int(syntax.Offset) - 1
		}
		f.At(offset).Fail("malformed JSON: %w", err)
	}
	p := parser{file: f, decoder: json.NewDecoder(bytes.NewReader(f.Text))}
	p.decoder.UseNumber()
	return p.value(0)
}

func (p *parser) offset() int {
	rest := p.file.Text[p.decoder.InputOffset():]
	return len(p.file.Text) - len(bytes.TrimLeft(rest, " \t\n,:"))
}

func (p *parser) value(depth int) *value {
	start := p.offset()
	v := &value{at: p.file.At(start)}
	if p.count++; p.count > maxValues {
		v.at.Fail("more than %d values; import the project in parts", maxValues)
	}
	if depth > source.MaxDepth {
		v.at.Fail("JSON nested more than %d deep, which no behavior3 file is", source.MaxDepth)
	}
	token, _ := p.decoder.Token() // the whole has been checked
	switch token := token.(type) {
	case bool:
		v.kind, v.text = boolean, strconv.FormatBool(token)
	case json.Number:
		v.kind, v.text = number, token.String()
	case string:
		v.kind, v.text = text, token
	case json.Delim:
		if v.kind = array; token == '{' {
			v.kind = object
		}
		p.members(v, depth)
		v.raw = p.file.Text[start:p.decoder.InputOffset()]
	}
	return v
}

func (p *parser) members(v *value, depth int) {
	seen := map[string]bool{}
	for p.decoder.More() {
		name := &value{}
		if v.kind == object {
			if name = p.value(depth); seen[name.text] {
				name.at.Fail("%q is given twice in one object; remove or rename one", name.text)
			}
			seen[name.text] = true
		}
		member := p.value(depth + 1)
		member.name, v.members = name.text, append(v.members, member)
	}
	_, _ = p.decoder.Token()
}
