// Package model is what the inspector knows and does, with no drawing: which agent and node are selected, what is
// folded, which moment is shown, breakpoints and editing. The past is package record's, and the pause package control's.
package model
