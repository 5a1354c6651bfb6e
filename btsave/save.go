package btsave

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/carry"
	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/seam"
)

// Options tie a save to a game. Saving uses ID; loading uses the rest.
type Options struct {
	// ID gives a number for an entity that means the same in the world that will load it.
	// It is asked about each agent and squad, and each live entity in a key or a memory;
	// false is an error, and so is one number for two entities. If it is nil, entities are saved as they are.
	ID func(donburi.Entity) (uint64, bool)
	// Entity is the reverse of ID. To drop a reference on purpose, give [donburi.Null] and true.
	Entity func(uint64) (donburi.Entity, bool)
	// SameEntities stands in for Entity, for a save made without ID that is loaded into the very world it came from.
	SameEntities bool
	// Trees are those that agents run or hold in keys. They are found by name, or by a name that they had.
	Trees []*bt.Tree
	// Squads are the schemas of squads; a saved squad gets the one that fits it best.
	// They can be left out if the Trees have all the squads' keys.
	Squads []*bt.Schema
}

// Save gives the state of a whole system.
func Save(s *bt.System, o Options) ([]byte, error) { return save(s, donburi.Null, o) }

// SaveAgent gives the state of one agent. Of its squads, it saves only the memberships.
func SaveAgent(a bt.Agent, o Options) ([]byte, error) {
	if !a.Valid() {
		return nil, errors.New("the agent is gone")
	}
	return save(a.System(), a.Entity(), o)
}

// Checksum gives a hash of a system's state, with entities as Options.ID maps them. Peers whose
// games are in step get the same one, on any platform, however they word their nodes, and however
// often they roll back, load, or reload an equal tree. It is cheap enough for every update.
// Compare only the checksums of one release.
func Checksum(s *bt.System, o Options) (uint64, error) {
	sum, ok := seam.Of[bt.System]().Saving(s).Checksum(o.ID)
	if ok {
		return sum, nil
	}
	_, err := Save(s, Options{ID: o.ID}) // which names the place and the cause
	return 0, cmp.Or(err, errors.New("Options.ID, or a marshalling method, fails only sometimes"))
}

type saver struct {
	file
	packer carry.Packer[bt.Tree]
	world  donburi.World
	idOf   func(donburi.Entity) (uint64, bool)
	given  map[uint64]donburi.Entity
	shapes map[*image.Shape]int
	// Equal shapes are written once, so that the bytes do not depend on which trees are one value.
	shapesByText map[string]int
}

func save(s *bt.System, only donburi.Entity, o Options) ([]byte, error) {
	engine := seam.Of[bt.System]().Saving(s)
	w := &saver{world: s.World(), idOf: o.ID, given: map[uint64]donburi.Entity{}, shapes: map[*image.Shape]int{}, shapesByText: map[string]int{}}
	w.packer.ID, w.packer.Name = w.entity, (*bt.Tree).Name
	if only == donburi.Null {
		w.Clock = new(clock(engine.Clock()))
	}
	err := engine.Capture(only, func(r *image.Record) error {
		if err := w.add(r, only == donburi.Null); err != nil {
			return fmt.Errorf("cannot save %v, %s: %w", r.Entity, title(r.Shape), err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	w.Forms = w.packer.Forms
	return seal(must(toCBOR.Marshal(w.file))), nil
}

func (w *saver) add(r *image.Record, withEntity bool) (err error) {
	out := record{
		Shape: w.shape(r.Shape), Seat: r.Seat, Serial: r.Serial,
		Paused: r.Paused, Stopped: r.Stopped, Unsettled: r.Unsettled, ServedIn: r.ServedIn, Behind: r.Behind, Awake: r.Awake,
		Now: r.Now, Base: r.Base, Anchor: r.Anchor, Scale: r.Scale, Interval: r.Interval, Alarm: r.Alarm, Since: r.Since,
		Random: must(r.Random.MarshalBinary()), Places: make([]placeState, len(r.Places)), Keys: make([]any, len(r.Keys)),
	}
	if withEntity {
		if out.Entity, err = w.entity(r.Entity); err != nil {
			return err
		}
	}
	if out.Squad, err = w.entity(r.Squad); err != nil {
		return fmt.Errorf("its squad: %w", err)
	}
	out.MoreSquads = make([]*uint64, len(r.MoreSquads))
	for i, squad := range r.MoreSquads {
		if out.MoreSquads[i], err = w.entity(squad); err != nil {
			return fmt.Errorf("one of its squads: %w", err)
		}
	}
	for i, p := range r.Places {
		out.Places[i] = placeState{
			p.Steps, p.Entered, p.Listening, p.Dirty, p.Timed, p.Flags, p.Follow, p.Detail,
			p.Last, p.Passed, p.CalledHooks, p.Link, p.Wake, p.Recheck, p.Unheard, nil, p.RanAt,
		}
		if out.Places[i].Memory, err = w.packer.Pack(r.Shape.Places[i].Memory, p.Memory); err != nil {
			return fmt.Errorf("the memory of node %q: %w", path(r.Shape, i), err)
		}
	}
	for i, k := range r.Shape.Keys {
		if out.Keys[i], err = w.packer.Pack(k.Value, r.Keys[i]); err != nil {
			return fmt.Errorf("key %q: %w", k.Name, err)
		}
	}
	w.Records = append(w.Records, out)
	return nil
}

// entity gives nil for one that is null or dead.
func (w *saver) entity(entity donburi.Entity) (*uint64, error) {
	if !w.world.Valid(entity) {
		return nil, nil
	}
	if w.idOf == nil {
		return new(uint64(entity)), nil
	}
	id, ok := w.idOf(entity)
	if !ok {
		return nil, fmt.Errorf("%v has no id in Options.ID", entity)
	}
	if other, taken := w.given[id]; taken && other != entity {
		return nil, fmt.Errorf("%v and %v both have id %d in Options.ID; give each its own", other, entity, id)
	}
	w.given[id] = entity
	return &id, nil
}

func (w *saver) shape(s *image.Shape) int {
	if at, ok := w.shapes[s]; ok {
		return at
	}
	out := shape{Tree: s.Tree}
	for _, p := range s.Places {
		out.Places = append(out.Places, place{p.Kind, p.Flow, p.Type, p.Name, p.Parent, p.Print, p.ChildrenPrint, p.Gated, p.Runs, w.packer.FormOf(p.Memory)})
	}
	for _, k := range s.Keys {
		out.Keys = append(out.Keys, key{k.Name, k.Type, k.Owner, k.Constant, w.packer.FormOf(k.Value), k.Hidden})
	}
	text := string(must(toCBOR.Marshal(out)))
	at, ok := w.shapesByText[text]
	if !ok {
		at, w.Shapes = len(w.Shapes), append(w.Shapes, out)
	}
	w.shapes[s], w.shapesByText[text] = at, at
	return at
}

func title(s *image.Shape) string {
	if len(s.Places) == 0 {
		return "a squad"
	}
	return fmt.Sprintf("tree %q", s.Tree)
}

func path(s *image.Shape, at int) string {
	switch p := s.Places[at]; {
	case p.Parent < 0:
		return p.Name
	case bt.Kind(p.Kind) >= bt.KindDecorator:
		return path(s, p.Parent) + ":" + p.Name
	default:
		return path(s, p.Parent) + "/" + p.Name
	}
}
