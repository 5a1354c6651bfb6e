// Package model is what the inspector knows and does, with no drawing: which agent and node are selected, what is
// folded, the timeline, scrubbing, pausing, breakpoints and editing.
package model
