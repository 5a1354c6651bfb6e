// Package art holds the demo's palette and says where each sprite lies in the atlas.
// The command in the paint folder draws the atlas.
package art

//go:generate go run ./paint ../../../assets/atlas.png
