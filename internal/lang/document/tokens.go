package document

import (
	"bytes"
	"iter"
	"strings"
)

// token is a mark or a scalar of YAML text, as offsets. mark is the mark's character, and 0 for a scalar.
type token struct {
	mark       byte
	start, end int
}

// tokenizer finds where YAML's tokens start and end, without building anything. The parser tells
// only starts, and only once it holds the whole file.
type tokenizer struct {
	text      []byte
	at        int
	lineStart int
	brackets  int // how many are open
	// holder is the column of the last name or dash outside brackets. Text goes on over the lines that are indented further.
	holder int
	// entry is the column of the first token since the last mark or line end, which a colon makes a name; or -1.
	entry int
}

// tokens lists the tokens of text whose lines end in line feeds. It leaves out comments.
func tokens(text []byte) iter.Seq[token] {
	return func(yield func(token) bool) {
		z := tokenizer{text: text, holder: -1, entry: -1}
		for z.skipSpace() {
			start := z.at
			mark := z.read()
			if !yield(token{mark, start, z.at}) {
				return
			}
		}
	}
}

// peek gives a byte ahead. The text ends as a line does.
func (z *tokenizer) peek(ahead int) byte {
	if z.at+ahead >= len(z.text) {
		return '\n'
	}
	return z.text[z.at+ahead]
}

func (z *tokenizer) advance() {
	if z.peek(0) == '\n' {
		z.lineStart, z.entry = z.at+1, -1
	}
	z.at = min(z.at+1, len(z.text))
}

func (z *tokenizer) skipLine() {
	for z.peek(0) != '\n' {
		z.at++
	}
}

// skipSpace passes blanks and comments, and reports whether a token follows.
func (z *tokenizer) skipSpace() bool {
	for z.at < len(z.text) {
		switch b := z.peek(0); {
		case b == '#':
			z.skipLine()
		case b <= ' ':
			z.advance()
		default:
			return true
		}
	}
	return false
}

func isBracketOrComma(b byte) bool { return strings.IndexByte(",[]{}", b) >= 0 }

func (z *tokenizer) read() (mark byte) {
	b, column := z.peek(0), z.at-z.lineStart
	if z.entry < 0 {
		z.entry = column
	}
	standsAlone := z.peek(1) <= ' '
	switch {
	case column == 0 && (b == '%' || bytes.HasPrefix(z.text[z.at:], []byte("---")) && z.peek(3) <= ' '):
		z.readDirective()
		return '%'
	case b == '[' || b == '{':
		z.brackets++
	case b == ']' || b == '}':
		z.brackets = max(z.brackets-1, 0)
	case b == ',':
	case b == '-' && standsAlone, (b == ':' || b == '?') && (standsAlone || z.brackets > 0):
		if z.brackets == 0 {
			z.holder, z.entry = z.entry, -1
		}
	case b == '&' || b == '!' || b == '*':
		for z.peek(0) > ' ' && !isBracketOrComma(z.peek(0)) {
			z.at++
		}
		return b
	default:
		z.readScalar()
		return 0
	}
	z.at++
	return b
}

// readDirective passes a directive, or the three dashes that start a document.
func (z *tokenizer) readDirective() {
	if z.peek(0) == '%' {
		z.skipLine()
	} else {
		z.at += len("---")
	}
	z.holder, z.entry = -1, -1
}

func (z *tokenizer) readScalar() {
	switch b := z.peek(0); {
	case b == '"' || b == '\'':
		z.readQuoted(b)
	case (b == '|' || b == '>') && z.brackets == 0:
		for z.skipLine(); z.continues(); {
			z.skipLine()
		}
	default:
		z.at++
		for z.readPlainLine(); z.continuesPlain(); {
			z.readPlainLine()
		}
	}
}

func (z *tokenizer) readQuoted(quote byte) {
	for z.advance(); z.at < len(z.text); z.advance() {
		isEscape := quote == '"' && z.peek(0) == '\\' || quote == '\'' && z.peek(0) == quote && z.peek(1) == quote
		if isEscape {
			z.advance()
		} else if z.peek(0) == quote {
			z.advance()
			return
		}
	}
}

// readPlainLine passes text with no quotes, up to its last character on this line.
func (z *tokenizer) readPlainLine() {
	for ahead := 0; ; ahead++ {
		b, next := z.peek(ahead), z.peek(ahead+1)
		endsText := b == '\n' || b == ':' && next <= ' ' || b <= ' ' && next == '#' || z.brackets > 0 && isBracketOrComma(b)
		if endsText {
			return
		}
		if b > ' ' {
			z.at, ahead = z.at+ahead+1, -1
		}
	}
}

// continues moves to the first character of a later line, if the scalar that ends this one goes on there.
func (z *tokenizer) continues() bool {
	ahead := *z
	for ahead.at < len(z.text) && ahead.peek(0) <= ' ' {
		ahead.advance()
	}
	isLater := ahead.lineStart != z.lineStart && ahead.at < len(z.text)
	if !isLater || z.brackets == 0 && ahead.at-ahead.lineStart <= max(z.holder, 0) {
		return false
	}
	*z = ahead
	return true
}

func (z *tokenizer) continuesPlain() bool {
	ahead := *z
	if !ahead.continues() || ahead.peek(0) == '#' || z.brackets > 0 && isBracketOrComma(ahead.peek(0)) {
		return false
	}
	*z = ahead
	return true
}

// estimateEntries counts the marks that start an entry. A comma and the colon after it are one.
func estimateEntries(text []byte) (entries int) {
	pending := false
	for t := range tokens(text) {
		switch t.mark {
		case ',', '[', '{', '?':
			entries++
			if pending && t.mark == ',' {
				entries++ // a bare item may be a name with a null, which costs as much again
			}
			pending = true
		case ':':
			if !pending {
				entries++
			}
			pending = false
		case '-':
			entries++
		}
	}
	return entries
}
