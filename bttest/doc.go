// Package bttest tests a game's own trees and nodes, with no game and no window.
//
// [New] puts one agent in a world of its own. A test then sets keys on
// [Run.Agent], moves time with [Run.Update] or [Run.Advance], and states what
// it expects: the running tasks ([Run.ExpectRunning]), a node's last result
// ([Run.ExpectResult]), the latest events ([Run.ExpectTrace]), or the whole
// trace, kept in a file ([Run.ExpectGolden]).
//
// To test one node, compile it as a tree of its own.
//
// Do not call t.Parallel in these tests: donburi's NewWorld races between goroutines.
package bttest
