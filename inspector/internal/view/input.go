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

func (v *View) add(r region) {
	if r.Rect = r.intersect(v.clip); !r.empty() {
		v.regions = append(v.regions, r)
	}
}

// under merges the regions beneath the pointer, the later over the earlier.
func (v *View) under() (merged region) {
	for _, r := range slices.Backward(v.regions) {
		if !r.contains(v.pointer) {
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

func (v *View) hovers(r Rect) bool { return v.hasMouse && r.intersect(v.clip).contains(v.pointer) }

// Handle acts on a tick's input.
func (v *View) Handle(in Input) {
	switch {
	case in.Pressed || in.Down || in.Wheel != 0:
		v.stillFor = math.MinInt // no tooltip over what was just done, until the pointer moves
	case in.Pointer != v.pointer:
		v.stillFor = 0
	default:
		v.stillFor++
	}
	v.pointer = in.Pointer
	v.graph.ticks++
	// The key that ends the typing must not reach the game either.
	wasTyping := v.field != nil
	v.handleTyping(in)
	if in.Pressed {
		v.press()
	}
	v.hasMouse = v.gesture.ours || !v.gesture.active && v.panel.contains(v.pointer)
	if v.gesture.active {
		v.continueGesture(in.Down)
	}
	if in.Wheel != 0 && v.hasMouse {
		if wheel := v.under().wheel; wheel != nil {
			wheel(in.Wheel)
		}
	}
	v.hasKeyboard = wasTyping || v.field != nil
}

func (v *View) press() {
	v.gesture = gesture{active: true, ours: v.panel.contains(v.pointer), last: v.pointer, target: v.under()}
	if v.field != nil && !v.field.contains(v.pointer) {
		v.field = nil
	}
	if v.gesture.ours || v.config.Pick == nil {
		return
	}
	if agent, found := v.config.Pick(v.pointer); found {
		v.gesture.ours, v.picking = true, false
		v.show(agent)
	}
}

func (v *View) continueGesture(down bool) {
	g := &v.gesture
	far := math.Hypot(v.pointer.X-g.last.X, v.pointer.Y-g.last.Y) > dragThreshold
	if g.target.drag != nil && (far || g.moved && v.pointer != g.last) {
		g.target.drag(g.last, v.pointer)
		g.moved, g.last = true, v.pointer
	}
	if down {
		return
	}
	if !g.moved && g.target.click != nil && g.target.contains(v.pointer) {
		g.target.click()
	}
	*g = gesture{}
}

// Rest lets go of the mouse and keyboard, for a closed inspector.
func (v *View) Rest() {
	v.panel, v.regions, v.gesture, v.field = Rect{}, nil, gesture{}, nil
	v.hasMouse, v.hasKeyboard, v.picking = false, false, false
}

// HasMouse reports whether the last input's mouse was meant for the inspector.
func (v *View) HasMouse() bool { return v.hasMouse }

// HasKeyboard reports whether the last input's keys were.
func (v *View) HasKeyboard() bool { return v.hasKeyboard }
