package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/debugger/record/replay"
)

// rerun serves --scenario and --what-if.
func (r *replaying) rerun(c console, recording *record.Recording, agents []record.Agent, within period) error {
	switch {
	case len(agents) == 0:
		return errors.New("the recording has no agent")
	case len(agents) > 1 && r.agent == "":
		return usagef("the recording has %d agents; choose one of those that --list shows, with --agent", len(agents))
	case len(agents) > 1:
		fmt.Fprintf(c.err, "note: %d agents have that name, and this is the first; --list shows their numbers, for --agent %s and so on\n", len(agents), numberOf(agents[1]))
	}
	history, err := recording.History(agents[0].ID)
	if err != nil {
		return err
	}
	span := replay.Span{From: history.Last + 1}
	for update := range history.Span() {
		if now, _ := history.Clock(update); within.has(update, now) {
			span = replay.Span{From: min(span.From, update), To: update}
		}
	}
	if r.whatIf != "" {
		return r.compare(c, history, span)
	}
	written, err := replay.Write(history, span)
	if err != nil {
		return err
	}
	if written.Span.From > max(span.From, history.First+1) {
		fmt.Fprintf(c.err, "note: it starts in update %d, the first in which this version of the tree is tried from its root\n", written.Span.From)
	}
	if written.Shortfall != "" {
		fmt.Fprintln(c.err, "note: it ends early: "+written.Shortfall)
	}
	_, err = c.out.Write(written.Text)
	return err
}

func (r *replaying) compare(c console, history *record.History, span replay.Span) error {
	file, err := r.catalogues.openOne([]string{r.whatIf})
	if err != nil {
		return err
	}
	result, err := replay.WhatIf(history, span, slices.Concat(file.Trees, file.Included))
	if err != nil {
		return err
	}
	if r.json {
		return json.NewEncoder(c.out).Encode(result)
	}
	for _, path := range result.Blind {
		fmt.Fprintf(c.err, "note: %s is new or edited, but depends on the world or on chance, so the effect of that is not known\n", oneLine(path))
	}
	if len(result.Unseen) > 0 && !result.Parts {
		fmt.Fprintf(c.err, "note: an edit to %s would not show, since only the game knows what that does\n", oneLine(strings.Join(result.Unseen, " or ")))
	}
	return writeComparison(c.out, result)
}

func writeComparison(w io.Writer, result *replay.Comparison) (err error) {
	if !result.Parts {
		_, err = fmt.Fprintf(w, "The runs are the same, in updates %d to %d.\n", result.Span.From, result.Span.To)
		return err
	}
	const nothing = "nothing more in that update"
	_, err = fmt.Fprintf(w, "The runs part in update %d, at %.3fs.\n  recorded: %s\n  edited:   %s\n",
		result.Update, result.Seconds, cmp.Or(result.Was, nothing), cmp.Or(result.Now, nothing))
	return err
}
