// Paint draws the demo's atlas and writes it to the file it is given.
package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"log"
	"os"

	"github.com/kinome/kinome/demo/internal/art"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: paint ATLAS.png")
	}
	var file bytes.Buffer
	if err := png.Encode(&file, atlas()); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], file.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}

var painters = [art.Count]func(c canvas, frame int){
	art.Solid: solid, art.Glow: glow, art.Shadow: shadow,
	art.Flagstone: flagstone, art.Grass: grass, art.Planks: planks, art.Roof: roof, art.Wall: wall,
	art.Shrub: shrub, art.Lantern: lantern, art.Gate: gate, art.Bowl: bowl, art.Bell: bell, art.Mat: mat, art.Lever: lever,
	art.Fox: fox, art.Guard: guard, art.Monk: monk, art.Sleeper: sleeper, art.Oni: oni, art.Wisp: wisp, art.Firefly: firefly,
	art.Pebble: pebble, art.Heart: heart, art.Star: star,
}

func atlas() *image.NRGBA {
	sheet := image.NewNRGBA(art.Bounds())
	for sprite := range art.Count {
		for frame := range art.Frames {
			c := canvas{image.NewNRGBA(image.Rect(0, 0, sprite.Size(), sprite.Size()))}
			painters[sprite](c, frame)
			draw.Draw(sheet, sprite.Frame(frame), c.NRGBA, image.Point{}, draw.Src)
		}
	}
	return sheet
}
