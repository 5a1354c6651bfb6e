package edit

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// addType declares a type that the game does not have yet, so that a tree can be designed and simulated before it does.
func (c *change) addType(e Edit) error {
	t, err := c.openTree(e.Tree)
	if err != nil {
		return err
	}
	if err := checkName("type", e.Name); err != nil {
		return err
	}
	if !slices.Contains([]string{"task", "decorator", "service"}, e.Kind) {
		return refusef("a new type is a task, a decorator or a service")
	}
	if t.Load.Result().Type(e.Name, bt.KindTask) != nil {
		return refusef("there is a type %s already; choose another name", document.Quote(e.Name))
	}
	c.label("Add the %s %s", e.Kind, e.Name)
	body := splice.NewMapping(true)
	appendTo(body, splice.NewField("kind", splice.NewText(e.Kind)))
	appendTo(t.File.section("types", document.Mapping), splice.NewField(e.Name, body))
	return nil
}
