package edit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/edit"
	"github.com/kinome/kinome/internal/lang/scenario"
)

type files = map[string]string

func projectOf(t testing.TB, texts files, catalogues ...string) *edit.Project {
	registry, err := scenario.Registry(catalogues...)
	require.NoError(t, err)
	p := edit.NewProject(func(string) *catalogue.Registry { return registry })
	for path, text := range texts {
		p.Put(path, []byte(text))
	}
	return p
}

func textsOf(p *edit.Project) files {
	texts := files{}
	for _, f := range p.Files() {
		texts[f.Path] = string(f.Data)
	}
	return texts
}

func treeOf(t testing.TB, p *edit.Project, ref string) *edit.Tree {
	tree, err := p.Tree(ref)
	require.NoError(t, err)
	return tree
}

// partOf finds a part by its title.
func partOf(t testing.TB, p *edit.Project, tree, title string) *edit.Part {
	parts := treeOf(t, p, tree).Parts()
	i := slices.IndexFunc(parts, func(part *edit.Part) bool { return part.Title() == title })
	require.GreaterOrEqual(t, i, 0, "no part has the title %s", title)
	return parts[i]
}

// byTitles turns the titles that stand in an edit's IDs into IDs. An edit to parts is to the tree T unless it says otherwise.
func byTitles(t testing.TB, p *edit.Project, e edit.Edit) edit.Edit {
	ids := []*string{&e.ID, &e.Onto, &e.To.Parent, &e.To.Before}
	e.IDs = slices.Clone(e.IDs)
	for i := range e.IDs {
		ids = append(ids, &e.IDs[i])
	}
	if e.Tree == "" && e.File == "" && !strings.HasPrefix(e.Op, "rename") {
		e.Tree = "T"
	}
	for _, id := range ids {
		if *id != "" {
			*id = partOf(t, p, e.Tree, *id).ID
		}
	}
	return e
}

func errorsOf(p *edit.Project) (errs []string) {
	for _, problem := range p.Problems() {
		if !problem.IsWarning() {
			errs = append(errs, problem.String())
		}
	}
	return errs
}

// beforeAndAfter reads a text whose lines may start with < (only before) or > (only after), which then counts as a space.
// At the left margin, those are written << and >>.
func beforeAndAfter(marked string) (before, after string) {
	for line := range strings.Lines(strings.TrimPrefix(marked, "\n")) {
		switch {
		case strings.HasPrefix(line, "<<"):
			before += line[2:]
		case strings.HasPrefix(line, ">>"):
			after += line[2:]
		case line[0] == '<':
			before += " " + line[1:]
		case line[0] == '>':
			after += " " + line[1:]
		default:
			before, after = before+line, after+line
		}
	}
	return before, after
}

func setting(path string, form edit.Form, text string) edit.Setting {
	return edit.Setting{Path: strings.Split(path, "."), Form: form, Text: text}
}
