package catalogue

import (
	"cmp"
	"reflect"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
)

// Categories lists the headings of the built-in types in a palette, in order. A game's types go
// under GameCategory, or under what their method Category() string gives.
var Categories = []string{"Flow", "Conditions", "Keys", "Time", "Messages", "Space"}

// GameCategory is the heading of a game's types that name none.
const GameCategory = "Game"

var categoriesByIcon = map[string]string{"key": "Keys", "clock": "Time", "hourglass": "Time", "mail": "Messages"}

// categoryOf places a type by what it says of itself, so that a new built-in needs no entry here.
func categoryOf(t *Type, impl any) string {
	if own, ok := impl.(interface{ Category() string }); ok {
		return own.Category()
	}
	_, isSpatial := strings.CutSuffix(reflect.TypeOf(t.Prototype).PkgPath(), "/spatial")
	switch {
	case !isOurs(t.Prototype):
		return GameCategory
	case isSpatial:
		return "Space"
	case t.Kind == bt.KindDecorator && t.Icon != "clock" && t.Icon != "hourglass" && t.Icon != "mail" && hasCheck(impl):
		return "Conditions"
	}
	return cmp.Or(categoriesByIcon[t.Icon], "Flow")
}

func hasCheck(impl any) bool { return reflect.ValueOf(impl).MethodByName("Check").IsValid() }
