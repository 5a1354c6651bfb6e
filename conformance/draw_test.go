package conformance

import (
	"math/bits"

	"pgregory.net/rapid"
)

var coin = rapid.Bool()

// below draws a number under n from coin flips, because rapid's own integers
// lean so far towards small ones that late choices would hardly be tried.
func below(t *rapid.T, n int) int {
	drawn := 0
	for range bits.Len(uint(n)) + 1 {
		drawn *= 2
		if coin.Draw(t, "") {
			drawn++
		}
	}
	return drawn * n >> (bits.Len(uint(n)) + 1)
}

// oneIn shrinks to false.
func oneIn(t *rapid.T, n int) bool { return below(t, n) == n-1 }

// pick shrinks to the first choice.
func pick[T any](t *rapid.T, choices ...T) T { return choices[below(t, len(choices))] }

func listOf[T any](t *rapid.T, least, most int, draw func(*rapid.T) T) []T {
	return rapid.SliceOfN(rapid.Custom(draw), least, most).Draw(t, "")
}

func sometimes[T any](t *rapid.T, n, most int, draw func(*rapid.T) T) []T {
	if !oneIn(t, n) {
		return nil
	}
	return listOf(t, 1, most, draw)
}
