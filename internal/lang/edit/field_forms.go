package edit

import (
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/document"
)

// isBareExpression reports whether the field holds an expression with no $( ) round it.
func (f *Field) isBareExpression() bool { return f.It != "" }

// Setting returns how the file gives the value, and its text without the marks of that form.
func (f *Field) Setting() (Form, string) {
	v := f.Value()
	switch {
	case v.Empty():
		return Absent, ""
	case f.Shape == Condition:
		return Constant, v.Get("type").String()
	case f.Shape != Single:
		return Constant, ""
	case f.typed && v.Get("value") != nil:
		return Constant, inline(v.Get("value"))
	case v.Kind != document.Scalar, f.isName():
		return Constant, inline(v)
	}
	form, text := classify(v.Text)
	switch {
	case form == Expression && f.tree.Key(v.Text[1:]) != nil: // a key may be named (x)
		return FromKey, v.Text[1:]
	case form == Constant && !f.TakesConstant:
		return FromKey, v.Text
	case form == Constant && f.isBareExpression():
		return Expression, v.Text
	}
	return form, text
}

// Forms lists the forms that the field can take, the usual one first.
func (f *Field) Forms() []Form {
	switch {
	case f.Unknown || f.Shape == Map || f.Shape == List && (f.List || !f.TakesKey):
		return []Form{}
	case f.Shape == Condition || !f.TakesKey:
		return []Form{Constant}
	case !f.TakesConstant:
		return []Form{FromKey}
	case f.isBareExpression():
		return []Form{Expression}
	}
	return []Form{Constant, FromKey, Expression}
}

// Fits reports whether the field can read a key of a type.
func (f *Field) Fits(t catalogue.KeyType) bool {
	switch want := f.KeyType; {
	case t.Go == nil:
		return false
	case want.Go == nil && f.family != "":
		_, isMessage := t.Payload()
		_, isList := t.Item()
		return f.family == "message" && isMessage || f.family == "list" && isList
	case want.Go == nil:
		return f.Admits(t)
	default:
		return !want.Differs(t) || f.TakesConstant && want.Name == "float" && t.Name == "int"
	}
}
