package art

import "image"

// A Sprite is one row of the atlas: its frames lie side by side.
type Sprite int

// The sprites. A character's frames are Stand, two steps, and Act.
const (
	Solid Sprite = iota
	Glow
	Shadow
	Flagstone
	Grass
	Planks
	Roof
	Wall
	Shrub
	Lantern
	Gate
	Bowl
	Bell
	Mat
	Lever
	Fox
	Guard
	Monk
	Sleeper
	Oni
	Wisp
	Firefly
	Pebble
	Heart
	Star
	Count
)

// The frames of a character.
const (
	Stand = 0
	Step  = 1
	Act   = 3
)

// Frames is the number of frames, or of variants, that every sprite has.
const Frames = 4

// Size returns the side of the sprite's square frames, in pixels.
func (s Sprite) Size() int {
	switch s {
	case Oni, Glow, Gate:
		return 32
	case Heart, Star, Pebble:
		return 9
	case Solid, Firefly:
		return 3
	default:
		return 16
	}
}

// tops has each row's first line. A clear pixel between frames keeps scaled neighbours from bleeding.
var tops = func() (tops [Count + 1]int) {
	for s := range Count {
		tops[s+1] = tops[s] + s.Size() + 1
	}
	return tops
}()

// Frame returns where a frame lies in the atlas. Frames go round.
func (s Sprite) Frame(n int) image.Rectangle {
	x := n % Frames * (s.Size() + 1)
	return image.Rect(x, tops[s], x+s.Size(), tops[s]+s.Size())
}

// Bounds returns the size of the atlas.
func Bounds() image.Rectangle {
	return image.Rect(0, 0, Frames*(Oni.Size()+1), tops[Count])
}
