package replay

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/lang/loader"
)

// writer writes a script as a file.
type writer struct {
	*script
	slots    []slot // that the tree uses, in its order
	used     map[slot]string
	keyNames *names
	entities *names
	lines    []string
	nodeAt   map[int]*node // by line of the tree
}

// file is a scenario's text.
type file struct {
	text   string
	nodeAt map[int]*node // by line
}

var plainWords = regexp.MustCompile(`^-?[\pL\pN_.$][\pL\pN_.$+/ -]*$`)

// word writes a constant or a name, in quotes only if YAML needs them.
func word(text string) string {
	if plainWords.MatchString(text) && !strings.HasSuffix(text, " ") && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}

func constant(text string) string {
	if strings.HasPrefix(text, "$") {
		text = "$" + text
	}
	return word(text)
}

func flow(fields ...string) string { return "{" + strings.Join(fields, ", ") + "}" }

func list(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

// isPrivate is true for a key that a subtree has to itself, which is named after the call.
func isPrivate(key string) bool { return strings.Contains(key, ".") }

func (s *script) file(notes []string, expect []string) file {
	w := &writer{script: s, used: map[slot]string{}, keyNames: newNames(), entities: newNames("none", "self", "false", "0"), nodeAt: map[int]*node{}}
	w.node(s.tree, "    ", "    ")
	tree := w.lines

	w.lines = nil
	for _, note := range notes {
		w.line("# %s", display.Escaped(note))
	}
	w.line("format: %d", loader.Format)
	starts := w.declareKeys()
	name := word(s.entries[0].Tree.Name)
	w.line("trees:\n  %s:", name)
	f := file{nodeAt: map[int]*node{}}
	for i, n := range w.nodeAt {
		f.nodeAt[len(w.lines)+2+i] = n
	}
	w.lines = append(w.lines, tree...)
	w.line("run:\n  step: %s\n  updates: %d", s.step(1), s.update(s.last))
	w.events(starts)
	if expect != nil {
		w.line("expect: |")
		for _, line := range expect {
			w.line("  %s", line)
		}
	}
	f.text = strings.Join(w.lines, "\n") + "\n"
	return f
}

func (w *writer) line(format string, args ...any) {
	w.lines = append(w.lines, fmt.Sprintf(format, args...))
}

// use gives the name of a slot's key, and has it declared.
func (w *writer) use(s slot) string {
	if w.used[s] == "" {
		id, wish := s.key, s.key[strings.LastIndex(s.key, "/")+1:]
		if s.node != nil {
			id, wish = s.node.id+"\x00"+properties[s.question], label(s.node)+" "+properties[s.question]
		}
		w.used[s], w.slots = w.keyNames.of(id, wish), append(w.slots, s)
	}
	return w.used[s]
}

// declareKeys gives the writes that must stand for defaults, since those cannot name entities.
func (w *writer) declareKeys() (starts []input) {
	enums := map[string]string{}
	var declarations []string
	for _, s := range w.slots {
		key := w.keys[s.key]
		typ, value := key.Type, cmp.Or(w.start[s.key], key.Default)
		if start, known := w.start[s.key]; known {
			value = start
		}
		switch {
		case s.node != nil && isYesOrNo(s.question):
			typ, value = "bool", cmp.Or(w.initial[s], "true")
		case s.node != nil:
			typ, value = "string", w.initial[s]
		case key.Form == record.FormText:
			typ = "string"
		case key.Form == record.FormWord:
			words := make([]string, len(key.Choices))
			for i, choice := range key.Choices {
				words[i] = word(choice)
			}
			enums[list(words)] = cmp.Or(enums[list(words)], "enum"+strconv.Itoa(len(enums)+1))
			typ = enums[list(words)]
		case key.Form == record.FormEntity && value != "" && value != "none":
			starts, value = append(starts, input{moment: moment{update: 1}, slot: &s, value: value}), ""
		}
		declaration := word(typ)
		if value != "" && (typ == "string" || !slices.Contains([]string{"false", "0", "0s", "0 0", "none"}, value)) || key.Form == record.FormWord {
			declaration = flow("type: "+word(typ), "default: "+w.value(s, value))
		}
		declarations = append(declarations, "  "+word(w.used[s])+": "+declaration)
	}
	for i, words := range slices.Sorted(maps.Keys(enums)) {
		if i == 0 {
			w.line("key-types:")
		}
		w.line("  %s: {enum: %s}", enums[words], words)
	}
	if len(declarations) > 0 {
		w.lines = append(append(w.lines, "keys:"), declarations...)
	}
	return starts
}

func (w *writer) value(s slot, exact string) string {
	switch form := w.keys[s.key].Form; {
	case s.node == nil && form == record.FormVector:
		x, y, _ := strings.Cut(exact, " ")
		return list([]string{word(x), word(y)})
	case s.node == nil && form == record.FormEntity && strings.Contains(exact, "#"):
		return word(w.entities.of(exact, exact[:strings.LastIndex(exact, "#")]))
	}
	return constant(exact)
}

// eventFields are in the order in which a scenario carries them out.
var eventFields = []string{"set", "finish", "enable", "agent"}

// event is the inputs of one moment that can share a line.
type event struct {
	moment
	fields  [4][]string
	names   []string
	writers []string
	last    int // of the fields that it has
}

func (w *writer) events(starts []input) {
	inputs := slices.Concat(starts, w.inputs)
	slices.SortStableFunc(inputs, func(a, b input) int {
		return cmp.Or(cmp.Compare(a.update, b.update), cmp.Compare(min(len(a.after), 1), min(len(b.after), 1)))
	})
	var events []*event
	for _, in := range inputs {
		field, name, text := w.entry(in)
		if text == "" || in.update > w.update(w.last) {
			continue
		}
		if n := len(events); n == 0 || events[n-1].moment != in.moment || events[n-1].last > field || slices.Contains(events[n-1].names, name) {
			events = append(events, &event{moment: in.moment})
		}
		e := events[len(events)-1]
		e.fields[field], e.names, e.last = append(e.fields[field], text), append(e.names, name), field
		if in.writer != "" && !slices.Contains(e.writers, in.writer) && in.after != "service "+in.writer {
			e.writers = append(e.writers, in.writer)
		}
	}
	var lines []string
	for update := 1; update <= w.update(w.last); update++ {
		if w.step(update) != w.step(1) {
			lines = append(lines, fmt.Sprintf("    - {update: %d, step: %s}", update, w.step(update)))
		}
		for ; len(events) > 0 && events[0].update <= update; events = events[1:] {
			lines = append(lines, "    - "+events[0].String())
		}
	}
	if len(lines) > 0 {
		w.lines = append(append(w.lines, "  events:"), lines...)
	}
}

// entry gives no text for a write to a key that the tree does not use.
func (w *writer) entry(in input) (field int, name, text string) {
	switch {
	case in.slot != nil && w.used[*in.slot] == "":
		return 0, "", ""
	case in.slot != nil:
		name = word(w.used[*in.slot])
		return 0, name, name + ": " + w.value(*in.slot, in.value)
	case in.finishes != nil:
		name = word(w.handle(in.finishes))
		return 1, name, name + ": " + in.value
	case in.enable != nil:
		name = word(w.handle(in.enable))
		return 2, name, name + ": " + in.value
	}
	return 3, "", in.value
}

func (e *event) String() string {
	fields := []string{"update: " + strconv.Itoa(e.update)}
	if e.after != "" {
		fields = append(fields, "after: "+word(e.after))
	}
	if e.times > 1 {
		fields = append(fields, "times: "+strconv.Itoa(e.times))
	}
	for i, entries := range e.fields {
		if eventFields[i] == "agent" && len(entries) > 0 {
			fields = append(fields, "agent: "+entries[0])
		} else if len(entries) > 0 {
			fields = append(fields, eventFields[i]+": "+flow(entries...))
		}
	}
	if len(e.writers) > 0 {
		return flow(fields...) + " # by " + strings.Join(e.writers, ", ")
	}
	return flow(fields...)
}

// text gives a step as a trace has it, without the update.
func (s step) text() string {
	text := s.kind.String() + " " + display.Escaped(label(s.node))
	if s.kind == bt.EventExit {
		text += " " + s.result.String()
	}
	return text
}

// trace gives the lines that a scenario prints for some steps.
func trace(steps []step) []string {
	lines := []string{}
	for _, s := range steps {
		if s.node.HasName && s.kind != bt.EventRefuse && s.kind != bt.EventAbort {
			lines = append(lines, strconv.Itoa(s.update)+" "+s.text())
		}
	}
	return lines
}
