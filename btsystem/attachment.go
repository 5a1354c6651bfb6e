package btsystem

import (
	"slices"
	"time"
)

// Attachment is a [Decorator] or a [Service].
type Attachment interface{ attachment() part }

// Decorator describes a condition on a node, hooks around it, or a say in its result. It is immutable.
type Decorator struct{ part part }

// NewDecorator makes a decorator from a struct with decorator hooks.
func NewDecorator(impl any) Decorator { return Decorator{part{kind: KindDecorator, impl: impl}} }

// If makes a condition from a function, which must change nothing. As an observer it is
// looked at when one of the given keys changes or, if none is given, in every update.
func If(name string, check func(c *Context) bool, observes ...AnyKey) Decorator {
	return NewDecorator(function{name: name, hooks: hooks{check: check}, observes: slices.Clone(observes)}).Named(name)
}

// Aborts makes the decorator an observer.
func (d Decorator) Aborts(mode AbortMode) Decorator {
	d.part.aborts, d.part.abortsGiven = mode, true
	return d
}

// Not turns the condition round.
func (d Decorator) Not() Decorator {
	d.part.negated = !d.part.negated
	return d
}

// OnValueChange makes an observer react to every change of its key, and not only to a
// change of the condition's result: its branch restarts, or interrupts lower priorities again.
func (d Decorator) OnValueChange() Decorator {
	d.part.valueChange = true
	return d
}

// Interval has an observer that would be polled in every turn looked at only this often.
// It is still looked at when a key that it observes changes.
func (d Decorator) Interval(every time.Duration) Decorator {
	d.part.pollInterval = every
	return d
}

// Named sets the name that people see.
func (d Decorator) Named(name string) Decorator {
	d.part.name = name
	return d
}

// At records where the decorator came from.
func (d Decorator) At(origin Origin) Decorator {
	d.part.origin = origin
	return d
}

func (d Decorator) attachment() part { return d.part }

// Service describes work that is done at an interval while a node is entered. It is immutable.
type Service struct{ part part }

const defaultInterval = 500 * time.Millisecond

// NewService makes a service from a struct with a Run hook. Its interval is half a second.
func NewService(impl any) Service {
	return Service{part{kind: KindService, impl: impl, interval: defaultInterval}}
}

// Every makes a service from a function.
func Every(interval time.Duration, name string, run func(c *Context)) Service {
	return NewService(function{name: name, hooks: hooks{run: run}}).Interval(interval).Named(name)
}

// Interval sets the time between runs. Zero is every update.
func (s Service) Interval(d time.Duration) Service {
	s.part.interval = d
	return s
}

// Deviation makes each interval longer or shorter at random, by at most d.
func (s Service) Deviation(d time.Duration) Service {
	s.part.deviation = d
	return s
}

// EveryEntry makes the service run whenever its node is entered, however recently it ran.
func (s Service) EveryEntry() Service {
	s.part.everyEntry = true
	return s
}

// Named sets the name that people see. Traces show only named services.
func (s Service) Named(name string) Service {
	s.part.name = name
	return s
}

// At records where the service came from.
func (s Service) At(origin Origin) Service {
	s.part.origin = origin
	return s
}

func (s Service) attachment() part { return s.part }
