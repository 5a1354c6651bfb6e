package debug

import (
	"errors"
	"fmt"
	"slices"

	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/debugger/record/replay"
)

var errNoRun = errors.New("nothing is known of that agent yet")

type runAsTest struct {
	Text      string      `json:"text"`
	Span      replay.Span `json:"span"`
	Shortfall string      `json:"shortfall,omitempty"`
}

type runCall struct {
	oneAgent
	Span replay.Span
}

func (d *debugger) runAsTest(_ *folder.Folder, in runCall) (test runAsTest, _ error) {
	err := d.withHistory(in.oneAgent, func(h *record.History) error {
		if h.IsEmpty() {
			return errNoRun
		}
		written, err := replay.Write(h, in.Span)
		if err == nil {
			test = runAsTest{string(written.Text), written.Span, written.Shortfall}
		}
		return err
	})
	return test, err
}

func (d *debugger) whatIf(f *folder.Folder, in runCall) (comparison *replay.Comparison, _ error) {
	err := d.withHistory(in.oneAgent, func(h *record.History) error {
		if h.IsEmpty() {
			return errNoRun
		}
		running := h.Now().Tree
		binding := moment.BindByName(f.Project, running)
		if binding == nil {
			return fmt.Errorf("no file of this folder has the tree %q, so there is no edited tree to try", running.Name)
		}
		t, err := f.Project.Tree(binding.Tree())
		if err != nil {
			return err
		}
		loaded := t.Load.Checked().File
		if loaded == nil {
			return errors.New("the tree's files have errors; the run is replayed when they are mended")
		}
		comparison, err = replay.WhatIf(h, in.Span, slices.Concat(loaded.Trees, loaded.Included))
		return err
	})
	return comparison, err
}
