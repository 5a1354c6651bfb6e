package nodes

import (
	"slices"

	bt "github.com/kinome/kinome/btsystem"
)

// The traits that several nodes share.
var (
	// usesOnlyItsKeys promises nothing about results or time.
	usesOnlyItsKeys = bt.Traits{Complete: true}
	endsByItself    = bt.Traits{Ends: bt.EndsByItself, Complete: true}
	alwaysSucceeds  = bt.Traits{Always: bt.Succeeded, Ends: bt.EndsByItself, Complete: true}
	runsForever     = bt.Traits{Ends: bt.EndsNever, Complete: true}
	testsKeys       = bt.Traits{Depends: bt.DependsOnKeys, Complete: true}
	coolsDown       = bt.Traits{Depends: bt.DependsOnTime, Complete: true}
)

// Tasks.

func (*waitBlackboardTime) Traits() bt.Traits { return alwaysSucceeds }
func (*setKey) Traits() bt.Traits             { return alwaysSucceeds }
func (*clearKey) Traits() bt.Traits           { return alwaysSucceeds }
func (*add) Traits() bt.Traits                { return alwaysSucceeds }
func (*timestamp) Traits() bt.Traits          { return alwaysSucceeds }
func (*logTask) Traits() bt.Traits            { return alwaysSucceeds }
func (*setTagCooldown) Traits() bt.Traits     { return alwaysSucceeds }
func (sendMessage) Traits() bt.Traits         { return endsByItself }
func (idle) Traits() bt.Traits                { return runsForever }

func (w *wait) Traits() bt.Traits {
	if isLeftOut(w.Updates) && w.Time.Key() == nil && w.Time.Get(nil) == bt.Never {
		return runsForever
	}
	return alwaysSucceeds
}

func (f *finishWithResult) Traits() bt.Traits {
	return bt.Traits{Always: f.result, Ends: bt.EndsByItself, Complete: true}
}

func (w waitForMessage) Traits() bt.Traits {
	switch {
	case w.start != nil:
		return bt.Traits{}
	case w.Decides:
		return usesOnlyItsKeys
	}
	return bt.Traits{Always: bt.Succeeded, Complete: true}
}

// Conditions.

func (*isSet) Traits() bt.Traits        { return testsKeys }
func (*compare) Traits() bt.Traits      { return testsKeys }
func (*compareKeys) Traits() bt.Traits  { return testsKeys }
func (*cooldown) Traits() bt.Traits     { return coolsDown }
func (*tagCooldown) Traits() bt.Traits  { return coolsDown }
func (*hasComponent) Traits() bt.Traits { return usesOnlyItsKeys }
func (*chance) Traits() bt.Traits       { return usesOnlyItsKeys }
func (*runLimit) Traits() bt.Traits     { return usesOnlyItsKeys }
func (onMessage) Traits() bt.Traits     { return usesOnlyItsKeys }
func (*token) Traits() bt.Traits        { return bt.Traits{Depends: bt.DependsOnAgents, Complete: true} }
func (*timeLimit) Traits() bt.Traits    { return bt.Traits{Ends: bt.EndsAtLimit, Complete: true} }

// Traits holds what is true of all the conditions.
func (n *nested) Traits() bt.Traits {
	all := testsKeys
	for _, condition := range n.conditions {
		one := condition.Traits()
		all.Reads, all.Complete = slices.Concat(all.Reads, one.Reads), all.Complete && one.Complete
		if one.Depends != bt.DependsOnKeys {
			all.Depends = ""
		}
		if one.Polled && (!all.Polled || one.Interval < all.Interval) {
			all.Polled, all.Interval = true, one.Interval
		}
	}
	return all
}

// Other decorators.

func (*setTagCooldownOnExit) Traits() bt.Traits { return usesOnlyItsKeys }
func (*delay) Traits() bt.Traits                { return usesOnlyItsKeys }
func (*hold) Traits() bt.Traits                 { return usesOnlyItsKeys }
func (forceSuccess) Traits() bt.Traits          { return bt.Traits{Always: bt.Succeeded, Complete: true} }
func (forceFailure) Traits() bt.Traits          { return bt.Traits{Always: bt.Failed, Complete: true} }
func (invert) Traits() bt.Traits                { return bt.Traits{Inverts: true, Complete: true} }

func (l *loop) Traits() bt.Traits {
	switch {
	case l.isCounted():
		return endsByItself
	case l.Until == "":
		return runsForever
	}
	return bt.Traits{Always: l.until, Complete: true}
}

// Composites.

func (*shuffle) Traits() bt.Traits { return endsByItself }
func (*ifElse) Traits() bt.Traits  { return endsByItself }
func (race) Traits() bt.Traits     { return bt.Traits{Ends: bt.EndsWithFirstChild, Complete: true} }

func (u *utilitySelector) Traits() bt.Traits { return bt.Traits{Complete: u.functions == nil} }
