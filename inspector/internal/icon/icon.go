// Package icon draws the inspector's icons, as white shapes of any size.
package icon

import (
	"image"
	"image/color"
	"math"
)

const (
	grid      = 16.0 // icons are designed on a square of this size
	penRadius = 0.75
)

type point struct{ x, y float64 }

// A shape gives the distance from a point to its edge, which is negative inside.
type shape func(point) float64

// Has reports whether there is an icon for a word.
func Has(word string) bool { return shapesFor(word) != nil }

func shapesFor(word string) []shape {
	if same, ok := synonyms[word]; ok {
		word = same
	}
	return catalogue[word]
}

// Draw draws a word's icon, which is empty if there is none.
func Draw(word string, size int) *image.Alpha { return render(shapesFor(word), size) }

// Disc draws a disc that touches the sides.
func Disc(size int) *image.Alpha { return render([]shape{dot(8, 8, 8)}, size) }

func render(shapes []shape, size int) *image.Alpha {
	picture := image.NewAlpha(image.Rect(0, 0, size, size))
	pixel := grid / float64(size)
	for y := range size {
		for x := range size {
			centre, distance := point{(float64(x) + 0.5) * pixel, (float64(y) + 0.5) * pixel}, math.Inf(1)
			for _, s := range shapes {
				distance = min(distance, s(centre))
			}
			picture.SetAlpha(x, y, color.Alpha{A: uint8(255 * max(0, min(1, 0.5-distance/pixel)))})
		}
	}
	return picture
}

func dot(x, y, radius float64) shape {
	return func(p point) float64 { return math.Hypot(p.x-x, p.y-y) - radius }
}

func ring(x, y, radius float64) shape {
	disc := dot(x, y, radius)
	return func(p point) float64 { return math.Abs(disc(p)) - penRadius }
}

// arc goes clockwise, in degrees from three o'clock.
func arc(x, y, radius, from, to float64) shape {
	const segments = 12
	var xy []float64
	for i := range segments + 1 {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/segments) * math.Pi / 180)
		xy = append(xy, x+radius*cos, y+radius*sin)
	}
	return line(xy...)
}

// line joins points given as x, y, x, y...
func line(xy ...float64) shape {
	return func(p point) float64 {
		nearest := math.Inf(1)
		for i := 2; i < len(xy); i += 2 {
			dx, dy, px, py := xy[i]-xy[i-2], xy[i+1]-xy[i-1], p.x-xy[i-2], p.y-xy[i-1]
			along := max(0, min(1, (px*dx+py*dy)/(dx*dx+dy*dy)))
			nearest = min(nearest, math.Hypot(px-along*dx, py-along*dy))
		}
		return nearest - penRadius
	}
}

func bold(s shape) shape { return func(p point) float64 { return s(p) - 0.4 } }

func outline(xy ...float64) shape { return line(append(xy, xy[0], xy[1])...) }

func box(left, top, right, bottom float64) shape {
	return outline(left, top, right, top, right, bottom, left, bottom)
}

func solid(xy ...float64) shape {
	edge := outline(xy...)
	return func(p point) float64 {
		inside := false
		for i, j := 0, len(xy)-2; i < len(xy); i, j = i+2, i {
			ax, ay, bx, by := xy[i], xy[i+1], xy[j], xy[j+1]
			if (ay > p.y) != (by > p.y) && p.x < ax+(p.y-ay)*(bx-ax)/(by-ay) {
				inside = !inside
			}
		}
		distance := edge(p) + penRadius
		if inside {
			distance = -distance
		}
		return distance - penRadius/2
	}
}

func block(left, top, right, bottom float64) shape {
	return solid(left, top, right, top, right, bottom, left, bottom)
}
