package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/edit"
)

// Details is all that the Details panel shows of a part.
type Details struct {
	Part      Part     `json:"part"`
	Help      string   `json:"help,omitempty"`
	Fields    []Field  `json:"fields"`
	Ancestors []string `json:"ancestors"`
	Aborts    Aborts   `json:"aborts,omitzero"`
}

// Aborts has the nodes that an observer can abort, each with all that is beneath it.
type Aborts struct {
	Self  []string `json:"self,omitempty"`
	Lower []string `json:"lower,omitempty"`
}

// Field is one control, or a group of them.
type Field struct {
	Path     []string    `json:"path"`
	Form     edit.Form   `json:"form"`
	Text     string      `json:"text"`
	Name     string      `json:"name"`
	Help     string      `json:"help,omitempty"`
	Type     string      `json:"type"`
	Forms    []edit.Form `json:"forms"`
	Group    string      `json:"group,omitempty"`
	Required bool        `json:"required,omitempty"`
	Default  string      `json:"default,omitempty"`
	Min      string      `json:"min,omitempty"`
	Max      string      `json:"max,omitempty"`
	Choices  []string    `json:"choices,omitempty"`
	Keys     []string    `json:"keys,omitempty"`
	KeyTypes []string    `json:"keyTypes,omitempty"`
	Fields   []Field     `json:"fields,omitempty"`
	Blank    *Field      `json:"blank,omitempty"`
	Problem  string      `json:"problem,omitempty"`
}

// Details describes a part of a project.
func (d *Describer) Details(project *edit.Project, p *edit.Part) Details {
	details := Details{Part: d.Part(p), Fields: []Field{}, Ancestors: []string{}, Aborts: abortsOf(p)}
	if p.Type != nil {
		details.Help = p.Type.Help
	}
	for above := p.Parent; above != nil; above = above.Parent {
		details.Ancestors = slices.Insert(details.Ancestors, 0, above.ID)
	}
	fields, problems := p.Fields(), map[*edit.Field]string{}
	for _, problem := range project.Problems() {
		if problem.Part == nil || problem.Part.Value() != p.Value() {
			continue
		}
		f := problem.Field(fields)
		if f == nil {
			f = missingField(fields, problem.Cause)
		}
		problems[f] = cmp.Or(problems[f], problem.Message())
	}
	for _, f := range fields {
		// A decorator that never refuses has nothing to turn round or to observe.
		isIdle := p.Kind == bt.KindDecorator && f.Common && f.Entry == nil && p.Type != nil && !edit.IsCondition(p.Type)
		if !isIdle {
			details.Fields = append(details.Fields, describeField(p.Tree, f, problems))
		}
	}
	return details
}

// missingField returns the required field that a problem with the whole part names, or nil.
func missingField(fields []*edit.Field, cause string) *edit.Field {
	for _, f := range fields {
		if f.Required && f.Entry == nil && strings.Contains(cause, strconv.Quote(f.Name)) {
			return f
		}
	}
	return nil
}

var shapeNames = map[edit.Shape]string{edit.List: "list", edit.Map: "map", edit.Condition: "condition"}

func describeField(t *edit.Tree, f *edit.Field, problems map[*edit.Field]string) Field {
	field := Field{
		Path: f.Path, Name: f.Name, Help: f.Help, Type: cmp.Or(shapeNames[f.Shape], f.KeyType.Name), Forms: f.Forms(), Group: f.Group,
		Required: f.Required, Default: f.DefaultText(), Min: f.Min, Max: f.Max, Choices: f.Constants(), Problem: problems[f],
	}
	field.Form, field.Text = f.Setting()
	if f.Unknown && field.Problem == "" {
		field.Problem = "the type has no such property"
	}
	if slices.Contains(field.Forms, edit.FromKey) {
		field.KeyTypes = f.KeyTypes()
		for _, k := range t.Keys() {
			if f.Fits(k.Type) {
				field.Keys = append(field.Keys, k.Name)
			}
		}
	}
	for _, inner := range f.Fields {
		field.Fields = append(field.Fields, describeField(t, inner, problems))
	}
	if f.Blank != nil {
		field.Blank = new(describeField(t, f.Blank, nil))
	}
	return field
}

// abortsOf follows rules 18 to 24. A gate listens once its node has been refused, and for as long as
// the branches above it only fail, so what it can abort is the later children of the Selectors above it.
func abortsOf(p *edit.Part) (aborts Aborts) {
	mode := p.AbortMode()
	if mode == bt.Self || mode == bt.Both {
		aborts.Self = []string{p.Parent.ID}
	}
	if mode != bt.LowerPriority && mode != bt.Both {
		return aborts
	}
	for node := p.Parent; node.Parent != nil; node = node.Parent {
		for _, sibling := range node.Siblings() {
			isLower := node.Parent.IsBuiltin("Selector") && sibling.Index > node.Index
			isRival := node.Parent.IsBuiltin("UtilitySelector") && node == p.Parent && sibling != node
			if isLower || isRival {
				aborts.Lower = append(aborts.Lower, sibling.ID)
			}
		}
	}
	return aborts
}
