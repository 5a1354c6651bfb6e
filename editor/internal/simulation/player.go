package simulation

import (
	"errors"
	"fmt"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/lang/scenario"
)

const (
	// slice is how long one call may keep the server from the others.
	slice = 150 * time.Millisecond
	// A run ends at these, which bound its memory.
	mostUpdates, mostEvents = 100_000, 300_000
	// lookAhead is how many updates a step to the next event waits for one.
	lookAhead = 3000
)

var (
	errOutOfTime = errors.New("the replay needs more time")
	errTooLong   = fmt.Errorf("the run stops here, since a simulation keeps at most %d updates and %d events", mostUpdates, mostEvents)
)

// player has all that is worked out from a simulation's tree and inputs. Its zero value is before the start.
type player struct {
	events moment.Events // of the updates up to logged, and of the next one's inputs
	logged int
	halted error // why there is no update after logged

	run   *scenario.Run // nil until it is started
	eye   *eye
	heard moment.Cursor // the run's latest event, or the end of its latest update
	// onEvent, if set, is called within the run at each event.
	onEvent func()
}

func (p *player) made() int {
	made, _ := p.run.Updates()
	return made
}

// visit brings the run to a moment, and calls look there.
func (s *Simulation) visit(at moment.Cursor, seek int, hidden moment.Hidden, look func(*scenario.Run, moment.Frame)) error {
	p, deadline := &s.player, time.Now().Add(slice)
	s.last = min(max(s.last, at.Update), mostUpdates+1)
	if err := s.extend(s.last, deadline); err != nil {
		return err
	}
	at, err := s.find(at, seek, hidden, deadline)
	if err != nil {
		return err
	}
	if p.halted != nil {
		s.last = p.logged
	}
	if at.Update > p.logged || at.Update < 0 {
		at = moment.Cursor{Update: max(0, min(at.Update, p.logged))}
	}
	s.last = max(s.last, at.Update)
	return s.lookAt(at, deadline, look)
}

func (s *Simulation) find(at moment.Cursor, seek int, hidden moment.Hidden, deadline time.Time) (moment.Cursor, error) {
	p := &s.player
	if seek < 0 {
		before, found := p.events.Before(at, hidden)
		if !found {
			return moment.Cursor{}, nil
		}
		return before, nil
	}
	for seek > 0 {
		next, found := p.events.After(at, hidden)
		if found && next.Update <= p.logged {
			return next, nil
		}
		if p.halted != nil || p.logged >= at.Update+lookAhead {
			break
		}
		if err := s.extend(p.logged+1, deadline); err != nil {
			return at, err
		}
	}
	return at, nil
}

// extend logs the events up to an update, unless the run halts before it.
func (s *Simulation) extend(update int, deadline time.Time) error {
	p := &s.player
	for p.halted == nil && p.logged < update {
		if p.logged == mostUpdates {
			p.halted = errTooLong
		} else if err := s.step(deadline); err != nil {
			return err
		}
	}
	return nil
}

func (s *Simulation) lookAt(at moment.Cursor, deadline time.Time, look func(*scenario.Run, moment.Frame)) error {
	p := &s.player
	whole := at.Update // the updates to make first
	if at.Event > 0 {
		whole--
	}
	if p.run != nil && (p.made() > whole || at.Event > 0 && p.heard.Compare(at) >= 0) {
		p.run = nil
	}
	for p.run == nil || p.made() < whole {
		if err := s.step(deadline); err != nil {
			return err
		}
	}
	seen := false
	if at.Event > 0 {
		p.onEvent = func() {
			if p.heard == at {
				look(p.run, p.eye.frame(at, s.tree))
				seen = true
			}
		}
		defer func() { p.onEvent = nil }()
		if err := s.step(time.Time{}); err != nil || seen {
			return err
		}
	}
	// What the next update's inputs do shows at once, as it would in a paused game.
	return p.guard(func() {
		s.noteFailure(p.run.Prepare())
		look(p.run, p.eye.frame(moment.Cursor{Update: at.Update}, s.tree))
	})
}

// step starts the run, or makes its next update. A zero deadline is none.
func (s *Simulation) step(deadline time.Time) (err error) {
	p := &s.player
	if p.run == nil {
		return s.restart()
	}
	if !deadline.IsZero() && time.Now().After(deadline) {
		return errOutOfTime
	}
	update := p.made() + 1
	if err := p.guard(func() { s.noteFailure(p.run.Step()) }); err != nil {
		if update <= p.logged {
			return err
		}
		p.halted = err
		return nil
	}
	p.heard, p.logged = moment.Cursor{Update: update}, max(p.logged, update)
	return nil
}

func (s *Simulation) restart() (err error) {
	p := &s.player
	var run *scenario.Run
	if panicked := p.guard(func() { run, err = s.start() }); panicked != nil {
		return panicked
	}
	if err == nil {
		p.run, p.eye, p.heard = run, newEye(run), moment.Cursor{}
		run.OnEvent = p.hear
	}
	return err
}

func (p *player) hear(e bt.Event) {
	p.heard = moment.Cursor{Update: p.made() + 1, Event: p.heard.Event + 1}
	isNew := len(p.events) == 0 || p.events[len(p.events)-1].At.Compare(p.heard) < 0
	if isNew && len(p.events) == mostEvents {
		panic(errTooLong) // the one way out of an update that does not end
	}
	if isNew {
		p.events = append(p.events, p.eye.event(p.heard, e))
	}
	if p.onEvent != nil {
		p.onEvent()
	}
}

// guard makes an error of a panic in the engine or in a node, and drops the run that it has spoilt.
func (p *player) guard(work func()) (err error) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		p.run = nil
		if known, ok := cause.(error); ok && errors.Is(known, errTooLong) {
			err = errTooLong
		} else {
			err = fmt.Errorf("the run stops here, since the tree panics: %s", display.Short(fmt.Sprint(cause)))
		}
	}()
	work()
	return nil
}
