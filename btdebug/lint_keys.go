package btdebug

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
)

func unusedKeys(trees []*bt.Tree) []bt.Problem {
	use := keyUse{used: map[string]bool{}, read: map[*bt.Tree]bool{}}
	for _, t := range trees {
		if !use.add(t) {
			return nil
		}
	}
	var problems []bt.Problem
	for _, t := range trees {
		for _, key := range t.Schema().Keys() {
			if !use.used[key.Name()] {
				use.used[key.Name()] = true
				problems = append(problems, bt.Problem{
					Tree:   t.Name(),
					Cause:  fmt.Sprintf("no node uses the key %q", key.Name()),
					Remedy: "use it, or remove it from the schema",
				})
			}
		}
	}
	return problems
}

type keyUse struct {
	used map[string]bool
	read map[*bt.Tree]bool
}

// add notes the keys that a tree uses, and reports whether that is surely all of them.
func (u keyUse) add(t *bt.Tree) bool {
	if u.read[t] {
		return true
	}
	u.read[t] = true
	for n := range branch(t.Root()) {
		for _, p := range append(attachments(n), n) {
			if p.Origin().File != "" || !showsItsKeys(t.Schema(), p) {
				return false
			}
			for _, key := range p.Keys() {
				u.used[key.Name()] = true
			}
		}
		// In the caller, a mapped key goes by the caller's name for it.
		if n.Subtree() != nil && !u.add(n.Subtree()) {
			return false
		}
	}
	return true
}

// keyShowingIcons holds the built-in types that are not in builtinIcons, but whose keys can be seen.
var keyShowingIcons = map[string]string{
	"And": "logic", "Or": "logic", "Not": "logic", "Check": "logic", "While": "loop",
	"HasComponent": "tag", "UtilitySelector": "scale", "Mirror": "eye",
	"SendMessage": "mail", "WaitForMessage": "mail", "OnMessage": "mail",

	"MoveTo": "move", "Patrol": "move", "RotateToFace": "rotate", "PickPoint": "pin", "IsAtLocation": "pin",
	"InRange": "target", "FindNearest": "target", "InCone": "eye", "KeepInCone": "eye", "DoesPathExist": "path",
	"RandomPoint": "dice",
}

// showsItsKeys reports whether a place surely uses no keys but those of Place.Keys.
func showsItsKeys(s *bt.Schema, p *bt.Place) bool {
	if icon, ok := keyShowingIcons[p.Type()]; !ok || icon != p.Icon() {
		return builtin(p) != ""
	}
	switch p.Type() {
	case "UtilitySelector": // scores that are functions are no property
		scores := reflect.ValueOf(p.Property("scores"))
		return scores.Kind() == reflect.Slice && scores.Len() > 0
	case "FindNearest", "PickPoint":
		return !strings.Contains(p.Description(), ", by a function")
	}
	nested, _ := p.Property("conditions").([]bt.Decorator)
	if one, ok := p.Property("condition").(bt.Decorator); ok {
		nested = []bt.Decorator{one}
	}
	return !slices.ContainsFunc(nested, func(d bt.Decorator) bool { return !conditionShowsItsKeys(s, d) })
}

// conditionShowsItsKeys compiles a nested condition by itself, since it has no place to look at.
func conditionShowsItsKeys(s *bt.Schema, d bt.Decorator) bool {
	alone, err := bt.Compile(s, bt.Do("", func(*bt.Context) bt.Result { return bt.Succeeded }).With(d))
	// An error means that its keys are a subtree's, and that tree is read as well.
	return err != nil || showsItsKeys(s, alone.Root().Decorators()[0])
}
