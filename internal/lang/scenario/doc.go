// Package scenario opens tree files without their game, with Stubs for the game's types, and runs
// one agent on the real engine to print or test its trace.
package scenario
