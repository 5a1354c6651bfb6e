package edit_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/edit/edittest"
	"github.com/kinome/kinome/internal/lang/edit/splice"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// TestRandomEdits makes runs of edits on the project's files in each of their variants.
// KINOME_SEED chooses other runs.
func TestRandomEdits(t *testing.T) {
	all := edittest.Files(t)
	seed, _ := strconv.ParseUint(os.Getenv("KINOME_SEED"), 10, 64)
	registry, err := scenario.Registry(filepath.Join(edittest.Root(t), "assets/catalogue.yaml"))
	require.NoError(t, err)
	for v, variant := range edittest.Variants {
		t.Run(variant.Name, func(t *testing.T) {
			t.Parallel()
			random, made := rand.New(rand.NewPCG(seed, uint64(v))), 0
			for i, name := range slices.Sorted(maps.Keys(all)) {
				// The many small scenarios are alike, so each variant takes its share of them.
				steps := map[bool]int{true: 25, false: 3}[path.Base(name) == "odd.yaml"]
				if strings.HasPrefix(name, "testdata/scenarios") && i%len(edittest.Variants) != v {
					continue
				}
				p := edit.NewProject(func(string) *catalogue.Registry { return registry })
				p.Put("a.yaml", variant.Of(all[name]))
				require.Empty(t, p.File("a.yaml").Locked, name)
				made += (&editor{t, random, p}).run(steps)
			}
			require.Greater(t, made, 50)
		})
	}
}

