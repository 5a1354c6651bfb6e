package inspector

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	// On a screen below this size the interface shrinks, to the smallest scale at which its text can be read.
	tinyWidth, tinyHeight = 480, 300
	tinyScale             = 5.0 / 6
	// Asking for the window's size waits for the main thread, so it is done only now and then.
	rescalePeriod = 30
)

type scaler struct {
	size  image.Point
	scale float64
	age   int
}

func (s *scaler) scaleFor(screen image.Point) float64 {
	if s.age++; screen != s.size || s.age > rescalePeriod {
		window, factor := windowSize()
		*s = scaler{size: screen, scale: automaticScale(screen, window, factor)}
	}
	return s.scale
}

// windowSize is in device-independent pixels. It is zero in a browser.
func windowSize() (size image.Point, deviceScale float64) {
	size.X, size.Y = ebiten.WindowSize()
	monitor := ebiten.Monitor()
	if monitor == nil {
		return size, 1
	}
	if ebiten.IsFullscreen() {
		size.X, size.Y = monitor.Size()
	}
	return size, monitor.DeviceScaleFactor()
}

// automaticScale makes a pixel of the interface a device-independent pixel, where the screen is fine enough for that.
func automaticScale(screen, window image.Point, deviceScale float64) float64 {
	if screen.X < tinyWidth || screen.Y < tinyHeight {
		return tinyScale
	}
	scale := min(deviceScale, float64(screen.Y)/540)
	if window.X > 0 && window.Y > 0 {
		scale = max(float64(screen.X)/float64(window.X), float64(screen.Y)/float64(window.Y))
	}
	return max(1, math.Round(scale*4)/4)
}
