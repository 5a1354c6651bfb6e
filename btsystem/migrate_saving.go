package btsystem

import (
	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/image"
)

// Saving is how package btsave reaches a system.
func (forTools) Saving(s *System) image.Engine[Tree, Schema] {
	s.mustBeOutsideHooks("saving or loading")
	return saving{s}
}

// saving is a system as package btsave sees it.
type saving struct{ s *System }

func (v saving) Clock() image.Clock { return v.s.savedClock() }

func (v saving) Capture(only donburi.Entity, visit func(*image.Record) error) error {
	v.s.deliverResults()
	var r image.Record
	capture := func(a *agent) error {
		a.header(&r.Header)
		a.capture(&r.State)
		r.Shape = a.pool.shape()
		return visit(&r)
	}
	if only != donburi.Null {
		return capture(v.s.recordOf(only, asAgent))
	}
	for a := range v.s.allRecords() {
		if err := capture(a); err != nil {
			return err
		}
	}
	return nil
}
