package main

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/kinome/kinome/assets"
	"github.com/stretchr/testify/require"
)

func TestTheCommittedAtlasIsWhatPaintDraws(t *testing.T) {
	committed, err := png.Decode(bytes.NewReader(assets.Atlas))
	require.NoError(t, err)
	require.True(t, committed.Bounds() == atlas().Bounds(), "run go generate ./demo/...")
	painted := atlas()
	for y := range painted.Rect.Dy() {
		for x := range painted.Rect.Dx() {
			if painted.At(x, y) != committed.At(x, y) {
				t.Fatalf("the atlas differs at %d, %d: run go generate ./demo/...", x, y)
			}
		}
	}
}
