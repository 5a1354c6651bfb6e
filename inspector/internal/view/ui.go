package view

import (
	"math"
	"slices"
)

const (
	dragThreshold = 4
	tooltipDelay  = 36 // ticks
)

// Input is what the user did in one tick.
type Input struct {
	Pointer Point
	// Pressed is true in the tick that the button goes down. A quick click may be over by then, so not Down.
	Pressed, Down            bool
	Wheel                    float64
	Chars                    []rune
	Backspace, Enter, Escape bool
}

// A region reacts to the mouse. What it has no function for goes to the regions beneath it.
type region struct {
	Rect
	hint  string
	click func()
	drag  func(from, to Point)
	wheel func(notches float64)
}

// A gesture lasts from a press to its release.
type gesture struct {
	active bool
	ours   bool // else it is the game's, wherever it goes
	moved  bool
	last   Point
	target region
}

// ui draws widgets on a canvas, and gives them the mouse and the keyboard.
type ui struct {
	canvas  Canvas
	clip    Rect
	panel   Rect // the rest of the screen is the game's
	regions []region

	pointer               Point
	stillFor              int // ticks
	gesture               gesture
	field                 *field
	hasMouse, hasKeyboard bool
}

func (u *ui) begin(c Canvas, screen, panel Rect) {
	u.canvas, u.panel, u.regions = c, panel, u.regions[:0]
	u.setClip(screen)
	if u.field != nil {
		u.field.drawn = false
	}
}

func (u *ui) end(screen Rect) {
	if u.field != nil && !u.field.drawn {
		u.field = nil
	}
	u.drawTooltip(screen)
}

func (u *ui) setClip(r Rect) {
	u.clip = r
	u.canvas.Clip(r)
}

func (u *ui) add(r region) {
	r.Rect = r.intersect(u.clip)
	if !r.empty() {
		u.regions = append(u.regions, r)
	}
}

// under merges the regions beneath the pointer, the later over the earlier.
func (u *ui) under() (merged region) {
	for _, r := range slices.Backward(u.regions) {
		if !r.contains(u.pointer) {
			continue
		}
		if merged.click == nil {
			merged.Rect, merged.click = r.Rect, r.click
		}
		if merged.drag == nil {
			merged.drag = r.drag
		}
		if merged.wheel == nil {
			merged.wheel = r.wheel
		}
		if merged.hint == "" {
			merged.hint = r.hint
		}
	}
	return merged
}

func (u *ui) hovers(r Rect) bool { return u.hasMouse && r.intersect(u.clip).contains(u.pointer) }

// handle offers a press beside the panel to claim, which reports whether it has a use for it.
func (u *ui) handle(in Input, claim func(Point) bool) {
	switch {
	case in.Pressed || in.Down || in.Wheel != 0:
		u.stillFor = math.MinInt // no tooltip over what was just done, until the pointer moves
	case in.Pointer != u.pointer:
		u.stillFor = 0
	default:
		u.stillFor++
	}
	u.pointer = in.Pointer
	// The key that ends the typing must not reach the game either.
	wasTyping := u.field != nil
	u.handleTyping(in)
	if in.Pressed {
		u.press(claim)
	}
	u.hasMouse = u.gesture.ours || !u.gesture.active && u.panel.contains(u.pointer)
	if u.gesture.active {
		u.continueGesture(in.Down)
	}
	if in.Wheel != 0 && u.hasMouse {
		if wheel := u.under().wheel; wheel != nil {
			wheel(in.Wheel)
		}
	}
	u.hasKeyboard = wasTyping || u.field != nil
}

func (u *ui) press(claim func(Point) bool) {
	u.gesture = gesture{active: true, ours: u.panel.contains(u.pointer), last: u.pointer, target: u.under()}
	if u.field != nil && !u.field.contains(u.pointer) {
		u.leaveField()
		if u.field != nil { // it was refused, and the user must see why
			u.gesture.ours, u.gesture.target = true, region{}
		}
	}
	if !u.gesture.ours {
		u.gesture.ours = claim(u.pointer)
	}
}

func (u *ui) continueGesture(down bool) {
	g := &u.gesture
	far := math.Hypot(u.pointer.X-g.last.X, u.pointer.Y-g.last.Y) > dragThreshold
	if g.target.drag != nil && (far || g.moved && u.pointer != g.last) {
		g.target.drag(g.last, u.pointer)
		g.moved, g.last = true, u.pointer
	}
	if down {
		return
	}
	if !g.moved && g.target.click != nil && g.target.contains(u.pointer) {
		g.target.click()
	}
	*g = gesture{}
}

// Rest lets go of the mouse and keyboard, for a closed inspector.
func (u *ui) Rest() {
	u.panel, u.regions, u.gesture, u.field = Rect{}, nil, gesture{}, nil
	u.hasMouse, u.hasKeyboard = false, false
}

// HasMouse reports whether the last input's mouse was meant for the inspector.
func (u *ui) HasMouse() bool { return u.hasMouse }

// HasKeyboard reports whether the last input's keys were.
func (u *ui) HasKeyboard() bool { return u.hasKeyboard }
