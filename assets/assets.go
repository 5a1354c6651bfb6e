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

// Trees holds the tree files, as trees/SCENE.yaml. The catalogue.yaml beside that folder
// describes the demo's node types and keys to the command line.
//
//go:embed trees
var Trees embed.FS
