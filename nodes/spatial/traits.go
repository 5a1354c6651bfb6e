package spatial

import bt "github.com/kinome/kinome/btsystem"

var usesOnlyItsKeys = bt.Traits{Complete: true}

func (*moveTo) Traits() bt.Traits       { return usesOnlyItsKeys }
func (*patrol) Traits() bt.Traits       { return usesOnlyItsKeys }
func (*stepTowards) Traits() bt.Traits  { return usesOnlyItsKeys }
func (*sight) Traits() bt.Traits        { return usesOnlyItsKeys }
func (*broadcast) Traits() bt.Traits    { return usesOnlyItsKeys }
func (*claim) Traits() bt.Traits        { return usesOnlyItsKeys }
func (*rotateToFace) Traits() bt.Traits { return usesOnlyItsKeys }
func (*randomPoint) Traits() bt.Traits  { return usesOnlyItsKeys }
func (*isAtLocation) Traits() bt.Traits { return usesOnlyItsKeys }
func (*inRange) Traits() bt.Traits      { return usesOnlyItsKeys }
func (*inCone) Traits() bt.Traits       { return usesOnlyItsKeys }
func (*keepInCone) Traits() bt.Traits   { return usesOnlyItsKeys }

func (p *doesPathExist) Traits() bt.Traits {
	return bt.Traits{Polled: true, Interval: p.Interval, Complete: true}
}

// A game's function may read any key.

func (n *nearest) Traits() bt.Traits   { return bt.Traits{Complete: n.Accept == nil} }
func (p *pickPoint) Traits() bt.Traits { return bt.Traits{Complete: p.Score == nil} }
