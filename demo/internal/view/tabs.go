package view

import (
	"fmt"
	"image"
	"strconv"

	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/pen"
	"github.com/kinome/kinome/demo/internal/scene"
	"github.com/kinome/kinome/demo/internal/stage"
	dmath "github.com/yohamta/donburi/features/math"
)

// A tab is where on the screen a scene can be clicked.
type tab struct {
	scene *stage.Scene
	area  image.Rectangle
}

// TabAt returns the scene whose tab is at a point of the screen, or nil.
func (v *View) TabAt(p image.Point) *stage.Scene {
	for _, t := range v.tabs {
		if p.In(t.area) {
			return t.scene
		}
	}
	return nil
}

// drawTabs shortens the other scenes to their numbers where room is scarce.
func (v *View) drawTabs(frame pen.Camera, width float64) (right float64) {
	const gap = 10
	v.tabs = v.tabs[:0]
	x := margin + v.pen.Text("Kinome", margin, 8.5, heading.In(art.Leaf)) + gap
	for i, s := range scene.All {
		words, style := fmt.Sprintf("%d %s", i+1, s.Name), strong.In(art.Mist)
		if s == v.stage.Scene {
			style = strong.In(art.Ink)
			v.pen.Panel(x-3, 3.5, v.pen.Width(words, style)+6, chipHeight, art.Gold)
		} else if width < Width*0.7 {
			words = strconv.Itoa(i + 1)
		}
		from := frame.Pixels(dmath.NewVec2(x-gap/2, 0))
		x += v.pen.Text(words, x, 8.5, style) + gap
		to := frame.Pixels(dmath.NewVec2(x-gap/2, 16))
		v.tabs = append(v.tabs, tab{s, image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y))})
	}
	return x
}
