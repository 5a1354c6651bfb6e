package importer_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/lang/scenario"
	"github.com/kinome/kinome/treefile/importer"
)

func filesOf(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return files
}

func importText(t *testing.T, text string, poll bool) *importer.Result {
	t.Helper()
	result, err := importer.Import("source", importer.Options{FS: filesOf("source", text), Poll: poll})
	require.NoError(t, err, text)
	return result
}

func notesOf(result *importer.Result) string {
	var lines []string
	for _, note := range result.Notes {
		lines = append(lines, note.String())
	}
	return strings.Join(lines, "\n")
}

// differences leaves out the two notes that hold for nearly every tree.
func differences(result *importer.Result) []string {
	var texts []string
	for _, note := range result.Notes {
		if !strings.Contains(note.Text, "starts again by itself") && !strings.Contains(note.Text, "its test is an observer") &&
			!strings.Contains(note.Text, "no node writes these keys") {
			texts = append(texts, note.String())
		}
	}
	return texts
}

// play runs an imported file in updates of 100 ms. It gives the trace as "1A" for a start in update 1,
// and "1A+", "1A-" and "1A!" for success, failure and abort.
func play(t *testing.T, result *importer.Result, stubs, events string, updates int) []string {
	t.Helper()
	text := fmt.Sprintf("%s\nstubs: {%s}\nrun: {step: 100ms, updates: %d, events: [%s]}\n", result.YAML, stubs, updates, events)
	file, err := scenario.OpenFS(filesOf("run.yaml", text), "run.yaml")
	require.NoError(t, err, text)
	var out strings.Builder
	require.NoError(t, file.Run(&out, scenario.Mode{}))
	var trace []string
	for line := range strings.Lines(out.String()) {
		words := strings.Fields(line)
		trace = append(trace, words[0]+words[2]+map[string]string{"succeeded": "+", "failed": "-", "aborted": "!"}[words[len(words)-1]])
	}
	return trace
}

// behaviour is a tree, what its leaves do, and what must come of it.
type behaviour struct {
	name, tree, stubs, events string
	// trace ends with "3ok" or "3no" if the tree ends, in update 3.
	trace string
	// note is part of the one note that is expected, beyond the general ones.
	note string
	poll bool
}

const updates = 8

// check expects a source that runs Ok or No after the tree, and then stays there.
func (b behaviour) check(t *testing.T, source string) {
	t.Helper()
	result := importText(t, source, b.poll)
	stubs := strings.TrimSuffix("ok: {after: never}, no: {after: never}, "+b.stubs, ", ")
	assert.Equal(t, b.trace, strings.Join(play(t, result, stubs, b.events, updates), " "), "%s", result.YAML)
	if b.note == "" {
		assert.Empty(t, differences(result))
	} else {
		assert.Contains(t, strings.Join(differences(result), "\n"), b.note)
	}
}

// xmlFile wraps a tree, which may be followed by "|" and more for the file.
func xmlFile(format, tree string) string {
	tree, more, _ := strings.Cut(tree, " | ")
	return fmt.Sprintf(`<root %s main_tree_to_execute="Main"><BehaviorTree ID="Main">
<Fallback><Sequence>%s<ok/></Sequence><no/></Fallback>
</BehaviorTree>%s</root>`, format, tree, more)
}

// jsonTree spells "Type:property=value(child child)" as a behavior3 tree. A title follows "@", and "Is..." are conditions.
func jsonTree(id, tree string) map[string]any {
	words := strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(tree))
	nodes := map[string]any{}
	var read func() string
	read = func() string {
		word, title, _ := strings.Cut(words[0], "@")
		parts, id := strings.Split(word, ":"), "n"+strconv.Itoa(len(nodes))
		properties := map[string]any{}
		for _, p := range parts[1:] {
			name, value, _ := strings.Cut(p, "=")
			if properties[name] = value; json.Valid([]byte(value)) {
				properties[name] = json.RawMessage(value)
			}
		}
		node := map[string]any{"name": parts[0], "properties": properties, "title": strings.NewReplacer("[", "(", "]", ")").Replace(title)}
		if nodes[id], words = node, words[1:]; strings.HasPrefix(word, "Is") {
			node["category"] = "condition"
		}
		if len(words) > 0 && words[0] == "(" {
			children := []string{}
			for words = words[1:]; words[0] != ")"; {
				children = append(children, read())
			}
			node["children"], words = children, words[1:]
		}
		return id
	}
	return map[string]any{"id": id, "title": id, "root": read(), "nodes": nodes}
}

func marshal(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	require.NoError(t, err)
	return string(text)
}
