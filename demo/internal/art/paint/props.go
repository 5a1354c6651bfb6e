package main

import (
	"image/color"
	"math"

	"github.com/kinome/kinome/demo/internal/art"
)

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

func solid(c canvas, _ int) { c.fill(0, 0, 3, 3, white) }

func glow(c canvas, _ int) {
	for y := range 32 {
		for x := range 32 {
			dx, dy := 2*x-31, 2*y-31
			near := max(0, 1-math.Sqrt(float64(dx*dx+dy*dy))/32)
			c.SetNRGBA(x, y, art.Fade(white, near*near))
		}
	}
}

func shadow(c canvas, _ int) {
	c.fill(4, 6, 8, 4, art.Fade(art.Ink, 0.45))
	c.fill(2, 7, 12, 2, art.Fade(art.Ink, 0.45))
}

func shrub(c canvas, frame int) {
	c.stamp(1, 2, `
		.....MMMM.....
		...MMLLMMMM...
		..MMLMMMMLMM..
		.MMMMMMMMMMMM.
		.MLLMMMLLMMMP.
		MMMMMMMMMMMMMP
		MMMMLMMMMMLMMP
		PMMMMMMPMMMMPP
		PPMMMPPPPMMPPP
		.PPPPPPPPPPPP.
		..PPPPPPPPPP..
		.....bbb......`)
	if frame%2 == 1 {
		c.stamp(4, 4, "....V... ........ V....... ......V. ..V.....")
	}
	c.outline()
}

func lantern(c canvas, frame int) {
	c.stamp(3, 1, mirrored("....m ..mmm mmmmm .oooo ..ogg ..ogg ..oaa .mmmm ..ooo ...om ...om ...om ..omm .oooo"))
	c.stamp(7+frame%2, 5+frame/2, "p")
	c.outline()
}

func gate(c canvas, _ int) {
	c.stamp(1, 4, mirrored("ll............. .llllllllllllll ..vvvvvvvvvvvvv ..wwwwwwwwwwwww ......vvw.....g ......vvw.....g ....vvvvvvvvvvv ....wwwwwwwwwww"))
	for _, x := range []int{7, 22} {
		c.fill(x, 12, 3, 16, art.Vermilion)
		c.fill(x+2, 12, 1, 16, art.Wine)
		c.fill(x-1, 28, 5, 3, art.Stone)
	}
	c.outline()
}

func bowl(c canvas, frame int) {
	c.stamp(2, 6, `
		....pLLp....
		..ppaLgapp..
		.ppaagaaapp.
		gggggggggggg
		vvvvvvvvvvvw
		.vvpvvpvvpw.
		..vvvvvvww..
		....wwww....`)
	c.outline()
	c.stamp(5, 0, []string{"m.... .m..m .m.m. m..m.", ".m..m .m.m. m..m. m...m", ".m.m. m..m. m...m .m..m", "m..m. m...m .m..m .m.m."}[frame])
}

func bell(c canvas, frame int) {
	c.stamp(1, 1, mirrored("wvvvvvv .b....b .b..... .b..... .b..... .b..... .b..... .b..... .b..... .b..... .b..... .b..... .b..... ooo...."))
	swing := []int{0, -1, 0, 1}[frame]
	c.stamp(5+swing, 3, ".gggt. gpgggt gpgggt ggggtt gggggt tttttt gggggt ..bb..")
	c.outline()
}

func mat(c canvas, _ int) {
	c.fill(1, 7, 14, 8, art.Indigo)
	c.fill(2, 8, 3, 6, art.Paper)
	c.stamp(7, 8, "s...s.. ....... ..s...s ....... s...s..")
	c.outline()
}

// A lever's odd frames are on.
func lever(c canvas, frame int) {
	if frame%2 == 1 {
		c.stamp(7, 3, "....ggg ....gpg ....ggg ...t... ..t.... .t..... .t..... t......")
	} else {
		c.stamp(2, 3, "mmm.... mmm.... mmm.... ...t... ....t.. .....t. .....t. ......t")
	}
	c.stamp(3, 11, mirrored("..mmm .oooo ooooo lllll"))
	c.outline()
}

func pebble(c canvas, _ int) {
	c.stamp(2, 3, ".pp. pmmm .mo.")
	c.outline()
}

// A heart's odd frames are empty.
func heart(c canvas, frame int) {
	if frame%2 == 1 {
		c.stamp(1, 1, ".oo.oo. ooooooo ooooooo .ooooo. ..ooo.. ...o...")
	} else {
		c.stamp(1, 1, ".vv.vv. vpvvvvv vvvvvvw .vvvvw. ..vvw.. ...w...")
	}
	c.outline()
}

func star(c canvas, _ int) {
	c.stamp(2, 2, "..g.. .ggg. ggpgg .ggg. ..g..")
	c.outline()
}
