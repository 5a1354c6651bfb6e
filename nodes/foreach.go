package nodes

import (
	"cmp"
	"fmt"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
)

// ForEachOptions adjust a [ForEach].
type ForEachOptions struct {
	// Index is a key that receives each item's position, from 0.
	Index bt.Key[int]
	// AtOnce lets rounds that take no time follow each other in one turn.
	AtOnce bool

	_ [0]func() // not comparable, so that fields of any type can be added
}

// ForEach is a decorator that runs its node for each item of a list, which it writes to a key, until a round fails.
// It walks the list by index, as it is at each round, and skips entities that are gone. With no item it refuses the node.
func ForEach[T any](in bt.Key[[]T], into bt.Key[T], options ...ForEachOptions) bt.Decorator {
	o, _ := optional("ForEachOptions", options)
	return bt.NewDecorator(forEach{In: in, Into: into, Index: o.Index, AtOnce: o.AtOnce})
}

type forEach struct {
	actsOnEntry
	In     bt.AnyKey   `key:"observed" help:"The list."`
	Into   bt.AnyKey   `key:"written" help:"The key that receives each item."`
	Index  bt.Key[int] `bt:",optional" key:"written" help:"The key that receives each item's position, from 0."`
	AtOnce bool        `help:"Rounds that take no time follow each other in one turn."`
}

type forEachMemory struct {
	Index int32
	// Begun is true once the round for that item has begun. Until then the list may still change beneath it.
	Begun bool
}

func (*forEach) Name() string            { return "ForEach" }
func (*forEach) Icon() string            { return "loop" }
func (*forEach) Traits() bt.Traits       { return endsByItself }
func (d *forEach) Observes() []bt.AnyKey { return []bt.AnyKey{d.In} }

func (d *forEach) Describe() string {
	return fmt.Sprintf("%v in %v", d.Into, d.In) + textIf(d.AtOnce, ", at once")
}

func (d *forEach) Compile(k *bt.Compiler) error {
	bt.BeforeRounds(k, d.beginRound)
	if d.AtOnce {
		k.RepeatsAtOnce()
	}
	return checkItemType(d.In, d.Into)
}

func (d *forEach) Check(c *bt.Context) bool {
	_, found := d.itemFrom(c, 0)
	_, mayDie := d.In.Peek(c).(*[]donburi.Entity)
	if found && mayDie && c.Place().AbortMode() != bt.None {
		c.WakeAt(c.Now()) // an entity's removal changes no list
	}
	return found
}

// Enter writes the item early, for the node's other decorators and its services.
func (d *forEach) Enter(c *bt.Context, m *forEachMemory) {
	if !c.Resuming() {
		m.Index = 0
	}
	m.Begun = false
	if index, found := d.itemFrom(c, int(m.Index)); found {
		d.write(c, index)
	}
}

func (d *forEach) beginRound(c *bt.Context, m *forEachMemory) bt.Result {
	if m.Begun {
		return bt.InProgress
	}
	index, found := d.itemFrom(c, int(m.Index))
	if !found {
		hadItems := m.Index > 0
		m.Index = 0
		return succeedIf(hadItems)
	}
	if index != int(m.Index) {
		c.StartAfresh() // the item that was interrupted is gone
	}
	*m = forEachMemory{Index: int32(index), Begun: true}
	d.write(c, index)
	return bt.InProgress
}

func (d *forEach) Repeat(c *bt.Context, m *forEachMemory, r bt.Result) bool {
	*m = forEachMemory{Index: m.Index + 1}
	if _, found := d.itemFrom(c, int(m.Index)); found && r == bt.Succeeded {
		return true
	}
	m.Index = 0
	return false
}

// itemFrom finds the first item, from an index on, that is no dead entity.
func (d *forEach) itemFrom(c *bt.Context, from int) (index int, found bool) {
	list, index := d.In.Peek(c), max(from, 0)
	if entities, ok := list.(*[]donburi.Entity); ok {
		for index < len(*entities) && !c.World().Valid((*entities)[index]) {
			index++
		}
	}
	return index, index < pointee(list).Len()
}

func (d *forEach) write(c *bt.Context, index int) {
	d.Into.Assign(c, itemOf(c, d.In, index))
	if d.Index != (bt.Key[int]{}) {
		d.Index.Set(c, index)
	}
}

func (d *forEach) Values(c *bt.Context, m *forEachMemory, v bt.Verbosity) []string {
	length := pointee(d.In.Peek(c)).Len()
	line := fmt.Sprintf("%d in %v", length, d.In)
	switch {
	case c.Entered():
		line = fmt.Sprintf("item %d of %d", m.Index+1, length)
	case !d.Check(c):
		line = fmt.Sprintf("%v %s", d.In, cmp.Or(textIf(length == 0, "is empty"), "holds only entities that are gone"))
	}
	return withDetails(c, v, []string{line}, d.In, d.Into)
}
