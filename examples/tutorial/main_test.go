package main

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/kinome/kinome/bttest"
)

func TestWolfWakesForASheep(t *testing.T) {
	trees, err := loadTrees()
	require.NoError(t, err)
	run := bttest.New(t, trees.MustTree("Wolf"), bttest.Options{Components: []donburi.IComponentType{transform.Transform}})
	run.Advance(time.Second)
	run.ExpectRunning("Doze")

	addSheep(run.World, 100)
	run.Advance(time.Second)
	run.ExpectRunning("Chase")
}

func TestTheCatalogueIsCurrent(t *testing.T) {
	written, err := os.ReadFile("catalogue.yaml")
	require.NoError(t, err)
	require.Equal(t, string(newRegistry().Catalogue()), string(written), "go run . -catalogue > catalogue.yaml")
}

func Example() {
	main()
	// Output:
	// 1 enter Doze
	// Hunt: refused by IsSet, Prey: none
	// 61 exit Doze aborted
	// 61 enter Hunt
	// 61 enter Chase
	// 122 exit Chase succeeded
	// 122 enter Eat
	// 152 exit Eat succeeded
	// 152 exit Hunt succeeded
	// 152 enter Doze
}
