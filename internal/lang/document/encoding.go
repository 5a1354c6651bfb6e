package document

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// ToUTF8 undoes UTF-16, byte order marks and the line ends of other systems.
func ToUTF8(data []byte) []byte {
	if order := utf16Order(data); order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		data = []byte(string(utf16.Decode(units)))
	}
	data = bytes.TrimLeft(data, "\ufeff")
	data = bytes.TrimSuffix(data, []byte{0x1a}) // the end-of-file mark of DOS tools
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return data
}

// utf16Order goes by the byte order mark or, as YAML does, by the zero in a first ASCII character.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2 || len(data)%2 != 0:
		return nil
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		return binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		return binary.BigEndian
	}
	return nil
}

// firstNonText returns the offset of the first byte that YAML would refuse without saying where, or -1.
func firstNonText(data []byte) int {
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		if isNonText(r) || r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
	return -1
}

func isNonText(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' && r != 0x85 || r == 0xfffe || r == 0xffff
}

func placeOf(file string, data []byte, offset int) *Node {
	start := bytes.LastIndexByte(data[:offset], '\n') + 1
	return &Node{File: file, Line: bytes.Count(data[:start], []byte("\n")) + 1, Column: utf8.RuneCount(data[start:offset]) + 1}
}

var jsonEscape = regexp.MustCompile(`(?i)\\u(d[89ab]..)\\u(d[c-f]..)|\\.`)

// fromJSON rewrites the little of JSON that a YAML parser refuses: tabs outside the top value,
// and characters escaped as surrogate pairs.
func fromJSON(data []byte) []byte {
	if !json.Valid(data) {
		return data
	}
	data = bytes.ReplaceAll(data, []byte("\t"), []byte(" "))
	if !bytes.Contains(data, []byte(`\ud`)) && !bytes.Contains(data, []byte(`\uD`)) {
		return data
	}
	return jsonEscape.ReplaceAllFunc(data, func(escape []byte) []byte {
		if len(escape) < len(`\ud83d\ude00`) {
			return escape
		}
		high, _ := strconv.ParseUint(string(escape[2:6]), 16, 16)
		low, _ := strconv.ParseUint(string(escape[8:]), 16, 16)
		return fmt.Appendf(nil, `\U%08x`, utf16.DecodeRune(rune(high), rune(low)))
	})
}
