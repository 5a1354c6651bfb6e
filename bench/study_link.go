package main

import (
	"context"
	"errors"
	"io"
	"net/url"
	"os"
	"time"

	"github.com/kinome/kinome/btlink"
	"github.com/kinome/kinome/editor"
)

func linkStudy(out io.Writer) error {
	folder, err := os.MkdirTemp("", "kinome-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(folder) }() // it is empty
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	var failure error
	err = editor.Serve(ctx, editor.Options{Folder: folder, Ready: func(page string) {
		go func() {
			defer stop()
			failure = timeLink(out, page)
		}()
	}})
	return errors.Join(err, failure)
}

// timeLink times the link's share of each frame by itself, since it is far less than two runs differ by.
func timeLink(out io.Writer, page string) error {
	const agents, rate, seconds = 1000, 60, 15
	address, err := url.Parse(page)
	system, failure := squadron(agents)
	if err = errors.Join(err, failure); err != nil {
		return err
	}
	link := btlink.Connect(system, btlink.Options{Address: address.Host})
	defer link.Close()
	// The link reports once a second, so its time is summed by seconds.
	sums, updates := make([]time.Duration, seconds), []time.Duration{}
	frame := time.NewTicker(step)
	defer frame.Stop()
	for i := range seconds * rate {
		<-frame.C
		start := time.Now()
		link.Update()
		linked := time.Now()
		system.Update(step)
		sums[i/rate], updates = sums[i/rate]+linked.Sub(start), append(updates, time.Since(linked))
	}
	if err := link.Err(); err != nil {
		return err
	}
	own, base := median(sums).Seconds()/rate, median(updates).Seconds()
	return report(out, "link: at 60 Hz, an update of 1,000 agents of 35 nodes takes %.1f µs, and an unwatched link %.2f µs a frame: %.1f%% more",
		base*1e6, own*1e6, 100*own/base)
}
