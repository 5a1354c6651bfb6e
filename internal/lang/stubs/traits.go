package stubs

import bt "github.com/kinome/kinome/btsystem"

// Traits are those that the game's type declares: how it is stubbed is a test's input, and not the tree's design.
func (s stub) Traits() bt.Traits { return s.traits }

// Traits of a plain Stub say how long it runs. Its results are a test's input.
func (s *stubTask) Traits() bt.Traits {
	switch {
	case s.typeName != "":
		return s.traits
	case s.After != nil && *s.After == bt.Never:
		return bt.Traits{Ends: bt.EndsNever}
	}
	return bt.Traits{Ends: bt.EndsByItself}
}
