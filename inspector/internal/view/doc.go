// Package view lays out the inspector's panel and turns the mouse and typing into calls on the model. It draws on a
// Canvas, and does not import Ebitengine.
//
// Nothing is kept of the widgets but the regions that the last Draw left for the next Handle.
package view
