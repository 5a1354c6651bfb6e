package splice

import (
	"encoding/binary"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/kinome/kinome/internal/lang/document"
)

// encoding is how a file's text becomes its bytes.
type encoding struct {
	order          binary.ByteOrder // of UTF-16; nil for UTF-8
	prefix, suffix string           // byte order marks, and the end-of-file mark of DOS tools
	lineEnd        string           // the commonest, which new lines get; empty for a line feed
	mixed          []string         // each line's end, if they are not all the same
}

var lineEnds = regexp.MustCompile(`\r\n?|\n`)

// Decode returns a file's text in UTF-8 with line feeds, whether or not it is YAML.
func Decode(data []byte) string {
	text, _ := decode(data)
	return text
}

// Encode returns text in the encoding, and with the line ends, of the file that it replaces.
func Encode(text string, replaced []byte) []byte {
	old, e := decode(replaced)
	text = Decode([]byte(text))
	return e.after(old, text).encode(text)
}

func decode(data []byte) (string, encoding) {
	e := encoding{order: document.UTF16Order(data)}
	whole := string(data)
	if e.order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = e.order.Uint16(data[2*i:])
		}
		whole = string(utf16.Decode(units))
	}
	text := strings.TrimLeft(whole, "\ufeff")
	e.prefix = whole[:len(whole)-len(text)]
	if cut, ok := strings.CutSuffix(text, "\x1a"); ok {
		text, e.suffix = cut, "\x1a"
	}
	if !strings.Contains(text, "\r") {
		return text, e
	}
	ends, counts := lineEnds.FindAllString(text, -1), map[string]int{}
	for _, end := range ends {
		counts[end]++
		if counts[end] > counts[e.lineEnd] {
			e.lineEnd = end
		}
	}
	if len(counts) > 1 {
		e.mixed = ends
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), e
}

// after returns the encoding of a changed text, in which the lines that stay keep their ends.
func (e encoding) after(before, after string) encoding {
	if e.mixed == nil {
		return e
	}
	was, now := strings.Split(before, "\n"), strings.Split(after, "\n")
	was, now = was[:len(was)-1], now[:len(now)-1]
	ends := slices.Repeat([]string{e.lineEnd}, len(now))
	// Equal lines are paired in order, so the common end comes first: it would otherwise be out of step.
	for len(was) > 0 && len(now) > 0 && was[len(was)-1] == now[len(now)-1] {
		was, now = was[:len(was)-1], now[:len(now)-1]
		ends[len(now)] = e.mixed[len(was)]
	}
	unpaired := map[string][]string{}
	for i, line := range was {
		unpaired[line] = append(unpaired[line], e.mixed[i])
	}
	for i, line := range now {
		if waiting := unpaired[line]; len(waiting) > 0 {
			ends[i], unpaired[line] = waiting[0], waiting[1:]
		} else if len(was) == len(now) {
			ends[i] = e.mixed[i]
		}
	}
	e.mixed = ends
	return e
}

func (e encoding) encode(text string) []byte {
	if e.mixed != nil {
		var out strings.Builder
		for i, line := range strings.Split(text, "\n") {
			out.WriteString(line)
			if i < len(e.mixed) {
				out.WriteString(e.mixed[i])
			}
		}
		text = out.String()
	} else if e.lineEnd != "" {
		text = strings.ReplaceAll(text, "\n", e.lineEnd)
	}
	text = e.prefix + text + e.suffix
	if e.order == nil {
		return []byte(text)
	}
	units := utf16.Encode([]rune(text))
	data := make([]byte, 2*len(units))
	for i, unit := range units {
		e.order.PutUint16(data[2*i:], unit)
	}
	return data
}
