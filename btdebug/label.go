package btdebug

import (
	"strconv"
	"strings"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
)

// Users' words reach this package's output only through display.Short, most of them by the functions here.

func name(p *bt.Place) string { return display.Short(p.Name()) }

func keyName(key bt.AnyKey) string { return display.Short(key.Name()) }

// ownName gives the name by which a subtree knows a key that it has to itself.
func ownName(key bt.AnyKey, call *bt.Place) string {
	return display.Short(strings.TrimPrefix(key.Name(), call.Path()+"."))
}

// quotedName keeps a name of several words apart from the sentence around it.
func quotedName(p *bt.Place) string {
	if strings.Contains(name(p), " ") {
		return `"` + name(p) + `"`
	}
	return name(p)
}

// label gives a place's name, static description and settings on one line.
func label(p *bt.Place) string {
	text := display.Short(p.Description())
	if p.Name() != p.Type() {
		text = name(p) + " (" + text + ")"
	}
	return strings.Join(append([]string{text}, settings(p)...), ", ")
}

// detail gives what the static description says beyond the name.
func detail(p *bt.Place) string {
	if p.Name() != p.Type() {
		return display.Short(p.Description())
	}
	return display.Short(withoutType(p))
}

func withoutType(p *bt.Place) string {
	return strings.TrimPrefix(strings.TrimPrefix(p.Description(), p.Type()), ": ")
}

// settings gives what the static description leaves out.
func settings(p *bt.Place) []string {
	var list []string
	if p.Subtree() != nil {
		list = append(list, "subtree "+display.Short(p.Subtree().Name()))
	}
	if p.Subtree() != nil && p.Property("fresh") == true {
		list = append(list, "fresh")
	}
	if p.AbortMode() != bt.None {
		list = append(list, "aborts "+p.AbortMode().String())
	}
	if reactsToChanges(p) {
		list = append(list, "on value change")
	}
	if p.AbortMode() != bt.None && p.Traits().Polled {
		list = append(list, polling(p))
	}
	if p.Kind() == bt.KindService && p.Property("every-entry") == true {
		list = append(list, "on every entry")
	}
	return list
}

// polling says how often an observer that cannot sleep is asked.
func polling(d *bt.Place) string {
	if interval := d.Traits().Interval; interval > 0 {
		return "polled every " + interval.String()
	}
	return "polled"
}

// mostListed is how many places or keys a sentence names before it counts the rest.
const mostListed = 3

func names(places []*bt.Place) string { return listOf(places, name) }

func keyNames(keys []bt.AnyKey) string { return listOf(keys, keyName) }

// listOf gives "A, B and C", and counts the items that would make the list long.
func listOf[T any](items []T, text func(T) string) string {
	var list []string
	for i, item := range items {
		if i == mostListed && len(items) > mostListed+1 {
			list = append(list, strconv.Itoa(len(items)-mostListed)+" more")
			break
		}
		list = append(list, text(item))
	}
	if len(list) < 2 {
		return strings.Join(list, "")
	}
	return strings.Join(list[:len(list)-1], ", ") + " and " + list[len(list)-1]
}

// wholeSubject gives what a condition asks about, without its type or negation: "Health < 30".
func wholeSubject(d *bt.Place) string {
	if d.Negated() {
		return strings.TrimSuffix(strings.TrimPrefix(withoutType(d), "not ("), ")")
	}
	return withoutType(d)
}

func subjectOf(d *bt.Place) string { return display.Short(wholeSubject(d)) }

func conditionName(d *bt.Place) string {
	if d.Negated() {
		return "not " + quotedName(d)
	}
	return quotedName(d)
}

// conditionText names a condition so that it can be told from the others of its node: "not IsSet (Busy)".
func conditionText(d *bt.Place) string {
	if subject := subjectOf(d); subject != "" && subject != name(d) && !isCooldown(d) {
		return conditionName(d) + " (" + subject + ")"
	}
	return conditionName(d)
}
