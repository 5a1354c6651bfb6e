package main

import (
	"io"
	"math/rand/v2"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

func spreadStudy(out io.Writer) error {
	return report(out, "spread: of the 240 updates after the one in which 10,000 soldiers start, the slowest takes %.2f times the mean; with SpreadServices, %.2f times",
		worstToMean(bt.Options{}), worstToMean(spread))
}

// worstToMean plays the same game several times, and takes each update's median, so that a hiccup of the machine is no slow frame.
func worstToMean(options bt.Options) float64 {
	const agents, updates = 10_000, 240
	writes := soldierWrites(agents, updates, rand.New(rand.NewPCG(1, 2)))
	times := make([][]time.Duration, updates)
	for range usualRounds {
		s := newSoldiers(newField(calmPercent), options)
		s.muster(s.treeInGo(), agents).update()
		liveBytes() // no collection is under way
		for i := range updates {
			total, _ := timeUpdates(s, writes[i:i+1])
			times[i] = append(times[i], total)
		}
	}
	var sum time.Duration
	frames := make([]time.Duration, updates)
	for i := range frames {
		frames[i] = median(times[i])
		sum += frames[i]
	}
	return float64(slices.Max(frames)) * updates / float64(sum)
}
