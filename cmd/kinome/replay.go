package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

var replayCommand = command{
	name: "replay", args: "FILE", summary: "print a recording's events, or make a test of them",
	details: `
FILE is what a game's btrecord.Recorder has written. Each line has the update, the time, the agent
and the event. A moment is an update, such as 120, or a time, such as 2.5s.

With --scenario it prints one agent's run as a scenario that stands alone, for "kinome test".
With --what-if it plays that run's inputs on an edited tree file, and says where the two runs part.`,
	setup: func(flags *pflag.FlagSet) action {
		var r replaying
		flags.StringVarP(&r.agent, "agent", "a", "", "only the agent of this `NAME`, or of this number as in @3")
		flags.StringVar(&r.from, "from", "", "start at this `MOMENT`")
		flags.StringVar(&r.to, "to", "", "end with this `MOMENT`")
		flags.BoolVar(&r.json, "json", false, "print a JSON object on each line")
		flags.BoolVar(&r.lists, "list", false, "list the agents instead")
		flags.BoolVar(&r.scenario, "scenario", false, "print the agent's run as a scenario")
		flags.StringVar(&r.whatIf, "what-if", "", "play the agent's inputs on the trees of this `FILE`")
		r.catalogues = catalogueFlag(flags)
		return r.run
	},
}

type replaying struct {
	agent, from, to, whatIf string
	json, lists, scenario   bool
	catalogues              *catalogues
}

func (r *replaying) run(c console, args []string) error {
	path, err := oneFile(args)
	if err != nil {
		return err
	}
	within, err := parsePeriod(r.from, r.to)
	switch {
	case err != nil:
		return err
	case r.scenario && (r.json || r.lists || r.whatIf != ""), r.lists && r.whatIf != "":
		return usagef("those flags ask for different outputs; choose one")
	}
	recording, err := openRecording(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if recording.CutShort {
		fmt.Fprintln(c.err, "note: the file was cut short; this is as far as it goes")
	}
	agents, err := r.choose(recording.Agents)
	switch {
	case err != nil:
		return err
	case r.scenario || r.whatIf != "":
		return r.rerun(c, recording, agents, within)
	case r.lists:
		return r.list(c.out, agents)
	}
	return r.print(c.out, recording, agents, within)
}

func openRecording(path string) (*record.Recording, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > record.MostBytes {
		return nil, record.ErrTooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }()
	return record.Read(file)
}

func numberOf(a record.Agent) string { return "@" + strconv.FormatUint(uint64(a.ID), 10) }

func (r *replaying) choose(agents []record.Agent) ([]record.Agent, error) {
	if r.agent == "" {
		return agents, nil
	}
	var names []string
	var chosen []record.Agent
	for _, a := range agents {
		names = append(names, a.Name)
		if a.Name == oneLine(r.agent) || numberOf(a) == r.agent {
			chosen = append(chosen, a)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("the recording has no agent %q%s", r.agent, cmp.Or(suggestion(r.agent, names), "; --list shows those that it has"))
	}
	return chosen, nil
}

func (r *replaying) list(w io.Writer, agents []record.Agent) (err error) {
	for _, a := range agents {
		if r.json {
			err = json.NewEncoder(w).Encode(a)
		} else {
			_, err = fmt.Fprintf(w, "%s %s, tree %s\n", numberOf(a), a.Name, oneLine(a.Tree))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// period is from one moment to another, both included. Each end is an update or a time.
type period struct {
	fromUpdate, toUpdate int
	fromTime, toTime     time.Duration
}

func parsePeriod(from, to string) (p period, err error) {
	const lastUpdate = 1<<31 - 1
	p.toUpdate, p.toTime = lastUpdate, bt.Never
	parse := func(flag, text string, update *int, at *time.Duration) error {
		if n, err := strconv.Atoi(text); err == nil && n >= 0 {
			*update = n
		} else if d, err := time.ParseDuration(text); err == nil && d >= 0 {
			*at = d
		} else if text != "" {
			return usagef("--%s takes an update such as 120, or a time such as 2.5s, not %q", flag, text)
		}
		return nil
	}
	err = cmp.Or(parse("from", from, &p.fromUpdate, &p.fromTime), parse("to", to, &p.toUpdate, &p.toTime))
	if err == nil && (p.fromUpdate > p.toUpdate || p.fromTime > p.toTime) {
		err = usagef("--from %s is after --to %s", from, to)
	}
	return p, err
}

// has goes by the time as it is printed.
func (p period) has(update int, at time.Duration) bool {
	at = at.Round(time.Millisecond)
	return update >= p.fromUpdate && update <= p.toUpdate && at >= p.fromTime && at <= p.toTime
}

// replayed is a line of the output.
type replayed struct {
	Update int       `json:"update"`
	Time   float64   `json:"time"`
	Agent  string    `json:"agent"`
	ID     record.ID `json:"id"`
	Kind   string    `json:"kind"`
	Node   string    `json:"node,omitempty"`
	By     string    `json:"by,omitempty"`
	Result string    `json:"result,omitempty"`
	Key    string    `json:"key,omitempty"`
	Value  string    `json:"value,omitempty"`
	Writer string    `json:"writer,omitempty"`
	Reason []string  `json:"reason,omitempty"`
	Text   string    `json:"text"`
}

func (r *replaying) lineOf(a record.Agent, e *record.Event) string {
	if !r.json {
		return fmt.Sprintf("%d %.3fs %s %s\n", e.At.Update, e.Time.Seconds(), a.Name, e.Text())
	}
	line := replayed{
		Update: e.At.Update, Time: e.Time.Seconds(), Agent: a.Name, ID: a.ID, Kind: e.KindName(),
		Key: e.Key, Value: e.Value, Writer: e.Writer, Reason: e.Reason, Text: e.Text(),
	}
	if e.Place != nil {
		line.Node = e.Place.Path
	}
	if e.By != nil {
		line.By = e.By.Path
	}
	if e.Kind == bt.EventExit {
		line.Result = e.Result.String()
	}
	var text strings.Builder
	_ = json.NewEncoder(&text).Encode(line) // it has no value that could fail
	return text.String()
}

func (r *replaying) print(w io.Writer, recording *record.Recording, agents []record.Agent, within period) error {
	type line struct {
		order int
		text  string
	}
	var lines []line
	for _, a := range agents {
		err := recording.Events(a.ID, func(e *record.Event) {
			if within.has(e.At.Update, e.Time) {
				lines = append(lines, line{e.Order, r.lineOf(a, e)})
			}
		})
		if err != nil {
			return err
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.order, b.order) })
	out := bufio.NewWriter(w)
	for _, l := range lines {
		_, _ = out.WriteString(l.text) // Flush gives the error
	}
	return out.Flush()
}
