package document

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Mend returns as much of a broken file as YAML can read, as UTF-8 with line feeds. It closes
// brackets and quotes that are left open, and empties lines that it cannot read, so all that is
// left has the line and column that it had. The result is empty if nothing can be read.
func Mend(data []byte) []byte {
	const mostParses = 100
	m := mender{parsesLeft: min(mostParses, 4*MaxBytes/(len(data)+1))}
	if len(data) > MaxBytes {
		return nil
	}
	lines := strings.Split(strings.Map(asText, string(ToUTF8(data))), "\n")
	fault := m.firstFault(lines)
	for fault.line > 0 && m.parsesLeft > 0 {
		lines, fault = m.mendOne(lines, fault)
	}
	if fault.line > 0 {
		return nil
	}
	return []byte(strings.Join(lines, "\n"))
}

func asText(r rune) rune {
	if isNonText(r) {
		return utf8.RuneError
	}
	return r
}

type mender struct{ parsesLeft int }

// fault is where a parse stopped, and where the value that it was reading began. line is 0 if it did not stop.
type fault struct{ line, from int }

func (m *mender) firstFault(lines []string) fault {
	m.parsesLeft--
	p := Parser{Report: &Report{}}
	text := strings.Join(lines, "\n")
	if p.Parse("", []byte(text)) != nil || strings.TrimSpace(text) == "" {
		return fault{}
	}
	line := min(p.Report.errors[len(p.Report.errors)-1].Origin.Line, len(lines))
	return fault{line, min(cmp.Or(p.openedLine, line), line)}
}

// mendOne makes the smallest change after which the parser gets further. Failing that, it drops the rest of the file.
func (m *mender) mendOne(lines []string, f fault) ([]string, fault) {
	changes := []func(lines []string){
		func(lines []string) { closeLast(lines[:f.from]) },
		func(lines []string) { lines[f.line-1] = "" },
		func(lines []string) { lines[max(f.line-2, 0)] = "" },
		func(lines []string) { emptyBlock(lines[f.line-1:]) },
		func(lines []string) { emptyBlock(lines[f.from-1:]) },
	}
	best, furthest := lines, f
	for _, change := range changes {
		changed := slices.Clone(lines)
		change(changed)
		next := m.firstFault(changed)
		if next.line == 0 {
			return changed, next
		}
		if next.line > furthest.line+1 {
			best, furthest = changed, next
		}
	}
	if furthest == f {
		best = lines[:f.line-1]
		furthest = m.firstFault(best)
	}
	return best, furthest
}

// closeLast closes what is open in the last of the lines that leaves something open.
func closeLast(lines []string) {
	for i, line := range slices.Backward(lines) {
		if missing := closers(line); missing != "" {
			lines[i] += missing
			return
		}
	}
}

// closers gives what a line lacks to close the quote and the brackets that it opens.
func closers(line string) string {
	var open []byte
	for t := range tokens([]byte(line)) {
		switch first := line[t.start]; {
		case t.mark == '[':
			open = append(open, ']')
		case t.mark == '{':
			open = append(open, '}')
		case t.mark == ']' || t.mark == '}':
			open = open[:max(len(open)-1, 0)]
		case (first == '"' || first == '\'') && (t.end == t.start+1 || line[t.end-1] != first):
			open = append(open, first)
		}
	}
	slices.Reverse(open)
	return string(open)
}

// emptyBlock empties the first line, and those after it that are indented further.
func emptyBlock(lines []string) {
	indentation := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	first := indentation(lines[0])
	for i, line := range lines {
		if i > 0 && strings.TrimSpace(line) != "" && indentation(line) <= first {
			return
		}
		lines[i] = ""
	}
}
