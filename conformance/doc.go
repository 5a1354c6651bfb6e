// Package conformance holds only tests. They use the public API alone, and compare
// the engine with the reference interpreter on random trees and inputs.
//
// The cases are seeded, so every run tries the same ones. For more, or others:
//
//	go test ./conformance -rapid.checks=20000 -rapid.seed=7
package conformance
