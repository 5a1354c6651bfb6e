// Package scenario opens tree files without their game, with Stubs for the game's types, and runs
// one agent on the real engine to print or test its trace.
//
//   - To open a file, see [OpenFS], and [CheckFS] for one that may be broken.
//   - To test its scenarios, see [Scenario.Test]; to go through one an update at a time, see [Scenario.Start].
//   - To run inputs that are in no file yet, and then write them as one, see [Script].
package scenario
