package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheCatalogueIsCurrent(t *testing.T) {
	g, err := newGame()
	require.NoError(t, err)
	registry := g.newRegistry()
	saved, err := os.ReadFile("catalogue.yaml")
	require.NoError(t, err)
	require.Equal(t, string(registry.Catalogue()), strings.ReplaceAll(string(saved), "\r", ""),
		"in examples/roguelike, run: go run . -catalogue > catalogue.yaml")
}

func Example() {
	main()
	// Output:
	// ############
	// #....#.....#
	// #..........#
	// #....#.....#
	// ############
	// d  hero at (3,2) with 20, ogre at (10,1) with 10: Rest
	// d  hero at (4,2) with 20, ogre at (10,1) with 10: Rest
	// d  hero at (5,2) with 20, ogre at (10,1) with 10: Rest
	// d  hero at (6,2) with 20, ogre at (9,1)  with 10: Hunt
	// .  hero at (6,2) with 20, ogre at (8,1)  with 10: Hunt
	// .  hero at (6,2) with 20, ogre at (7,1)  with 10: Hunt
	// .  hero at (6,2) with 20, ogre at (6,1)  with 10: Hunt
	// a  hero at (5,2) with 20, ogre at (6,2)  with 10: Hunt
	// .  hero at (5,2) with 20, ogre at (6,2)  with 10: Raise the club
	// d  hero at (5,2) with 16, ogre at (6,2)  with  8: Smash
	// d  hero at (5,2) with 14, ogre at (6,2)  with  6: Punch
	// d  hero at (5,2) with 13, ogre at (6,2)  with  4: Punch
	// d  hero at (5,2) with 13, ogre at (7,2)  with  2: Flee
	// .  hero at (5,2) with 13, ogre at (8,2)  with  2: Flee
	// .  hero at (5,2) with 13, ogre at (9,2)  with  2: Flee
	// .  hero at (5,2) with 13, ogre at (10,2) with  2: Flee
	// .  hero at (5,2) with 13, ogre at (10,1) with  2: Flee
	// .  hero at (5,2) with 13, ogre at (10,1) with  3: Rest
}
