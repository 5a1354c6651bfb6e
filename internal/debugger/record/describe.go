package record

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/internal/base/witness"
)

// Describe gives the tree that a live agent runs now, and the engine's place for each of its places.
func Describe(a bt.Agent) (*Tree, []*bt.Place) {
	var places []*bt.Place
	var describeAll func([]*bt.Place) []*Place
	describeAll = func(list []*bt.Place) (described []*Place) {
		for _, p := range list {
			places = append(places, p)
			d := describePlace(p)
			d.Decorators, d.Services, d.Children = describeAll(p.Decorators()), describeAll(p.Services()), describeAll(p.Children())
			described = append(described, d)
		}
		return described
	}
	t := &Tree{Name: a.Tree().Name(), Root: describeAll([]*bt.Place{a.Root()})[0]}
	for _, key := range seam.Of[bt.System]().Recording(a.System()).Keys(a) {
		t.Keys = append(t.Keys, describeKey(key))
	}
	slices.SortFunc(places, func(a, b *bt.Place) int { return a.Index() - b.Index() })
	_ = t.link() // which finds fault only with what the engine refuses too
	return t, places
}

func describePlace(p *bt.Place) *Place {
	made := seam.Of[bt.System]().Part(p)
	d := &Place{
		Kind: p.Kind(), Type: p.Type(), Name: p.Name(), HasName: p.HasName(), Flow: p.Flow(), Dynamic: p.Flow() == bt.FlowDynamic,
		Aborts: p.AbortMode(), Negated: p.Negated(),
		Recipe: Recipe{
			Keys: made.Keys, Observes: namesOf(p.ObservedKeys()), Asks: made.Asks, Interval: made.PollInterval,
			RestartsWhenPassing: made.RestartsWhenPassing, RepeatsAtOnce: made.RepeatsAtOnce,
		},
	}
	safely(func() { d.Icon, d.Description, d.Reads = p.Icon(), p.Description(), namesOf(p.Traits().Reads) })
	d.Order = max(0, p.Index()-p.Node().Index()-1)
	if p.Subtree() != nil {
		d.Subtree = p.Subtree().Name()
	}
	if p.Kind() == bt.KindService {
		d.Recipe.Interval, _ = p.Property("interval").(time.Duration)
		d.Recipe.Irregular, d.Recipe.EveryEntry = p.Property("deviation") != time.Duration(0), p.Property("every-entry") == true
	}
	d.Recipe.ValueChange = p.Kind() == bt.KindDecorator && p.Property("value-change") == true
	if own, ok := settingOfPart(made); ok && !made.IsOpen {
		d.Recipe.Own = &own
	}
	return d
}

// safely calls a game's code at a time when the engine would not, so a panic is no reason to end the game.
func safely(ask func()) (ok bool) {
	defer func() { ok = recover() == nil }()
	ask()
	return true
}

func namesOf(keys []bt.AnyKey) (names []string) {
	for _, key := range keys {
		names = append(names, key.Name())
	}
	return names
}

// selfContained lists the built-ins that depend on nothing but their properties, their keys and the clock.
var selfContained = strings.Fields(`Selector Sequence Parallel SimpleParallel Race IfElse UtilitySelector
	Wait WaitBlackboardTime Idle FinishWithResult SetKey ClearKey Add Check
	If IsSet Compare CompareKeys And Or Not Cooldown TimeLimit Delay RunLimit Loop Resume While ForceSuccess ForceFailure Invert Hold`)

