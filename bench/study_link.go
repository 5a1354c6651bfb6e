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
	const agents, frames = 1000, 600
	address, err := url.Parse(page)
	system, failure := squadron(agents)
	if err = errors.Join(err, failure); err != nil {
		return err
	}
	link := btlink.Connect(system, btlink.Options{Address: address.Host})
	defer link.Close()
	var own, base time.Duration
	frame := time.NewTicker(step)
	defer frame.Stop()
	for i := range frames {
		<-frame.C
		start := time.Now()
		link.Update()
		linked := time.Now()
		system.Update(step)
		if i >= frames/10 { // it has linked by then
			own, base = own+linked.Sub(start), base+time.Since(linked)
		}
	}
	if err := link.Err(); err != nil {
		return err
	}
	const counted = frames - frames/10
	return report(out, "link: at 60 Hz, an update of 1,000 agents of 35 nodes takes %.1f µs, and an unwatched link %.2f µs a frame: %.1f%% more",
		base.Seconds()*1e6/counted, own.Seconds()*1e6/counted, 100*own.Seconds()/base.Seconds())
}
