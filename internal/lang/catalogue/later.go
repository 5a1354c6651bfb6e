package catalogue

import (
	"reflect"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/document"
	"github.com/kinome/kinome/nodes"
)

// Old meanings win. A game, a declaration or a stub may have used any name before Kinome did, so
// each type and field that is built in yields to theirs, unless the first release had it too.
// Nothing is ever added to this list.
var firstTypes = strings.Fields(`
	IfElse Parallel Race RandomSelector RandomSequence Selector Sequence SimpleParallel UtilitySelector
	Add Check ClearKey DynamicSubtree FinishWithResult Idle Log MoveTo Patrol PickPoint RotateToFace SendMessage
	SetKey SetTagCooldown Stub Subtree Timestamp Wait WaitBlackboardTime WaitForMessage
	And Chance Compare CompareKeys Cooldown Delay DoesPathExist ForceFailure ForceSuccess HasComponent Hold InCone
	InRange Invert IsAtLocation IsSet KeepInCone Loop Not OnMessage Or RunLimit SetTagCooldownOnExit TagCooldown
	TimeLimit Token While FindNearest`)

// ReservedFields lists the fields that every type of a kind has, and that no property may be named after.
// Nothing is ever added to them: a new field goes in [CommonFields].
func ReservedFields(k bt.Kind) []string {
	switch k {
	case bt.KindDecorator:
		return []string{"type", "name", "not", "aborts", "notify"}
	case bt.KindService:
		return []string{"type", "name", "interval", "deviation", "every-entry"}
	}
	return []string{"type", "name", "decorators", "services", "children"}
}

// CommonFields lists the fields that a type of a kind has, unless it has a property of the same name.
func CommonFields(k bt.Kind) []string {
	if k == bt.KindDecorator {
		return append(ReservedFields(k), "interval", "disabled")
	}
	return append(ReservedFields(k), "disabled")
}

// Fields lists the type's fields that are not properties.
func (t *Type) Fields() []string {
	return slices.DeleteFunc(CommonFields(t.Kind), t.HasProperty)
}

// HasProperty reports whether the type has a property of a name.
func (t *Type) HasProperty(name string) bool {
	return slices.ContainsFunc(t.Properties, func(p Property) bool { return document.Kebab(p.Name) == name })
}

// Yields reports whether the type is a built-in that gives way to a stub of its name.
func (t *Type) Yields() bool { return t.Builtin && !slices.Contains(firstTypes, t.Name) }

// isLaterBuiltin reports whether a type that a game registers is one of Kinome's own, from a
// package's Definitions, and newer than the first release.
func isLaterBuiltin(t *Type) bool {
	if t.Prototype == nil || slices.Contains(firstTypes, t.Name) {
		return false
	}
	named, ok := t.New().(interface{ Name() string })
	return ok && isOurs(t.Prototype) && named.Name() == t.Name
}

// isOurs reports whether a prototype is from package nodes, or one beneath it.
func isOurs(prototype any) bool {
	ours, path := reflect.TypeFor[nodes.Timer]().PkgPath(), reflect.TypeOf(prototype).PkgPath()
	return path == ours || strings.HasPrefix(path, ours+"/") && !strings.HasSuffix(path, "_test")
}