func settingOfPart(made witness.Part) (s Setting, ok bool) {
	impl := reflect.Indirect(reflect.ValueOf(made.Impl))
	module := strings.TrimSuffix(reflect.TypeFor[bt.Agent]().PkgPath(), "btsystem")
	if !impl.IsValid() || impl.Type().PkgPath() != module+"nodes" && impl.Type().PkgPath() != module+"btsystem" {
		return s, false
	}
	named, hasName := made.Impl.(interface{ Name() string })
	if !hasName || !slices.Contains(selfContained, named.Name()) {
		return s, false
	}
	s.Type = named.Name()
	for _, property := range bt.Properties(made.Impl) {
		value := property.Get(made.Impl)
		if property.Name == "deviation" && value != time.Duration(0) {
			return s, false
		}
		if v := reflect.ValueOf(value); value == nil || v.Kind() == reflect.Slice && v.Len() == 0 || property.Name == "deviation" {
			continue
		}
		if property.Forever && value == math.MaxInt32 {
			value = "forever"
		}
		field, ok := settingOf(value)
		if !ok {
			return s, false
		}
		field.Name = property.Name
		s.Fields = append(s.Fields, field)
	}
	return s, true
}

func settingOf(value any) (s Setting, ok bool) {
	switch value := value.(type) {
	case bt.AnyKey:
		name := strings.TrimPrefix(value.Name(), "$")
		if strings.HasPrefix(name, "(") {
			return Setting{Expression: name}, true
		}
		return Setting{Key: value.Name()}, true
	case bt.Decorator:
		made := seam.Of[bt.System]().NestedPart(value)
		s, ok = settingOfPart(made)
		if made.Negated {
			s.Fields = append(s.Fields, Setting{Name: "not", Text: new("true")})
		}
		return s, ok
	case encoding.TextMarshaler:
		text, err := value.MarshalText()
		return Setting{Text: new(string(text))}, err == nil
	case donburi.Entity:
		return Setting{Text: new(noEntity)}, value == donburi.Null
	case time.Duration:
		return Setting{Text: new(exactDuration(value))}, true
	}
	v := reflect.ValueOf(value)
	switch {
	case !v.IsValid():
		return s, false
	case v.Type() == vectorType:
		return settingOf([]float64{v.Field(0).Float(), v.Field(1).Float()})
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			item, ok := settingOf(v.Index(i).Interface())
			if !ok {
				return s, false
			}
			s.Items = append(s.Items, item)
		}
		return s, len(s.Items) > 0
	case v.CanFloat():
		return Setting{Text: new(exactFloat(v.Float(), v.Type().Bits()))}, true
	}
	return Setting{Text: new(fmt.Sprint(value))}, v.Kind() == reflect.Bool || v.Kind() == reflect.String || v.CanInt() || v.CanUint()
}

func describeKey(key witness.Key) KeyInfo {
	t := key.Type.Go
	info := KeyInfo{Name: key.Name, Type: typeName(t), Form: formOf(t), Hidden: key.Hidden}
	if !info.Hidden && info.Form != FormText && info.Form != FormEntity {
		codec := newCodec(key)
		info.Default = readValue(&reader{rest: codec.append(nil, key.Initial)}, info.Form, nil).Exact
	}
	if words := key.Type.Enum; words != nil && t == enum.WordType {
		info.Choices = words.Words
	} else if words := enum.Of(t); words != nil {
		info.Choices = words.Words
	}
	return info
}

func typeName(t reflect.Type) string {
	switch t {
	case entityType:
		return "entity"
	case durationType:
		return "duration"
	case vectorType:
		return "vec2"
	case enum.WordType:
		return "enum"
	case reflect.TypeFor[float64]():
		return "float"
	case reflect.TypeFor[*bt.Tree]():
		return "tree"
	}
	if box, isMessage := reflect.New(t).Interface().(interface{ PayloadType() reflect.Type }); isMessage {
		if box.PayloadType().Size() == 0 {
			return "message"
		}
		return "message<" + typeName(box.PayloadType()) + ">"
	}
	if t.Kind() == reflect.Slice && t.Name() == "" {
		return "list<" + typeName(t.Elem()) + ">"
	}
	if t.String() == "nodes.Timer" {
		return "cooldown"
	}
	return importPath.ReplaceAllString(t.String(), "")
}

// importPath matches the folders by which Go names the arguments of a generic type.
var importPath = regexp.MustCompile(`[\w.~-]+/`)
