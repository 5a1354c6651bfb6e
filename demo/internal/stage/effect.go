package stage

import (
	"slices"

	dmath "github.com/yohamta/donburi/features/math"
)

// An EffectKind says how an Effect is drawn.
type EffectKind int

// The kinds of effect.
const (
	Ripple EffectKind = iota
	Slash
	Blast
	Sparkle
)

// An Effect is a short animation. It has no bearing on the game.
type Effect struct {
	Kind   EffectKind
	At     dmath.Vec2
	Radius float64
	Facing float64
	Age    int
}

var effectUpdates = [...]int{Ripple: 40, Slash: 12, Blast: 22, Sparkle: 36}

// Progress runs from 0 to 1.
func (e Effect) Progress() float64 { return float64(e.Age) / float64(effectUpdates[e.Kind]) }

// Show starts an effect.
func (s *Stage) Show(e Effect) { s.Effects = append(s.Effects, e) }

func (s *Stage) ageEffects() {
	for i := range s.Effects {
		s.Effects[i].Age++
	}
	s.Effects = slices.DeleteFunc(s.Effects, func(e Effect) bool { return e.Progress() >= 1 })
}
