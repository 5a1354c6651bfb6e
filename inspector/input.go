package inspector

import (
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
	in.Pointer.X, in.Pointer.Y = toView.Apply(ebiten.CursorPositionF())
	// Browsers report a notch as a hundred or so, and desktops as one.
	_, wheel := ebiten.Wheel()
	in.Wheel = max(-1, min(1, wheel))
	return in
}
