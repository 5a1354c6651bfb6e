package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
)

// saveScreenshot does nothing without a path.
func saveScreenshot(screen *ebiten.Image, path string) error {
	if path == "" {
		return nil
	}
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	if err == nil {
		err = os.WriteFile(path, file.Bytes(), 0o644)
	}
	if err != nil {
		return fmt.Errorf("saving the screenshot: %w", err)
	}
	return nil
}
