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
	"github.com/kinome/kinome/internal/base/carry"
	"github.com/kinome/kinome/internal/base/image"
	"github.com/kinome/kinome/internal/base/seam"
)

// loading is one load of a file.
type loading struct {
	*file
	engine   image.Loading[bt.Tree]
	world    donburi.World
	entityOf func(uint64) (donburi.Entity, bool)
	unpacker carry.Unpacker[bt.Tree]
	targets  []*matching // by shape; nil until one is needed
	losses   []Loss
}

func newLoading(s *bt.System, data []byte, o Options) (*loading, error) {
	engine := seam.Of[bt.System]().Saving(s)
	f, err := unseal(data)
	if err != nil {
		return nil, err
	}
	l := &loading{file: f, world: s.World(), entityOf: o.Entity, targets: make([]*matching, len(f.Shapes))}
	if o.Entity == nil && o.SameEntities {
		l.entityOf = func(id uint64) (donburi.Entity, bool) { return donburi.Entity(id), true }
	}
	l.engine, err = engine.Load(o.Trees, o.Squads)
	if err != nil {
		return nil, err
	}
	l.unpacker = carry.Unpacker[bt.Tree]{Entity: l.entity, Tree: l.engine.Tree, Forms: f.Forms, Allowance: 1<<24 + 1024*int64(len(data))}
	return l, nil
}

func (l *loading) entity(id uint64) (donburi.Entity, error) {
	if l.entityOf == nil {
		return donburi.Null, errors.New("it has entities; give Options.Entity to map them, or set Options.SameEntities")
	}
	entity, ok := l.entityOf(id)
	if !ok {
		return donburi.Null, fmt.Errorf("id %d has no entity in Options.Entity", id)
	}
	if isForeign(l.world, entity) {
		return donburi.Null, fmt.Errorf("%v is not in the world; make the entities first, and map them with Options.Entity", entity)
	}
	return entity, nil
}

// isForeign is true for an id that the world has never given out, which donburi tells only by panicking.
func isForeign(w donburi.World, e donburi.Entity) (foreign bool) {
	defer func() { foreign = recover() != nil }()
	w.Valid(e)
	return false
}

// wholeSystem gives the records of a save of a whole system.
func (l *loading) wholeSystem() ([]image.Record, error) {
	if l.Clock == nil {
		return nil, errors.New("the save is of one agent; use LoadAgent")
	}
	if c := l.Clock; !areTimes(c.Now, c.Exact) || c.Now == bt.Never || c.Budget < 0 || c.ResumeAt < 0 {
		return nil, corrupted("its clock is out of range")
	}
	records := make([]image.Record, len(l.Records))
	for i := range records {
		saved := &l.Records[i]
		if saved.Entity == nil || i > 0 && saved.Seat <= l.Records[i-1].Seat || saved.Anchor > l.Clock.Now || saved.Since > l.Clock.Exact {
			return nil, corrupted("agent %d has no entity, or is out of order", i)
		}
		entity, err := l.entity(*saved.Entity)
		if err != nil {
			return nil, err
		}
		records[i], err = l.record(saved, entity)
		if err != nil {
			return nil, err
		}
	}
	l.closeGaps(records)
	return records, nil
}

// oneAgent gives the record of a save of one agent.
func (l *loading) oneAgent(entry *donburi.Entry) (r image.Record, err error) {
	switch {
	case entry == nil || donburi.World(entry.World) != l.world:
		return r, errors.New("the entry is nil, or of another world than the system's")
	case l.Clock != nil:
		return r, errors.New("the save is of a whole system; use Load")
	case len(l.Records) != 1:
		return r, corrupted("it has %d agents, and should have one", len(l.Records))
	}
	r, err = l.record(&l.Records[0], entry.Entity())
	if err == nil && r.IsSquad {
		err = corrupted("it has a squad, and should have an agent")
	}
	return r, err
}

func areTimes(times ...time.Duration) bool { return slices.Min(times) >= 0 }

func (l *loading) record(saved *record, entity donburi.Entity) (r image.Record, err error) {
	target, err := l.target(saved.Shape)
	if err != nil {
		return r, err
	}
	shape := target.shape
	r.Target, r.Header = target.Target, image.Header{
		Entity: entity, Seat: saved.Seat, Serial: saved.Serial, IsSquad: len(shape.Places) == 0,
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
		r.State, err = recovery{l, target, entity}.state(saved)
	}
	if err != nil {
		err = fmt.Errorf("cannot load %s: %w", title(shape), err)
	}
	return r, err
}

func (l *loading) squads(saved *record, h *image.Header) error {
	if saved.Squad == nil {
		return nil
	}
	squads := make([]donburi.Entity, 1+len(saved.MoreSquads))
	for i, id := range append([]*uint64{saved.Squad}, saved.MoreSquads...) {
		if id == nil {
			continue
		}
		e, err := l.entity(*id)
		if err != nil {
			return err
		}
		squads[i] = cmp.Or(e, image.Dropped)
	}
	h.Squad, h.MoreSquads = squads[0], squads[1:]
	return nil
}

// closeGaps keeps a seat number in the file from causing a huge allocation. The order of turns stays.
func (l *loading) closeGaps(records []image.Record) {
	const tolerated = 1 << 16
	if len(records) == 0 || uint64(records[len(records)-1].Seat) < 4*uint64(len(records))+tolerated {
		return
	}
	resumeAt := 0
	for i := range records {
		if int64(records[i].Seat) < int64(l.Clock.ResumeAt) {
			resumeAt = i + 1
		}
		records[i].Seat = uint32(i)
	}
	l.Clock.ResumeAt = resumeAt
}
