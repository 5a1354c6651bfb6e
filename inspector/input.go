package inspector

import (
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/kinome/kinome/inspector/internal/view"
)

// A held key repeats after this many ticks, at this period.
const repeatDelay, repeatPeriod = 30, 4

func justPressed(keys []ebiten.Key) bool {
	return slices.ContainsFunc(keys, inpututil.IsKeyJustPressed)
}

func repeating(keys ...ebiten.Key) bool {
	return justPressed(keys) || slices.ContainsFunc(keys, func(key ebiten.Key) bool {
		held := inpututil.KeyPressDuration(key)
		return held > repeatDelay && held%repeatPeriod == 0
	})
}

type devices struct {
	chars []rune
}

func (d *devices) read(toView ebiten.GeoM) view.Input {
	d.chars = ebiten.AppendInputChars(d.chars[:0])
	in := view.Input{
		Pressed:   inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		Down:      ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		Chars:     d.chars,
		Backspace: repeating(ebiten.KeyBackspace),
		Enter:     inpututil.IsKeyJustPressed(ebiten.KeyEnter) || inpututil.IsKeyJustPressed(ebiten.KeyNumpadEnter),
		Escape:    inpututil.IsKeyJustPressed(ebiten.KeyEscape),
	}
	x, y := ebiten.CursorPosition()
	in.Pointer.X, in.Pointer.Y = toView.Apply(float64(x)+0.5, float64(y)+0.5) // the middle of the game's pixel
	_, wheel := ebiten.Wheel()
	in.Wheel = notches(wheel, runtime.GOOS)
	return in
}

// notches converts the wheel's movement, which a browser gives in pixels.
func notches(wheel float64, system string) float64 {
	const pixelsPerNotch, mostPerTick = 100, 3
	if system == "js" {
		wheel /= pixelsPerNotch
	}
	return max(-mostPerTick, min(mostPerTick, wheel))
}
