package main

import (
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

func Example() {
	main()
	// Output:
	// 1 enter Doze
	// Hunt: refused by IsSet, Prey: none
	// 61 exit Doze aborted
	// 61 enter Hunt
	// 61 enter Chase
	// 122 exit Chase succeeded
	// 122 enter Bite
	// 152 exit Bite succeeded
	// 152 exit Hunt succeeded
	// 152 enter Doze
}
