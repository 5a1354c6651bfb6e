package main

import "github.com/kinome/kinome/demo/internal/art"

// legs paints two legs under a body and returns how far the body bobs.
func legs(c canvas, frame, x int, leg string) (bob int) {
	lift := [art.Frames][2]int{{0, 0}, {1, 0}, {0, 1}, {0, 0}}[frame]
	c.stamp(x-lift[0], 13-lift[0], leg)
	c.stamp(x+4+lift[1], 13-lift[1], leg)
	return -lift[0]
}

func fox(c canvas, frame int) {
	bob := legs(c, frame, 6, "aa bb")
	c.stamp(0, 2+bob, `
		.....a......a...
		.....aa....aa...
		.....awaaaawa...
		.p...aaaaaaaa...
		.pp..aakaaaka...
		.aa..pakaaakap..
		.aaa.pppppkppp..
		.aaa..pppppp....
		..aassssssss....
		...asaaappaa....
		......aappaa....`)
	if frame == art.Act {
		c.stamp(12, 10, "aap aap")
	}
	c.outline()
}

func guard(c canvas, frame int) {
	bob := legs(c, frame, 5, "ll oo")
	c.stamp(0, 2+bob, `
		.......tt.......
		.....ttggtt.....
		...ttttgtttt....
		..bbbbbbbbbbb...
		.....ffffff.....
		.....ffkffk.....
		....vvffffvv....
		...iiviiiivii...
		...iiiiggiiif...
		...ffvvvvvv.....
		....iiiiiiii....`)
	if frame == art.Act {
		c.stamp(2, 10, "tttttttfftmpp")
	} else {
		c.stamp(13, 1+bob, "p p m v t t t t t f t t t t")
	}
	c.outline()
}

func monk(c canvas, frame int) {
	bob := legs(c, frame, 5, "aa tt")
	c.stamp(0, 2+bob, `
		......ffff......
		.....ffpfff.....
		.....ffffff.....
		....fffkffk.....
		.....ffffff.....
		.....wffffa.....
		....awwaaaaa....
		...aaawwaaaaa...
		...aaaawwaaaa...
		...ffaaawwaff...
		....aaaaawwa....`)
	if frame == art.Act {
		c.stamp(12, 3, "ppp ppp .b. .b. .f. aa.")
	}
	c.outline()
}

// A sleeper lies under a quilt that rises and falls.
func sleeper(c canvas, frame int) {
	c.stamp(1, 6, `
		.fff..........
		fpfff.aaaaaa..
		ffffwaaaaaaaaf
		fkkfwaaawwaaaf
		ffffwaaaaawwa.
		.fff.aaaaaaaa.`)
	if frame%2 == 1 {
		c.stamp(7, 6, "aaaa")
	}
	c.outline()
}

func oni(c canvas, frame int) {
	left, right := 0, 0
	switch frame {
	case art.Step:
		left = 1
	case art.Step + 1:
		right = 1
	}
	const leg = ".vvvv .vvvv .wvvw pwpwp"
	c.stamp(9, 27-left, leg)
	c.stamp(16, 27-right, leg)
	c.stamp(3, 3-left, mirrored(`
		.....p......
		.....pp...ll
		.....ppmllll
		......pmllll
		.....lllllll
		.....llvvlvv
		.....lvvvvvv
		.....lkkkvvv
		.....vvggkkv
		.....vvgkvvv
		......vvvvvw
		......vpvvvv
		...vvwvpkkkk
		..vvvwvvkpkp
		.vvvvvwvvvvv
		.vvvvvvwwwww
		.vvvwvvvvvvv
		.vvvwvvvvvvw
		.gggwvvvvvvv
		.vvv.wvvvvvv
		.vvv.bbbbbbg
		.....gkggkgg
		.....ggkgggk
		.....gg.ggkg`))
	const club = ".oo. omoo oooo oomo oooo omoo oooo oomo .oo. .oo. .bb. .bb. .bb."
	if frame == art.Act {
		c.stamp(26, 1, club+" vvvv vvvv vvv. vv..")
	} else {
		c.stamp(26, 10-left, club+" vvv. .bb.")
	}
	c.outline()
}

func wisp(c canvas, frame int) {
	c.stamp(5+frame%2*2, 2+frame/2, ".V.. .VV. VVV.")
	c.stamp(4, 5, mirrored("..VV .VVp VVpp Vpkp Vpkp VVpp .VVV ..VV"))
	c.outline()
}

// A firefly is pale, so that it can be tinted.
func firefly(c canvas, _ int) {
	c.fill(0, 1, 3, 1, art.Fade(art.Paper, 0.35))
	c.fill(1, 0, 1, 3, art.Fade(art.Paper, 0.35))
	c.fill(1, 1, 1, 1, art.Paper)
}
