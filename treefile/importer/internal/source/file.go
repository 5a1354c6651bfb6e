package source

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// Place is a position in a source file. Line and Column count from 1.
type Place struct {
	File         string
	Line, Column int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Compare orders places by file, then by position.
func (p Place) Compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// Errorf makes an error that starts with the place.
func (p Place) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", p, fmt.Errorf(format, args...))
}

// File is a source file as UTF-8 with plain line feeds.
type File struct {
	Name string
	Text []byte

	lines []int // the offset at which each line starts
	// The last answer of At. Parsers ask in rising order, and a minified file is one long line.
	lastOffset int
	last       Place
}

// At gives the place of an offset in Text.
func (f *File) At(offset int) Place {
	offset = min(max(offset, 0), len(f.Text))
	line, _ := slices.BinarySearch(f.lines, offset+1)
	from, column := f.lines[line-1], 1
	if f.last.Line == line && f.lastOffset <= offset {
		from, column = f.lastOffset, f.last.Column
	}
	f.lastOffset, f.last = offset, Place{f.Name, line, column + utf8.RuneCount(f.Text[from:offset])}
	return f.last
}

func newFile(name string, data []byte) (*File, error) {
	text := toUTF8(data)
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	f := &File{Name: name, Text: bytes.TrimLeft(text, "\ufeff"), lines: []int{0}}
	for i := 0; i < len(f.Text); {
		r, size := utf8.DecodeRune(f.Text[i:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			return nil, f.At(i).Errorf("this is not UTF-8 or UTF-16 text; if it is a tree file, save it as UTF-8")
		}
		if i += size; r == '\n' {
			f.lines = append(f.lines, i)
		}
	}
	return f, nil
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)["']`)

// toUTF8 leaves text in an encoding that it cannot tell as it is.
func toUTF8(data []byte) []byte {
	encoding := unicode.UTF8
	switch {
	case len(data) < 2:
		return data
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		encoding = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case utf8.Valid(data):
		return data
	default:
		match := declaredEncoding.FindSubmatch(data)
		if match == nil {
			return data
		}
		named, err := htmlindex.Get(string(match[1]))
		if err != nil || named == encoding {
			return data
		}
		encoding = named
	}
	if text, err := encoding.NewDecoder().Bytes(data); err == nil {
		return text
	}
	return data
}
