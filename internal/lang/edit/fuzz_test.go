package edit_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// FuzzHalfFinishedFiles looks at whatever a text editor may have saved, and edits each of its parts.
// An edit may be refused, but nothing may panic, and a file that could be read still can.
func FuzzHalfFinishedFiles(f *testing.F) {
	for _, text := range []string{
		"", "trees:", "trees: {T: }", "trees: [T]", "trees: {T: Idle}", "trees: {T: [a, b]}", "trees: {T: {keys: 3}}", "- a",
		"trees:\n  T:\n    type: Selector\n    children:\n      -\n      - Wait\n      - [x]\n      - {name: A, decorators: x}\n",
		"trees: {T: {type: UtilitySelector, scores: {a: b}, children: [{type: Subtree, tree: T, map: 3}, {type: Stub, set: [a]}]}}",
		"keys: {A: , B: [int], C: {default: 1}}\ntrees: {T: {type: Check, condition: {type: Or, conditions: [a, {key: $A}]}}}\nrun: [a, {events: b, checks: [c]}]",
		"trees: {T: {type: Idle, type: Wait}, T: {root: }}", "trees:\n  T: {type: Sequence, children: [type: Idle]}\n---\nx: 1",
	} {
		f.Add([]byte(text))
	}
	odd, err := os.ReadFile("edittest/testdata/odd.yaml")
	require.NoError(f, err)
	f.Add(odd[:len(odd)/2])
	registry, err := scenario.Registry()
	require.NoError(f, err)

	f.Fuzz(func(t *testing.T, data []byte) {
		p := edit.NewProject(func(string) *catalogue.Registry { return registry })
		p.Put("a.yaml", data)
		var edits []edit.Edit
		for _, problem := range p.Problems() {
			p.Remedies(problem)
		}
		for _, tree := range p.Trees() {
			for _, family := range p.Families(tree) {
				edits = append(edits, renameKey(tree.Ref(), family.Name, "New"))
			}
			for _, part := range tree.Parts()[:min(len(tree.Parts()), 5)] {
				edits = append(edits, lookAt(p, part)...)
			}
		}
		for _, e := range edits {
			outcome, _ := p.Apply(e)
			if len(outcome.Changes) > 0 {
				p.Put("b.yaml", p.File("a.yaml").Data)
				require.Empty(t, p.File("b.yaml").Locked)
				p.Restore("b.yaml", nil)
			}
			p.Revert(outcome.Changes)
			require.Equal(t, string(data), string(p.File("a.yaml").Data))
		}
	})
}

// lookAt asks all that the panels do about a part, and returns edits to it.
func lookAt(p *edit.Project, part *edit.Part) (edits []edit.Edit) {
	e := edit.Edit{Tree: part.Tree.Ref(), ID: part.ID, IDs: ids(part.ID), Type: "Sequence", Name: "New", Disabled: true, To: edit.Target{Parent: part.ID}}
	e.YAML, _ = part.Tree.Copy(e.IDs)
	_, _, _ = p.Source("", e.Tree, e.ID)
	part.Summary()
	part.Place()
	for _, e.Op = range []string{"add", "paste", "delete", "duplicate", "disable", "wrap", "change-type", "extract", "unshare"} {
		edits = append(edits, e)
	}
	var visit func(fields []*edit.Field)
	visit = func(fields []*edit.Field) {
		for _, f := range fields {
			f.Constants()
			f.KeyTypes()
			f.Complete("A + ", 4)
			if f.Entry != nil {
				for _, form := range []edit.Form{edit.Absent, edit.Constant} {
					e.Op, e.Setting = "set", edit.Setting{Path: f.Path, Form: form, Text: "IsSet"}
					edits = append(edits, e)
				}
			}
			visit(f.Fields)
		}
	}
	visit(part.Fields())
	return edits
}
