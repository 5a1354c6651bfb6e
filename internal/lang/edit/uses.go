package edit

import (
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
	"github.com/kinome/kinome/internal/lang/expr"
)

// Use is a place that names a key.
type Use struct {
	Name string
	// Part is nil in a scenario.
	Part                    *Part
	Read, Written, Observed bool

	file         *File
	value        *splice.Value // the scalar that has the name
	inExpression bool
	byDefault    *Field // the file leaves this field out, and its default is the key
}

// treeUse is a scalar that names a tree.
type treeUse struct {
	file   *File
	value  *splice.Value
	isCall bool // it is not put into a slot
}

// wordUse is a constant that is a word of an enum.
type wordUse struct {
	enum  string
	value *splice.Value
}

// uses collects the names in a tree, or in the part of a scenario that is about one tree.
type uses struct {
	keys  []Use
	trees []treeUse
	words []wordUse
	calls []*Part // static and dynamic

	file *File
	part *Part
}

// Uses returns the places in the tree that name keys.
func (t *Tree) Uses() []Use { return t.names().keys }

func (t *Tree) names() *uses {
	if t.uses != nil {
		return t.uses
	}
	t.uses = &uses{file: t.File}
	for _, p := range t.Parts() {
		t.uses.part = p
		for _, f := range p.Fields() {
			t.uses.field(f)
		}
		if p.IsCall() || p.isDynamicCall() {
			t.uses.calls = append(t.uses.calls, p)
		}
	}
	return t.uses
}

// AbortMode returns a decorator's abort mode, which may be its type's default.
func (p *Part) AbortMode() bt.AbortMode {
	given := &document.Node{Kind: document.Scalar, Text: p.Value().Get("aborts").String()}
	switch i := slices.IndexFunc(catalogue.AbortNames, given.Is); {
	case p.Kind != bt.KindDecorator:
	case i >= 0:
		return catalogue.AbortModes[i]
	case p.Type != nil && len(p.Type.Aborts) > 0:
		return p.Type.Aborts[0]
	}
	return bt.None
}

func (u *uses) field(f *Field) {
	for _, inner := range f.Fields {
		if f.Shape == Map && inner.Written {
			u.keys = append(u.keys, Use{Name: inner.Name, Part: u.part, Written: true, file: u.file, value: inner.Entry.Key})
			inner.Written = false // the rest is about its value
		}
		u.field(inner)
	}
	if f.Shape != Single || f.isName() {
		return
	}
	use := Use{Part: u.part, Written: f.Written, Read: f.Read || !f.Written, Observed: f.Observed, file: u.file, value: f.Value()}
	if u.part != nil && u.part.Kind == bt.KindDecorator {
		use.Observed = use.Read && u.part.AbortMode() != bt.None && (f.Observed || u.part.Type == nil || IsCondition(u.part.Type))
	}
	switch form, text := f.Setting(); form {
	case Absent:
		if form, name := classify(f.DefaultText()); form == FromKey {
			use.Name, use.byDefault = name, f
			u.keys = append(u.keys, use)
		}
	case FromKey:
		use.Name = text
		u.keys = append(u.keys, use)
	case Expression:
		u.expression(use)
	case Constant:
		u.constant(use, f)
	}
}

func (u *uses) expression(use Use) {
	use.inExpression = true
	for _, name := range expr.KeySpans(use.value.String()) {
		use.Name = name.Text
		u.keys = append(u.keys, use)
	}
}

// constant looks inside a constant: a game's struct may hold keys, and a constant may be a tree.
func (u *uses) constant(use Use, f *Field) {
	if f.typed {
		use.value = use.value.Get("value")
	}
	if holdsTrees(f.KeyType) {
		u.treeNames(use.value, u.part != nil && u.part.IsCall() && len(f.Path) == 1)
		return
	}
	u.enumWords(use.value, f.KeyType)
	var visit func(v *splice.Value, onlyKey bool)
	visit = func(v *splice.Value, onlyKey bool) {
		use.value = v
		switch form, text := classify(v.String()); {
		case v.Is(document.Mapping):
			for _, entry := range v.Fields() {
				visit(entry.Value, takesOnlyKey(f.KeyType, entry.Name()))
			}
		case v.Is(document.List):
			for _, item := range v.Entries {
				visit(item.Value, onlyKey)
			}
		case form == Expression:
			u.expression(use)
		case form == FromKey, (onlyKey || f.Undeclared) && f.tree.Key(text) != nil:
			use.Name = text
			u.keys = append(u.keys, use)
		}
	}
	visit(use.value, false)
}

// takesOnlyKey reports whether a field of a game's struct names a key with no $.
func takesOnlyKey(t catalogue.KeyType, field string) bool {
	return t.Form != nil && slices.ContainsFunc(t.Form.Fields, func(p catalogue.Property) bool {
		return p.Name == document.Kebab(field) && !p.TakesConstant
	})
}

func holdsTrees(t catalogue.KeyType) bool {
	return t.Go != nil && t.Innermost().Go == catalogue.TreeType
}

func (u *uses) enumWords(v *splice.Value, t catalogue.KeyType) {
	if v == nil || t.Enum == nil {
		return
	}
	for _, item := range (&splice.Entry{Value: v}).Items() {
		u.words = append(u.words, wordUse{t.Innermost().Name, item.Value})
	}
}

func (u *uses) treeNames(v *splice.Value, isCall bool) {
	if v == nil {
		return
	}
	for _, item := range (&splice.Entry{Value: v}).Items() {
		if name := item.Value.String(); name != "" && !strings.HasPrefix(name, "$") {
			u.trees = append(u.trees, treeUse{u.file, item.Value, isCall})
		}
	}
}

// DefaultText returns the field's default as a file would have it.
func (f *Field) DefaultText() string {
	if f.Declared && f.Default == nil && f.parent.Value() != nil {
		return f.tree.Load.Result().DeclaredDefault(f.parent.Value().Get("type").String(), f.Name)
	}
	return DefaultText(f.Default)
}

// rename changes the name in the use's scalar.
func (use Use) rename(to string) {
	text := use.value.Text
	if !use.inExpression {
		if strings.TrimPrefix(text, "$") == use.Name {
			use.value.SetText(strings.TrimSuffix(text, use.Name) + to)
		}
		return
	}
	respell(use.value, use.Name, expr.QuoteName(to))
}

// respell puts other text in the place of a name, throughout an expression.
func respell(expression *splice.Value, from, spelt string) {
	text := expression.Text
	for _, name := range slices.Backward(expr.KeySpans(text)) {
		if name.Text == from {
			text = text[:name.From] + spelt + text[name.To:]
		}
	}
	expression.SetText(text)
}
