// Package view lays out the inspector's panel and turns the mouse and typing into calls on the model. It draws on a
// Canvas, and does not import Ebitengine.
//
// A [View] arranges panes: the toolbar, the roster, the graph, the answer, the blackboard, the timeline and the
// scrubber. Each is a type with its own file, and draws with the widgets of a ui. Nothing is kept of the widgets but
// the regions that the last Draw left for the next Handle.
package view
