package main

import (
	"io"
	"math/rand/v2"
	"slices"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

func spreadStudy(out io.Writer) error {
	plain, spreadOut := frameTimes(bt.Options{}), frameTimes(spread)
	return report(out, "spread: of the 240 updates after the one in which 10,000 soldiers start, the slowest takes %.2f times the mean, and of the last 120 %.2f times; "+
		"with SpreadServices, %.2f (update %d) and %.2f times",
		worstToMean(plain), worstToMean(plain[120:]), worstToMean(spreadOut), 1+slices.Index(spreadOut, slices.Max(spreadOut)), worstToMean(spreadOut[120:]))
}

// frameTimes plays the same game several times, and takes each update's median, so that a hiccup of the machine is no slow frame.
func frameTimes(options bt.Options) []time.Duration {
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
	frames := make([]time.Duration, updates)
	for i := range frames {
		frames[i] = median(times[i])
	}
	return frames
}

func worstToMean(frames []time.Duration) float64 {
	var sum time.Duration
	for _, frame := range frames {
		sum += frame
	}
	return float64(slices.Max(frames)) * float64(len(frames)) / float64(sum)
}
