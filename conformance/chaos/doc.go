// Package chaos holds only tests. A small game with random trees is attached to, removed from, swapped,
// blown up and loaded over at random, and its twins must agree with it whatever is done to them between updates.
//
// The games are seeded. For more, or to see one's trees:
//
//	go test ./conformance/chaos -games 2000
//	go test ./conformance/chaos -game 17 -v
package chaos
