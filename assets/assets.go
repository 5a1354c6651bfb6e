// Package assets embeds the demo's art, levels and trees.
package assets

import "embed"

// Atlas is the PNG that holds every sprite. go generate ./demo/... draws it.
//
//go:embed atlas.png
var Atlas []byte

// Levels holds the maps, as levels/NAME.txt.
//
//go:embed levels
var Levels embed.FS
