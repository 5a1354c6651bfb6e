package expr

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken        tokenKind = iota
	signToken                 // an operator, a bracket or a reserved word
	nameToken                 // a bare word
	quotedNameToken           // a name in backquotes
	numberToken               // with its unit, if it has one
	textToken
	unclosedToken // a quote that runs to the end
	strayToken    // a character that means nothing here
)

type token struct {
	Span
	kind tokenKind
	text string // without quotes and escapes; a sign in its main spelling
}

func (t token) is(signs ...string) bool { return t.kind == signToken && slices.Contains(signs, t.text) }

func (t token) isName() bool { return t.kind == nameToken || t.kind == quotedNameToken }

var (
	reserved = []string{"and", "or", "not", "in", "true", "false", "none", "never", "self", "it"}
	// signs has the longer ones first.
	signs    = []string{"<=", ">=", "==", "!=", "&&", "||", "<", ">", "!", "+", "-", "*", "/", "%", "(", ")", "[", "]", ",", "."}
	spelling = map[string]string{"&&": "and", "||": "or", "!": "not"}
	escapes  = map[byte]byte{'n': '\n', 't': '\t', 'r': '\r', '\\': '\\', '\'': '\'', '"': '"'}
)

// tokenize never fails, so that tools can read a text that is half typed. The last token is an endToken.
func tokenize(text string) []token {
	var tokens []token
	for at := 0; ; {
		at = len(text) - len(strings.TrimLeftFunc(text[at:], unicode.IsSpace))
		if at == len(text) {
			return append(tokens, token{Span: Span{at, at}})
		}
		kind, content, length := scan(text[at:])
		tokens = append(tokens, token{Span{at, at + length}, kind, content})
		at += length
	}
}

func scan(rest string) (kind tokenKind, content string, length int) {
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case isDigit(first), first == '.' && len(rest) > 1 && isDigit(rune(rest[1])):
		length = numberLength(rest)
		return numberToken, rest[:length], length
	case startsName(first):
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, continuesName))]
		if slices.Contains(reserved, word) {
			return signToken, word, len(word)
		}
		return nameToken, word, len(word)
	case first == '`':
		return scanQuoted(rest, quotedNameToken)
	case first == '\'', first == '"':
		return scanQuoted(rest, textToken)
	}
	for _, sign := range signs {
		if !strings.HasPrefix(rest, sign) {
			continue
		}
		if word, ok := spelling[sign]; ok {
			return signToken, word, len(sign)
		}
		return signToken, sign, len(sign)
	}
	return strayToken, rest[:size], size
}

func isDigit(r rune) bool    { return '0' <= r && r <= '9' }
func startsName(r rune) bool { return r == '_' || unicode.IsLetter(r) }

func continuesName(r rune) bool { return startsName(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// numberLength takes in all that touches a number, so that 3x is one bad number and not two tokens.
func numberLength(rest string) int {
	for i, r := range rest {
		isExponentSign := (r == '-' || r == '+') && (rest[i-1] == 'e' || rest[i-1] == 'E')
		if !continuesName(r) && r != '.' && !isExponentSign {
			return i
		}
	}
	return len(rest)
}

// scanQuoted reads up to the closing quote. A text has escapes; in a name, a backquote is doubled.
func scanQuoted(rest string, kind tokenKind) (tokenKind, string, int) {
	var content []byte
	for i := 1; i < len(rest); i++ {
		b, next := rest[i], byte(0)
		if i+1 < len(rest) {
			next = rest[i+1]
		}
		switch {
		case kind == textToken && b == '\\' && escapes[next] != 0:
			b = escapes[next]
			i++
		case kind == quotedNameToken && b == '`' && next == '`':
			i++
		case b == rest[0]:
			return kind, string(content), i + 1
		}
		content = append(content, b)
	}
	return unclosedToken, rest[:1], len(rest)
}

// QuoteName writes a key's name as an expression must: in backquotes, unless it is a plain word.
func QuoteName(name string) string {
	if tokens := tokenize(name); tokens[0].kind == nameToken && tokens[0].text == name {
		return name
	}
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}

var textEscaper = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\t", `\t`, "\r", `\r`)

// QuoteText writes a text as a literal.
func QuoteText(text string) string { return "'" + textEscaper.Replace(text) + "'" }

// Name is a place where an expression names something.
type Name struct {
	// Span includes any backquotes.
	Span
	Text string
}

// KeySpans lists the names in a text that may be keys': all but those of functions and fields.
// An enum's words are among them, but none of those can be a key's name too.
func KeySpans(text string) []Name {
	var names []Name
	tokens := tokenize(text)
	for i, t := range tokens {
		isField := i > 0 && tokens[i-1].is(".")
		if t.isName() && !isField && !tokens[i+1].is("(") {
			names = append(names, Name{t.Span, t.text})
		}
	}
	return names
}
