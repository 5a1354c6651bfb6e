package edit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// nodeRename carries a part's new name into the scenarios and stubs that have the old one.
type nodeRename struct {
	*change
	part     *Part
	from, to string
	// step matches a line of a trace, or a cue, that is about the old name. Its groups are the text round that.
	step *regexp.Regexp
}

// followName must be called before the part's own name changes.
func (c *change) followName(p *Part, to string) (err error) {
	from := p.Value().Get("name").String()
	if from == "" || to == "" || from == to {
		return nil
	}
	name := strings.Join(strings.Fields(regexp.QuoteMeta(display.Escaped(from))), `[ \t]+`)
	step := regexp.MustCompile(`(?m)^([ \t\d]*(?:enter|exit|refuse|abort|aborting|service)[ \t]+)` + name + `((?:[ \t]+(?:succeeded|failed|aborted))?[ \t]*)$`)
	r := nodeRename{c, p, from, to, step}
	for _, f := range c.Files() {
		if l := c.Load(f); slices.Contains(l.stubbedTrees(), p.Tree) {
			err = cmp.Or(err, r.inFile(l))
		}
	}
	return err
}

func (r nodeRename) inFile(l *Load) error {
	top := l.file.top()
	changes := r.inKeys(top.Get("stubs"), l.stubbedTrees())
	for _, run := range l.file.runs() {
		trees := l.treesRunBy(run)
		if !slices.Contains(trees, r.part.Tree) {
			continue
		}
		changes = append(changes, r.inKeys(run.Get("stubs"), trees)...)
		steps := slices.Concat(top.Field("expect").Items(), run.Field("expect").Items())
		for _, event := range run.Field("events").Items() {
			steps = append(steps, event.Value.Field("after").Items()...)
			for _, section := range []string{"finish", "passes", "enable"} {
				changes = append(changes, r.inKeys(event.Value.Get(section), trees)...)
			}
		}
		changes = append(changes, r.inSteps(l, steps, trees)...)
	}
	if len(changes) == 0 {
		return nil
	}
	if err := r.open(l.file); err != nil {
		return err
	}
	for _, change := range changes {
		change()
	}
	return nil
}

// inKeys plans the changes to a mapping whose keys are names, types or paths. An entry that other parts need as well is copied.
func (r nodeRename) inKeys(m *splice.Value, trees []*Tree) (changes []func()) {
	for _, entry := range m.Fields() {
		renamed := withStep(entry.Name(), r.from, r.to)
		if entry.Name() == r.from {
			renamed = r.to // it may have a slash of its own
		}
		switch {
		case renamed == entry.Name() || m.Named(renamed) != nil:
		case !r.isShared(trees, "name", "type"):
			changes = append(changes, func() { entry.Key.SetText(renamed) })
		case entry.Name() == r.from && r.part.TypeName() != r.from:
			changes = append(changes, func() { appendTo(m, splice.NewField(renamed, entry.Value.Copy())) })
		}
	}
	return changes
}

func (r nodeRename) inSteps(l *Load, steps []*splice.Entry, trees []*Tree) (changes []func()) {
	for _, entry := range steps {
		v := entry.Value
		if !r.step.MatchString(v.String()) {
			continue
		}
		if r.isShared(trees, "name") {
			note := fmt.Sprintf("%s still expects %s, since another node has that name too. Run the tests.", l.file.Path, document.Quote(r.from))
			r.outcome.Notes = append(r.outcome.Notes, note)
			return nil
		}
		renamed := r.step.ReplaceAllString(v.Text, "${1}"+strings.ReplaceAll(display.Escaped(r.to), "$", "$$")+"${2}")
		changes = append(changes, func() { v.SetText(renamed) })
	}
	return changes
}

// isShared reports whether the old name will still stand in one of these fields of a part.
func (r nodeRename) isShared(trees []*Tree, fields ...string) (shared bool) {
	own := r.part.Value().Field("name")
	for _, t := range trees {
		for _, p := range t.Parts() {
			for _, name := range fields {
				f := p.Value().Field(name)
				shared = shared || f != nil && f != own && f.Value.String() == r.from
			}
		}
	}
	return shared
}

// treesRunBy returns a run's tree and all that it can call.
func (l *Load) treesRunBy(run *splice.Value) (trees []*Tree) {
	add := func(t *Tree) {
		if t != nil && !slices.Contains(trees, t) {
			trees = append(trees, t)
		}
	}
	add(l.treeOfRun(run))
	for i := 0; i < len(trees); i++ {
		for _, call := range trees[i].names().calls {
			if call.isDynamicCall() {
				return l.visibleTrees()
			}
			add(call.Callee())
		}
	}
	return trees
}
