package btlink

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/base/enum"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/internal/debugger/wire"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/loader"
	"github.com/kinome/kinome/nodes"
)

const none = "none"

// numbered is how an entity with no name is shown. Unquoted, YAML would take it for a comment.
var numbered = regexp.MustCompile(`(entity )?#\d+`)

// give changes a key, or sends a message.
func (s *session) give(o wire.Order) error {
	a, isAlive := s.control.Agent(o.Agent)
	if !isAlive {
		return errors.New("that agent is not in the game now")
	}
	keys := a.Keys()
	i := slices.IndexFunc(keys, func(k bt.AnyKey) bool { return k.Name() == o.Key })
	if i < 0 {
		return fmt.Errorf("the agent has no key %q", o.Key)
	}
	key := keys[i]
	t, payload := key.Type(), catalogue.PayloadOf(key.Type())
	cooldown, isCooldown := bt.As[nodes.Timer](key)
	switch {
	case o.Op == wire.Send && payload == nil:
		return fmt.Errorf("the key %q is not a message; set it instead", o.Key)
	case o.Op == wire.Set && payload != nil:
		return fmt.Errorf("the key %q is a message; send it instead", o.Key)
	case payload != nil:
		t = payload
	case isCooldown:
		t = catalogue.DurationType
	}
	value, err := s.readValue(o.Text, s.typeOf(key, t))
	if err != nil {
		return err
	}
	s.control.Commit()
	switch {
	case payload != nil:
		seam.Of[nodes.MessageLimits]().SendAny(a, key, value)
	case isCooldown:
		nodes.StartTimer(a, cooldown, value.(time.Duration))
	default:
		key.Assign(a, value)
	}
	return nil
}

// caught turns a panic into an error: nothing that is typed in the editor may end the game.
func caught(work func() error) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
	}()
	return work()
}

// typeOf describes a key's type, or that of its messages. Only the key knows the words of a file's enum.
func (s *session) typeOf(key bt.AnyKey, t reflect.Type) catalogue.KeyType {
	described := s.registry().KeyTypeOf(t)
	withWords, ok := key.(interface{ Words() []string })
	if ok && described.Enum == nil && len(withWords.Words()) > 0 {
		described.Enum = enum.New(withWords.Words())
	}
	return described
}

// readValue takes a constant as a file has it. Text and names need no quotes.
func (s *session) readValue(text string, t catalogue.KeyType) (any, error) {
	switch t.Go {
	case reflect.TypeFor[nodes.Pulse]():
		return nodes.Pulse{}, nil
	case reflect.TypeFor[string]():
		return unquoted(text), nil
	case catalogue.EntityType:
		return s.entityNamed(unquoted(strings.TrimSpace(text)))
	case catalogue.TreeType:
		return s.treeNamed(unquoted(strings.TrimSpace(text)))
	}
	if t.Go == reflect.SliceOf(catalogue.EntityType) {
		text = numbered.ReplaceAllString(text, `"$0"`)
	}
	var unknown error
	value, err := loader.ReadConstant(text, t, s.registry(), func(name string) donburi.Entity {
		e, err := s.entityNamed(name)
		unknown = errors.Join(unknown, err)
		return e
	})
	return value, errors.Join(err, unknown)
}

func unquoted(text string) string {
	if inner, err := strconv.Unquote(text); err == nil && text[0] == '"' {
		return inner
	}
	return text
}

func (s *session) entityNamed(name string) (donburi.Entity, error) {
	if name == none || name == "" {
		return donburi.Null, nil
	}
	var found []donburi.Entity
	for _, archetype := range s.control.System().World().Archetypes() {
		for _, e := range archetype.Entities() {
			if display.Entity(e) == name || strconv.Itoa(int(e.Id())) == strings.TrimPrefix(name, "#") || s.control.NameOf(e) == name {
				found = append(found, e)
			}
		}
	}
	switch len(found) {
	case 0:
		return donburi.Null, fmt.Errorf("no entity is called %q; give a name, a number such as #12, or none", name)
	case 1:
		return found[0], nil
	}
	return donburi.Null, fmt.Errorf("%d entities are called %q; give the number of one, such as #%d", len(found), name, found[0].Id())
}

func (s *session) treeNamed(name string) (*bt.Tree, error) {
	if s.options.Library != nil {
		if t, ok := s.options.Library.Tree(name); ok {
			return t, nil
		}
	}
	if t := s.registry().Tree(name); t != nil || name == none || name == "" {
		return t, nil
	}
	for a := range s.control.System().Agents() {
		if a.Tree().Name() == name {
			return a.Tree(), nil
		}
	}
	return nil, fmt.Errorf("the game has no tree %q in its library or its registry; give one that it has, or none", name)
}
