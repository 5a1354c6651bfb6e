package btsave

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/values"
)

// Load replaces all of a system's agents and squads, and its clock, with those of a save.
// Any that it had are dropped without hooks. After an error nothing has changed.
func Load(s *bt.System, data []byte, o Options) error {
	l, err := newLoader(s, data, o)
	if err != nil {
		return err
	}
	if l.Clock == nil {
		return errors.New("the save is of one agent; use LoadAgent")
	}
	if c := l.Clock; !areTimes(c.Now, c.Exact) || c.Now == bt.Never || c.Budget < 0 || c.ResumeAt < 0 {
		return corrupted("its clock is out of range")
	}
	records := make([]image.Record, len(l.Records))
	for i := range records {
		saved := &l.Records[i]
		if saved.Entity == nil || i > 0 && saved.Slot <= l.Records[i-1].Slot || saved.Anchor > l.Clock.Now || saved.Since > l.Clock.Exact {
			return corrupted("agent %d has no entity, or is out of order", i)
		}
		if records[i], err = l.record(saved); err != nil {
			return err
		}
		if records[i].Entity, err = l.entity(saved.Entity); err != nil {
			return err
		}
	}
	l.closeGaps(records)
	return l.engine.Replace(image.Clock(*l.Clock), records)
}

// LoadAgent gives an entity the state that [SaveAgent] saved, in place of any that it has.
// The agent's own clock goes on from where it was. After an error nothing has changed.
func LoadAgent(s *bt.System, entry *donburi.Entry, data []byte, o Options) (bt.Agent, error) {
	l, err := newLoader(s, data, o)
	switch {
	case err != nil:
		return bt.Agent{}, err
	case entry == nil || donburi.World(entry.World) != s.World():
		return bt.Agent{}, errors.New("the entry is nil, or of another world than the system's")
	case l.Clock != nil:
		return bt.Agent{}, errors.New("the save is of a whole system; use Load")
	case len(l.Records) != 1:
		return bt.Agent{}, corrupted("it has %d agents, and should have one", len(l.Records))
	}
	r, err := l.record(&l.Records[0])
	if err == nil && r.IsSquad {
		err = corrupted("it has a squad, and should have an agent")
	}
	if r.Entity = entry.Entity(); err == nil {
		err = l.engine.Add(&r)
	}
	if err != nil {
		return bt.Agent{}, err
	}
	agent, _ := s.Agent(r.Entity)
	return agent, nil
}

type loader struct {
	*file
	decoder
	engine  image.Engine
	options Options
	shapes  []*image.Shape
	targets []*image.Target
}

func newLoader(s *bt.System, data []byte, o Options) (*loader, error) {
	engine := image.EngineOf(s)
	f, err := unseal(data)
	if err != nil {
		return nil, err
	}
	l := &loader{file: f, engine: engine, options: o}
	if o.Entity == nil && o.SameEntities {
		o.Entity = func(id uint64) (donburi.Entity, bool) { return donburi.Entity(id), true }
	}
	l.decoder = decoder{world: s.World(), entityOf: o.Entity, trees: map[string]*bt.Tree{}, allowance: 1<<24 + 1024*int64(len(data))}
	for _, t := range o.Trees {
		if t == nil {
			return nil, errors.New("there is a nil tree in Options.Trees")
		}
		if other := l.trees[t.Name()]; other != nil && other != t {
			return nil, fmt.Errorf("two trees in Options.Trees are named %q; compile one with another name", t.Name())
		}
		l.trees[t.Name()] = t
	}
	l.shapes, l.targets = make([]*image.Shape, len(f.Shapes)), make([]*image.Target, len(f.Shapes))
	return l, nil
}

func areTimes(times ...time.Duration) bool { return slices.Min(times) >= 0 }

func (l *loader) record(saved *record) (r image.Record, err error) {
	shape, target, err := l.target(saved.Shape)
	if err != nil {
		return r, err
	}
	r.Target, r.Header = target, image.Header{
		Slot: saved.Slot, Serial: saved.Serial, IsSquad: len(shape.Places) == 0,
		Paused: saved.Paused, Stopped: saved.Stopped, Unsettled: saved.Unsettled, ServedIn: saved.ServedIn, Behind: saved.Behind, Awake: saved.Awake,
		Now: saved.Now, Base: saved.Base, Anchor: saved.Anchor, Scale: saved.Scale, Interval: saved.Interval, Alarm: saved.Alarm, Since: saved.Since,
	}
	switch {
	case len(saved.Places) != len(shape.Places) || len(saved.Keys) != len(shape.Keys) || r.IsSquad && saved.Squad != nil:
		return r, corrupted("an agent does not fit its tree")
	case !areTimes(r.Now, r.Base, r.Anchor, r.Alarm, r.Since) || r.Now == bt.Never || !(r.Scale >= 0) || math.IsInf(r.Scale, 0) || r.Interval < 1:
		return r, corrupted("an agent's clock is out of range")
	case r.Random.UnmarshalBinary(saved.Random) != nil:
		return r, corrupted("an agent's generator is malformed")
	}
	if err = l.squads(saved, &r.Header); err == nil {
		r.State, err = l.state(saved, shape, target)
	}
	if err != nil {
		err = fmt.Errorf("cannot load %s: %w", title(shape), err)
	}
	return r, err
}

func (l *loader) squads(saved *record, h *image.Header) error {
	if saved.Squad == nil {
		return nil
	}
	squads := make([]donburi.Entity, 1+len(saved.MoreSquads))
	for i, id := range append([]*uint64{saved.Squad}, saved.MoreSquads...) {
		e, err := l.entity(id)
		if err != nil {
			return err
		}
		squads[i] = cmp.Or(e, image.Dropped)
	}
	h.Squad, h.MoreSquads = squads[0], squads[1:]
	return nil
}

func (l *loader) state(saved *record, shape *image.Shape, target *image.Target) (state image.State, err error) {
	for i, p := range saved.Places {
		memory, err := l.value(target.Memory[i], p.Memory)
		if err != nil {
			return state, fmt.Errorf("the memory of node %q: %w", path(shape, i), err)
		}
		state.Places = append(state.Places, image.PlaceState{
			Steps: p.Steps, Entered: p.Entered, Listening: p.Listening, Dirty: p.Dirty, Timed: p.Timed,
			Flags: p.Flags, Follow: p.Follow, Detail: p.Detail, Last: p.Last, Passed: p.Passed, Marks: p.Marks,
			Link: p.Link, Wake: p.Wake, Recheck: p.Recheck, Unheard: p.Unheard, Memory: memory, RanAt: p.RanAt,
		})
	}
	for i, k := range saved.Keys {
		value, err := l.value(target.Keys[i], k)
		if err != nil {
			return state, fmt.Errorf("key %q: %w", shape.Keys[i].Name, err)
		}
		if k != nil && value != nil && target.Keys[i].Go == values.Entity {
			held := (*donburi.Entity)(value)
			*held = cmp.Or(*held, image.Dropped) // so that its observers hear
		}
		state.Keys = append(state.Keys, value)
	}
	return state, nil
}

// closeGaps keeps a slot number in the file from causing a huge allocation. The order of turns stays.
func (l *loader) closeGaps(records []image.Record) {
	const tolerated = 1 << 16
	if len(records) == 0 || uint64(records[len(records)-1].Slot) < 4*uint64(len(records))+tolerated {
		return
	}
	resumeAt := 0
	for i := range records {
		if int64(records[i].Slot) < int64(l.Clock.ResumeAt) {
			resumeAt = i + 1
		}
		records[i].Slot = uint32(i)
	}
	l.Clock.ResumeAt = resumeAt
}
