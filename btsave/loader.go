package btsave

import (
	"fmt"
	"log/slog"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/image"
)

// Load replaces all of a system's agents and squads, and its clock, with those of a save.
// Any that it had are dropped with no hook but Abandoned. After an error nothing has changed.
//
// What the game no longer has a place for is logged as a warning. A [Loader] gives it to the game instead.
func Load(s *bt.System, data []byte, o Options) error {
	losses, err := Loader{Options: o}.Load(s, data)
	warnOf(losses)
	return err
}

// LoadAgent gives an entity the state that [SaveAgent] saved, in place of any that it has.
// The agent's own clock goes on from where it was. Errors and losses are as with [Load].
func LoadAgent(s *bt.System, entry *donburi.Entry, data []byte, o Options) (bt.Agent, error) {
	agent, losses, err := Loader{Options: o}.LoadAgent(s, entry, data)
	warnOf(losses)
	return agent, err
}

// Loader loads saves from before a patch, and tells the game what it could not carry over.
type Loader struct {
	Options
	// Strict makes any loss an error. The losses are still given, and nothing changes.
	Strict bool

	_ [0]func() // lets it gain fields of any type
}

// Loss is something in a save that a load dropped, reset or rounded.
type Loss struct {
	// Entity is the agent's or the squad's, in the world that loads it.
	Entity donburi.Entity
	// Tree is the agent's, and "" for a squad. Like the key and the node, it has the name that it had in the save.
	Tree string
	// Key is a key's name, as [bt.Agent.Keys] gives it, or else Node is a node's path.
	Key, Node string
	Reason    string

	_ struct{} // lets it gain fields
}

// String gives the agent, the key or node, and the reason.
func (l Loss) String() string {
	whose, what := fmt.Sprintf("tree %q", l.Tree), fmt.Sprintf("key %q", l.Key)
	if l.Tree == "" {
		whose = "a squad"
	}
	if l.Key == "" {
		what = fmt.Sprintf("node %q", l.Node)
	}
	return fmt.Sprintf("%v, %s, %s: %s", l.Entity, whose, what, l.Reason)
}

// Load is [Load], and gives the losses in the order of the agents' turns.
func (o Loader) Load(s *bt.System, data []byte) ([]Loss, error) {
	l, err := newLoading(s, data, o.Options)
	if err != nil {
		return nil, err
	}
	records, err := l.wholeSystem()
	if err != nil {
		return nil, err
	}
	return o.commit(l.losses, func() error { return l.engine.Replace(image.Clock(*l.Clock), records) })
}

// LoadAgent is [LoadAgent], and gives the losses.
func (o Loader) LoadAgent(s *bt.System, entry *donburi.Entry, data []byte) (bt.Agent, []Loss, error) {
	l, err := newLoading(s, data, o.Options)
	if err != nil {
		return bt.Agent{}, nil, err
	}
	r, err := l.oneAgent(entry)
	if err != nil {
		return bt.Agent{}, nil, err
	}
	losses, err := o.commit(l.losses, func() error { return l.engine.Add(&r) })
	if err != nil {
		return bt.Agent{}, losses, err
	}
	agent, _ := s.Agent(r.Entity)
	return agent, losses, nil
}

func (o Loader) commit(losses []Loss, change func() error) ([]Loss, error) {
	if o.Strict && len(losses) > 0 {
		return losses, fmt.Errorf("a strict load would lose something (1 of %d): %v", len(losses), losses[0])
	}
	if err := change(); err != nil {
		return nil, err
	}
	return losses, nil
}

// warnOf logs one line for each key and node, however many agents have it.
func warnOf(losses []Loss) {
	var firsts []Loss
	counts := map[Loss]int{}
	placeOf := func(l Loss) Loss { return Loss{Tree: l.Tree, Key: l.Key, Node: l.Node} }
	for _, loss := range losses {
		if counts[placeOf(loss)] == 0 {
			firsts = append(firsts, loss)
		}
		counts[placeOf(loss)]++
	}
	for _, loss := range firsts {
		slog.Warn("kinome: a save did not load whole", "loss", loss.String(), "alike", counts[placeOf(loss)]-1)
	}
}
