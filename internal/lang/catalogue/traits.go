package catalogue

import (
	"math"
	"reflect"

	bt "github.com/kinome/kinome/btsystem"
)

// The words of a declared type's traits, and of a declared property's use of its key.
var (
	AlwaysNames  = words(bt.Succeeded, bt.Failed)
	EndsNames    = []string{string(bt.EndsByItself), string(bt.EndsNever), string(bt.EndsWithFirstChild), string(bt.EndsAtLimit)}
	DependsNames = []string{string(bt.DependsOnKeys), string(bt.DependsOnTime), string(bt.DependsOnAgents)}
	KeyUseNames  = []string{"read", "written", "observed"}
)

// KeyUse lists what a node does with a key in the property, in the words of [KeyUseNames].
func (p Property) KeyUse() (use []string) {
	for i, isSo := range []bool{p.Read, p.Written, p.Observed} {
		if isSo {
			use = append(use, KeyUseNames[i])
		}
	}
	return use
}

// traitsOf gives the traits that hold for a type as a whole. A Traits hook speaks of one node,
// so it is asked with other constants in each property too, and what changes is left out.
func traitsOf(t *Type) bt.Traits {
	common := statedBy(t.New())
	for _, p := range t.Properties {
		for _, value := range otherConstants(p) {
			impl := t.New()
			if p.Set(impl, value) == nil {
				common = shared(common, statedBy(impl))
			}
		}
	}
	if _, observes := t.New().(interface{ Observes() []bt.AnyKey }); !observes && t.Kind == bt.KindDecorator && hasCheck(t.New()) {
		common.Polled, common.Interval = true, 0
	}
	common.Reads, common.Writes = nil, nil
	return common
}

// statedBy gives nothing for a hook that cannot answer before its node has been given keys and compiled.
func statedBy(impl any) (traits bt.Traits) {
	defer func() { _ = recover() }()
	if hook, ok := impl.(interface{ Traits() bt.Traits }); ok {
		return hook.Traits()
	}
	return traits
}

// otherConstants gives the values of a property at which a node is likely to behave otherwise.
func otherConstants(p Property) (values []any) {
	if p.Type == nil || p.List || !p.TakesConstant {
		return nil
	}
	add := func(value any) { values = append(values, reflect.ValueOf(value).Convert(p.Type).Interface()) }
	switch zero := reflect.Zero(p.Type); {
	case zero.Kind() == reflect.Bool:
		add(false)
		add(true)
	case zero.Kind() == reflect.String:
		for _, word := range append([]string{"", "text"}, p.Options()...) {
			add(word)
		}
	case zero.CanInt() || zero.CanUint() || zero.CanFloat():
		for _, number := range []int64{0, 1, 2, math.MaxInt64} {
			add(number)
		}
	}
	return values
}

func shared(a, b bt.Traits) bt.Traits {
	return bt.Traits{
		Always: ifEqual(a.Always, b.Always), Inverts: a.Inverts && b.Inverts, Ends: ifEqual(a.Ends, b.Ends),
		Depends: ifEqual(a.Depends, b.Depends), Polled: a.Polled || b.Polled, Interval: ifEqual(a.Interval, b.Interval),
		Complete: a.Complete && b.Complete,
	}
}

func ifEqual[T comparable](a, b T) (zero T) {
	if a == b {
		return a
	}
	return zero
}

func traitsEntry(t bt.Traits) *mapping {
	entry := newMapping().onOneLine()
	if t.Always == bt.Succeeded || t.Always == bt.Failed {
		entry.set("always", t.Always.String())
	}
	entry.add("inverts", t.Inverts).add("ends", string(t.Ends)).add("depends", string(t.Depends)).add("polled", t.Polled)
	if t.Interval > 0 {
		entry.set("interval", t.Interval.String())
	}
	return entry.add("complete", t.Complete)
}

func traitsSchema() schema {
	return closed(schema{
		"always": oneWord(AlwaysNames...), "inverts": boolSchema, "ends": oneWord(EndsNames...), "depends": oneWord(DependsNames...),
		"polled": boolSchema, "interval": timeSchema, "complete": boolSchema,
	})
}