type editor struct {
	*testing.T
	random *rand.Rand
	p      *edit.Project
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func (r *editor) run(steps int) (made int) {
	original, states := r.p.File("a.yaml").Data, []map[string]state(nil)
	var done []edit.Outcome
	for range steps {
		trees := slices.DeleteFunc(slices.Clone(r.p.Trees()), func(t *edit.Tree) bool { return t.Root() == nil })
		if len(trees) == 0 {
			break
		}
		tree := pick(r.random, trees)
		e, before, old := r.choose(tree), r.p.File("a.yaml"), statesOf(r.p)
		isShared := strings.ContainsAny(before.Text(), "&") && slices.ContainsFunc(tree.Parts(), func(p *edit.Part) bool {
			return p.Anchor != "" || p.Value().Named("<<") != nil || strings.ContainsAny(splice.Format(p.Value()), "&*")
		})
		// An only part that was written without a list has to be indented for a second.
		lacksList := slices.ContainsFunc(tree.Parts(), func(p *edit.Part) bool { return p.Parent != nil && p.Entry.Key != nil })
		first, last := tree.Entry.Lines()
		oldName := r.nameThatChanges(tree, e)
		outcome, err := r.p.Apply(e)
		after := r.p.File("a.yaml")
		story := fmt.Sprintf("%+v\n%s\n---- became ----\n%s", e, before.Text(), after.Text())
		require.NoError(r, err, story)

		r.checkText(e, before, after, story)
		switch {
		case isShared || lacksList:
		case oldName != "" && before.IsScenario():
			r.checkOnlyNameChanged(oldName, before.Text(), after.Text(), story)
		default:
			r.checkLines(e, before.Text(), after.Text(), first, last, story)
		}
		if !isShared {
			r.checkParts(e, old, statesOf(r.p), outcome, story)
		}
		done, states = append(done, outcome), append(states, old)
	}
	for i, outcome := range slices.Backward(done) {
		r.p.Revert(outcome.Changes)
		require.Equal(r, states[i], statesOf(r.p), "undo gives the parts back, with their IDs")
	}
	require.Equal(r, original, r.p.File("a.yaml").Data)
	return len(done)
}

var awkwardTexts = []string{"Plain", "two words", "a: b", "x #y", "[1, 2", "null", "12", `it's "so"`, "*star", "two\nlines", "Größe 😀", "- dash"}

// choose makes an edit that should not be refused.
func (r *editor) choose(t *edit.Tree) edit.Edit {
	part := pick(r.random, t.Parts())
	parents := slices.DeleteFunc(slices.Clone(t.Parts()), func(p *edit.Part) bool {
		return !p.IsNode() || part.IsNode() && p.Kind != bt.KindComposite
	})
	e := edit.Edit{Tree: t.Ref(), ID: part.ID, IDs: ids(part.ID)}
	var parent *edit.Part
	if len(parents) > 0 {
		parent = pick(r.random, parents)
		e.To.Parent = parent.ID
		if siblings := slices.Concat(parent.Children, parent.Decorators); len(siblings) > 0 && r.random.IntN(4) > 0 {
			e.To.Before = pick(r.random, siblings).ID
		}
	}
	types := map[bt.Kind][]string{
		bt.KindTask: {"Wait", "Idle"}, bt.KindComposite: {"Sequence", "RandomSelector", "UtilitySelector"},
		bt.KindDecorator: {"Cooldown", "Or", "Loop"}, bt.KindService: {"FindNearest"},
	}
	e.Op = pick(r.random, []string{"add", "move", "move", "delete", "duplicate", "paste", "wrap", "extract", "change-type", "disable", "note", "set", "set", "add-key"})
	e.Type, e.Name, e.Disabled = pick(r.random, types[part.Kind]), fmt.Sprint("New ", r.random.Uint32()), true
	switch {
	case e.Op == "add" && parent != nil, e.Op == "change-type" && (len(part.Children) == 0 || part.Kind == bt.KindComposite):
	case e.Op == "move" && parent != nil && part.Parent != nil && !isBeneath(parent, part):
	case e.Op == "paste" && parent != nil:
		var err error
		e.YAML, err = t.Copy(e.IDs)
		require.NoError(r, err)
	case (e.Op == "delete" || e.Op == "duplicate") && part.Parent != nil, e.Op == "extract" && part.IsNode(), e.Op == "disable":
	case e.Op == "wrap" && part.IsNode():
		e.Type = pick(r.random, types[bt.KindComposite])
	case e.Op == "note" && !strings.HasPrefix(t.File.Text(), "{"):
		e.Text = pick(r.random, awkwardTexts)
	case e.Op == "add-key":
		e.Type, e.Scope = "int", pick(r.random, []edit.Scope{edit.TreeScope, edit.FileScope})
	default:
		f := pick(r.random, slices.DeleteFunc(part.Fields(), func(f *edit.Field) bool { return f.Shape != edit.Single }))
		e.Op, e.Path, e.Form = "set", f.Path, pick(r.random, append(f.Forms(), edit.Absent))
		e.Text = strings.TrimPrefix(pick(r.random, awkwardTexts), "[")
	}
	return e
}

func isBeneath(p, top *edit.Part) bool {
	return p != nil && (p.Value() == top.Value() || isBeneath(p.Parent, top)) ||
		p != nil && p.Anchor != "" && strings.Contains(splice.Format(top.Value()), p.Anchor)
}

// checkText holds for every edit: the loader can read the file, its encoding stays, and so do its comments.
func (r *editor) checkText(e edit.Edit, before, after *edit.File, story string) {
	var report document.Report
	require.NotNil(r, (&document.Parser{Report: &report}).Parse("a.yaml", after.Data), story)
	require.NoError(r, report.Err(), story)
	if strings.Count(before.Text(), "\n") > 4 {
		require.Subset(r, edittest.Spelling(before.Data), edittest.Spelling(after.Data), story)
	}
	if slices.Contains([]string{"delete", "note", "change-type"}, e.Op) || e.Form == edit.Absent {
		return
	}
	for line := range strings.Lines(before.Text()) {
		if _, comment, found := strings.Cut(line, "# "); found {
			require.Contains(r, after.Text(), strings.TrimSpace(comment), story)
		}
	}
}

// nameThatChanges returns the name of the part that an edit renames, or nothing.
func (r *editor) nameThatChanges(t *edit.Tree, e edit.Edit) string {
	if !slices.Equal(e.Path, []string{"name"}) || e.Form != edit.Constant {
		return ""
	}
	part, err := t.Part(e.ID)
	require.NoError(r, err)
	return part.Value().Get("name").String()
}

// checkOnlyNameChanged is for a new name, which a scenario follows.
func (r *editor) checkOnlyNameChanged(name, before, after, story string) {
	removed, _ := edittest.Changed(before, after)
	firstWord := regexp.MustCompile(`\w+`).FindString(name) // the rest may be escaped
	for _, line := range removed {
		require.Contains(r, line, firstWord, story)
	}
}

// checkLines checks that no line changes outside the tree, and few inside it for a small edit.
func (r *editor) checkLines(e edit.Edit, before, after string, first, last int, story string) {
	removed, added := edittest.Changed(before, after)
	isJSON := before[0] == '{'
	switch e.Op {
	case "set", "disable":
		// In brackets of many lines, a new last field puts a comma on the line before.
		most := map[bool]int{true: 2, false: 1}[isJSON || strings.Contains(before, "inside braces")]
		require.LessOrEqual(r, len(added), most, story)
	case "delete":
		require.LessOrEqual(r, len(added), 2, story)
	case "add", "duplicate":
		require.LessOrEqual(r, len(removed), 3, story)
	}
	lines := strings.SplitAfter(before, "\n")
	if e.Op != "add-key" && e.Op != "paste" && e.Op != "note" {
		require.True(r, strings.HasPrefix(after, strings.Join(lines[:first-1], "")), story)
	}
	if e.Op != "add-key" || !isJSON {
		rest := slices.DeleteFunc(lines[last:], func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") })
		gone, _ := edittest.Changed(strings.Join(rest, ""), after)
		require.Empty(r, slices.DeleteFunc(gone, func(line string) bool { return line == "" }), story)
	}
}

// state is what an edit to other parts has to leave as it is.
type state struct{ parent, text, note, share string }

func statesOf(p *edit.Project) map[string]state {
	states := map[string]state{}
	for _, t := range p.Trees() {
		for _, part := range t.Parts() {
			s := state{text: part.TypeName() + " " + part.Title(), note: part.Note()}
			if part.ShareProperty() == "" {
				s.text += " " + part.Summary()
			}
			if part.Parent != nil {
				s.parent = part.Parent.ID
			}
			if share := part.Share(); share != nil {
				s.share = share.Value.String()
			}
			states[part.ID] = s
		}
	}
	return states
}

func (r *editor) checkParts(e edit.Edit, before, after map[string]state, outcome edit.Outcome, story string) {
	isDeleted := func(id string) bool {
		for ; id != "" && id != e.ID; id = before[id].parent {
		}
		return id != "" && e.Op == "delete"
	}
	for id, was := range before {
		now, exists := after[id]
		require.Equal(r, !isDeleted(id), exists, story)
		if was.share == "" || e.Op == "change-type" && was.parent == e.ID {
			now.share = was.share // a newcomer's weight gives its siblings one
		}
		if exists && id != e.ID {
			require.Equal(r, was, now, story)
		}
	}
	was, now := before[e.ID], after[e.ID]
	switch e.Op {
	case "move":
		require.Equal(r, state{e.To.Parent, was.text, now.note, now.share}, now, story)
		require.Subset(r, strings.Fields(now.note), strings.Fields(was.note), story) // with any remark on a weight that it no longer has
		if was.parent == now.parent && was.share != "" {
			require.Equal(r, was.share, now.share, story)
		}
	case "add":
		require.Equal(r, e.To.Parent, after[outcome.Select[0]].parent, story)
		require.Len(r, after, len(before)+1, story)
	case "paste", "duplicate":
		require.Equal(r, was.text, after[outcome.Select[0]].text, story)
		require.Equal(r, was.note, after[outcome.Select[0]].note, story)
	case "wrap":
		require.Equal(r, outcome.Select[0], now.parent, story)
	case "note":
		require.Equal(r, e.Text, now.note, story)
	case "set":
		part, err := treeOf(r, r.p, e.Tree).Part(e.ID)
		require.NoError(r, err, story)
		f, err := part.Field(e.Path)
		if e.Form == edit.Absent {
			require.True(r, err != nil || f.Entry == nil, story)
			return
		}
		form, text := f.Setting()
		require.Equal(r, e.Setting, edit.Setting{Path: e.Path, Form: form, Text: text}, story)
	}
}
