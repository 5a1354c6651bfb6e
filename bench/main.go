// Command bench races Kinome against hand-written state machines. See docs/performance.md.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/pprof"
	"slices"
)

type options struct {
	quick, json                bool
	profile, study, cpuProfile string
	agents                     int
}

func main() {
	var o options
	flag.BoolVar(&o.quick, "quick", false, "run only 10,000 and 100,000 agents, in fewer rounds, and no studies")
	flag.BoolVar(&o.json, "json", false, "print one object per line, and no studies")
	flag.StringVar(&o.profile, "profile", "", "run only this profile: calm, battle, mixed, idle, busy or storm")
	flag.IntVar(&o.agents, "agents", 0, "run only this number of agents")
	flag.StringVar(&o.study, "study", "", "run only this study: spread, spawn, size, budget, worlds, rollback, checksum, reload, record, link, sight, growth or hour")
	flag.StringVar(&o.cpuProfile, "cpuprofile", "", "write a CPU profile to this file")
	flag.Parse()
	isProfile := o.profile == "" || slices.ContainsFunc(profiles, func(p profile) bool { return p.name == o.profile })
	isStudy := o.study == "" || slices.ContainsFunc(studies, func(s study) bool { return s.name == o.study })
	if flag.NArg() > 0 || o.agents < 0 || !isProfile || !isStudy {
		flag.Usage()
		os.Exit(2)
	}
	if err := o.run(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (o options) run(out io.Writer) error {
	if o.cpuProfile != "" {
		file, err := os.Create(o.cpuProfile)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	if o.study == "" {
		if err := o.races(out); err != nil || o.quick || o.json || o.profile != "" || o.agents != 0 {
			return err
		}
	}
	for _, s := range studies {
		if o.study == "" || o.study == s.name {
			if err := s.run(out); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o options) races(out io.Writer) error {
	sizes, rounds, turns := []int{1_000, 10_000, 100_000}, usualRounds, usualTurns
	if o.quick {
		sizes, rounds, turns = sizes[1:], quickRounds, quickTurns
	}
	if o.agents > 0 {
		sizes = []int{o.agents}
	}
	if !o.json {
		_, _ = fmt.Fprintf(out, "%-7s %9s  %-13s %10s %9s %-11s %12s %13s %11s  %s\n",
			"profile", "agents", "contestant", "ns/agent", "ratio", "to", "slowest", "allocs/update", "bytes/agent", "checksum")
	}
	for _, p := range profiles {
		if o.profile != "" && o.profile != p.name {
			continue
		}
		for _, agents := range sizes {
			results, err := newRace(p, agents, p.entrants).run(rounds, turns)
			if err == nil {
				err = o.print(out, results)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (o options) print(out io.Writer, results []result) (err error) {
	for _, r := range results {
		rival := rivalOf(r, results)
		r.Ratio = r.ratioTo(rival)
		if o.json {
			err = json.NewEncoder(out).Encode(r)
		} else {
			err = report(out, "%-7s %9d  %-13s %10.4f %9.5f %-11s %9.3f ms %13.2f %11.0f  %08x", r.Profile, r.Agents, r.Contestant,
				r.NsPerAgent, r.Ratio, rival.Contestant, r.slowest.Seconds()*1000, r.AllocsPerUpdate, r.BytesPerAgent, r.checksum)
		}
	}
	return err
}
