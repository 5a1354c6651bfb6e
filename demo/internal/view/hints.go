package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kinome/kinome/demo/internal/art"
)

const hintGap = 10

// A hint says what a key does, at a place in the bottom bar.
type hint struct {
	key, does string
	x, y      float64
}

// hints flows the controls into as many rows as they need.
func (v *View) hints(width float64) (hints []hint) {
	x, y := float64(margin), bottomBar/2.0
	for _, control := range slices.Concat(v.stage.Scene.Controls, []string{"F1: inspector", "F5: save", "F9: load"}) {
		needed := v.pen.Width(control, small)
		if x+needed > width-margin && x > margin {
			x, y = margin, y+rowHeight
		}
		key, does, _ := strings.Cut(control, ": ")
		hints = append(hints, hint{key, does, x, y})
		x += needed + hintGap
	}
	return hints
}

func (v *View) bottomBarHeight(width float64) float64 {
	hints := v.hints(width)
	return hints[len(hints)-1].y + bottomBar/2.0
}

func (v *View) drawKeys(f Frame, width, top float64) {
	var x, y float64
	for _, h := range v.hints(width) {
		x, y = h.x, top+h.y
		x += v.pen.Text(h.key, x, y, small.In(art.Gold)) + 3
		x += v.pen.Text(h.does, x, y, small)
	}
	v.textIfRoom(fmt.Sprintf("%s, %.0f fps", f.Graphics, f.Meter.FramesPerSecond), x+hintGap, width-margin, y, small)
}
