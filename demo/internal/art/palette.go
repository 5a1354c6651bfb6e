package art

import "image/color"

// The palette: a temple garden at night. Sprites and the interface use nothing else.
var (
	Ink       = rgb(0x14121f)
	Night     = rgb(0x1f1d33)
	Slate     = rgb(0x33324f)
	Stone     = rgb(0x52527a)
	Mist      = rgb(0x9a9cc0)
	Paper     = rgb(0xf2ead7)
	Pine      = rgb(0x1f3638)
	Moss      = rgb(0x35604f)
	Leaf      = rgb(0x7cc074)
	Gold      = rgb(0xf5c451)
	Amber     = rgb(0xf08c3a)
	Vermilion = rgb(0xe0524a)
	Wine      = rgb(0x8a2f42)
	Sky       = rgb(0x6cc6e8)
	Indigo    = rgb(0x4468b8)
	Wood      = rgb(0x6e4a3a)
	Straw     = rgb(0xd2a868)
	Skin      = rgb(0xf0c9a0)
	Violet    = rgb(0xc49af0)
)

func rgb(v uint32) color.NRGBA {
	return color.NRGBA{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 255}
}

// Fade returns c with its opacity multiplied by a, which is clamped to 0..1.
func Fade(c color.NRGBA, a float64) color.NRGBA {
	c.A = uint8(float64(c.A) * min(max(a, 0), 1))
	return c
}

// Mix returns the colour that lies the fraction t of the way from a to b.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	lerp := func(x, y uint8) uint8 { return uint8(int(x) + (int(y)-int(x))*int(t*256)/256) }
	return color.NRGBA{R: lerp(a.R, b.R), G: lerp(a.G, b.G), B: lerp(a.B, b.B), A: lerp(a.A, b.A)}
}
