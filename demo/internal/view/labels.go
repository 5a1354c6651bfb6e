package view

import (
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/kinome/kinome/demo/internal/art"
	"github.com/kinome/kinome/demo/internal/stage"
	dmath "github.com/yohamta/donburi/features/math"
)

const (
	chipHeight   = 10
	flashUpdates = 60
	hiddenCost   = 100 // of a square unit of a label, against a unit of distance from its body
)

// A chip is one line of what floats above an agent.
type chip struct {
	words      string
	ink, paper color.NRGBA
	timer      stage.Timer
	ring       color.NRGBA
}

// branchInks colours a branch the same in every scene. Any other is Paper.
var branchInks = map[string]color.NRGBA{
	"Flee": art.Leaf, "Fight": art.Mix(art.Vermilion, art.Paper, 0.3), "Search": art.Amber, "Investigate": art.Sky,
	"Ring": art.Gold, "Nap": art.Sky, "Stunned": art.Gold,
}

func branchInk(name string) color.NRGBA {
	if ink, ok := branchInks[name]; ok {
		return ink
	}
	return art.Paper
}

// chips lists, from the bottom up, what the engine says of an agent.
func (v *View) chips(b *stage.Body) []chip {
	var chips []chip
	dark := art.Fade(art.Ink, 0.86)
	status := stage.Read(b.Agent())
	if names := status.Names(); len(names) > 0 {
		if status.Wait.Total > 0 && !status.Wait.Place.HasName() && len(status.Path) > 1 {
			names = append(names, status.Wait.Place.Name())
		}
		words := strings.Join(names[max(len(names)-2, 0):], " › ")
		if b.Sprite == art.Guard { // they look alike, and have no card to name them
			words = b.Name + ": " + words
		}
		chips = append(chips, chip{words, branchInk(status.Branch()), dark, status.Wait, art.Sky})
	}
	for _, cooldown := range status.Cooldowns {
		chips = append(chips, chip{cooldown.Place.Node().Name() + " cooldown", art.Violet, dark, cooldown, art.Violet})
	}
	if abort, ok := v.stage.LastAbort(b); ok && v.stage.Updates-abort.Update < flashUpdates {
		age := float64(v.stage.Updates - abort.Update)
		paper := art.Mix(art.Paper, art.Gold, min(age/12, 1))
		chips = append(chips, chip{words: fmt.Sprintf("“%s” aborts %s", abort.Observer, abort.Branch), ink: art.Ink, paper: paper})
		if age < 16 {
			v.pen.Ring(offset(b.At, 0, -3), 8+age, 1.5, 1, art.Fade(art.Gold, 1-age/16))
		}
	}
	return chips
}

func (v *View) drawLabels() {
	v.pen.Flush()
	v.lastPerches, v.perches = v.perches, map[uint64]perch{}
	// The labels keep clear of the characters, as well as of each other.
	v.labels = v.labels[:0]
	for _, b := range v.sorted {
		if size := float64(b.Sprite.Size()); b.Sprite == art.Fox || b.Agent().Valid() {
			v.labels = append(v.labels, box{b.At.X - size*0.3, head(b).Y + 2, size * 0.6, size - 2})
		}
	}
	for _, b := range v.stage.Bodies {
		if b.At.X < v.visible.x || b.At.X > v.visible.x+v.visible.width {
			continue
		}
		if chips := v.chips(b); len(chips) > 0 {
			v.drawLabel(b, chips)
		}
	}
}

func (v *View) drawLabel(b *stage.Body, chips []chip) {
	width := 0.0
	for _, c := range chips {
		width = max(width, v.chipWidth(c))
	}
	place := v.makeRoom(b, width, float64(len(chips))*(chipHeight+1))
	v.labels = append(v.labels, place)
	foot := dmath.NewVec2(place.x+place.width/2, place.y+place.height-2)
	if foot.Distance(head(b)) > 6 {
		thread := art.Fade(art.Paper, 0.55)
		across := foot.Sub(head(b)).Normalized().Rotate(1.57)
		v.pen.Wedge(offset(head(b), 0, 3), foot.Add(across), foot.Sub(across), thread, thread)
	}
	for i, c := range chips {
		v.drawChip(c, place.x+(width-v.chipWidth(c))/2, place.y+place.height-float64(i+1)*(chipHeight+1))
	}
}

// A perch is where a label sits, relative to the place just above its body.
type perch struct{ side, rise float64 }

// makeRoom finds the nearest free perch. It favours the last one, so that labels do not flit about.
func (v *View) makeRoom(b *stage.Body, width, height float64) box {
	var best box
	last := v.lastPerches[b.ID]
	cheapest := -1.0
	for _, side := range []float64{0, -1, 1, -2, 2, -3, 3} {
		for rise := -120.0; rise <= 120; rise += 4 {
			x := b.At.X - width/2 + side*(width/2+8)
			place := box{min(max(x, v.visible.x+1), v.visible.x+v.visible.width-width-1), head(b).Y - height - rise, width, height}
			cost := max(rise, -1.5*rise) + 20*math.Abs(side)
			if last == (perch{side, rise}) {
				cost /= 3
			}
			cost += hiddenCost * v.hidden(place)
			if cheapest < 0 || cost < cheapest {
				best, cheapest, v.perches[b.ID] = place, cost, perch{side, rise}
			}
		}
	}
	return best
}

// hidden is the area of a place that is out of sight or taken.
func (v *View) hidden(place box) float64 {
	area := place.width*place.height - place.overlap(v.visible)
	for _, taken := range v.labels {
		area += place.overlap(taken)
	}
	return area
}

func (a box) overlap(b box) float64 {
	across := min(a.x+a.width, b.x+b.width) - max(a.x, b.x)
	down := min(a.y+a.height, b.y+b.height) - max(a.y, b.y)
	return max(across, 0) * max(down, 0)
}

func (c chip) text() string {
	if c.timer.Total <= 0 {
		return c.words
	}
	return fmt.Sprintf("%s %.1fs", c.words, c.timer.Left.Seconds())
}

const ringRoom = 9

func (v *View) chipWidth(c chip) float64 {
	width := v.pen.Width(c.text(), strong) + 6
	if c.timer.Total > 0 {
		width += ringRoom
	}
	return width
}

func (v *View) drawChip(c chip, x, y float64) {
	v.pen.Panel(x, y, v.chipWidth(c), chipHeight, c.paper)
	if c.timer.Total > 0 {
		centre := dmath.NewVec2(x+6, y+chipHeight/2)
		v.pen.Ring(centre, 3.6, 1.5, 1, art.Stone)
		v.pen.Ring(centre, 3.6, 1.5, c.timer.Part(), c.ring)
		x += ringRoom
	}
	v.pen.Text(c.text(), x+3, y+chipHeight/2, strong.In(c.ink))
}
