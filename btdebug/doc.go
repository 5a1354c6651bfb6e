// Package btdebug explains trees and agents in words and pictures. It needs no window, and changes nothing.
//
//   - Why is that node running, or not? [Why]
//   - What is this agent doing, and what does it know? [Dump]
//   - What just happened? [Line], with the system's Trace.
//   - Is anything in this tree surely a mistake? [Lint]
//   - What does this tree look like? [Text] and [SVG]
//
// All but Line's output is for people to read, and its wording may change.
package btdebug
