package main

import (
	"image/color"
	"math/rand/v2"

	"github.com/kinome/kinome/demo/internal/art"
)

// speckle scatters marks of one size, the same ones for the same variant.
func speckle(c canvas, variant, count, width, height int, ink color.NRGBA) {
	random := rand.NewPCG(uint64(variant), uint64(count))
	for range count {
		c.fill(int(random.Uint64()%14)+1, int(random.Uint64()%14)+1, width, height, ink)
	}
}

func flagstone(c canvas, variant int) {
	joint := art.Mix(art.Slate, art.Night, 0.4)
	c.fill(0, 0, 16, 16, art.Slate)
	c.fill(0, variant%2*8, 16, 8, art.Mix(art.Slate, art.Stone, 0.05*float64(variant)))
	speckle(c, variant, 3, 2, 1, art.Mix(art.Slate, art.Stone, 0.3))
	for row := range 2 {
		c.fill(0, row*8+7, 16, 1, joint)
		c.fill(row*8+3, row*8, 1, 8, joint)
	}
}

func grass(c canvas, variant int) {
	c.fill(0, 0, 16, 16, art.Pine)
	speckle(c, variant, 7, 1, 2, art.Mix(art.Pine, art.Moss, 0.4))
	speckle(c, variant, variant, 1, 1, art.Moss)
}

func planks(c canvas, variant int) {
	board := art.Mix(art.Wood, art.Night, 0.45)
	c.fill(0, 0, 16, 16, board)
	speckle(c, variant, 4, 4, 1, art.Mix(board, art.Wood, 0.35))
	for row := range 4 {
		c.fill(0, row*4+3, 16, 1, art.Mix(board, art.Night, 0.45))
	}
	c.fill(3+variant*3, variant*4, 1, 3, art.Mix(board, art.Night, 0.45))
}

func roof(c canvas, _ int) {
	tile := art.Mix(art.Indigo, art.Night, 0.55)
	c.fill(0, 0, 16, 16, tile)
	for i := range 4 {
		c.fill(i*4, 0, 1, 16, art.Mix(tile, art.Night, 0.6))
		c.fill(i*4+1, 0, 1, 16, art.Mix(tile, art.Sky, 0.15))
		c.fill(i*4+1, 3+i%2*4, 3, 1, art.Mix(tile, art.Night, 0.4))
		c.fill(i*4+1, 11+i%2*4, 3, 1, art.Mix(tile, art.Night, 0.4))
	}
}

// A wall is a roof with plaster beneath its eaves.
func wall(c canvas, variant int) {
	roof(c, variant)
	c.fill(0, 6, 16, 1, art.Ink)
	c.fill(0, 7, 16, 7, art.Mist)
	c.fill(0, 7, 16, 2, art.Mix(art.Mist, art.Stone, 0.6))
	c.fill(0, 7, 2, 7, art.Wood)
	c.fill(0, 14, 16, 2, art.Stone)
	if variant == 0 {
		c.stamp(6, 9, "bbbbbb bgbgab bbbbbb")
	}
}
