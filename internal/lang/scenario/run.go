package scenario

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/lang/document"
)

// Mode lists disturbances, none of which may change a trace.
type Mode struct {
	// Crowd is the number of other agents on the same tree. They get other inputs, and come and go.
	Crowd int
	// Restore saves after every update, and goes on from the bytes in a fresh world.
	Restore bool
	// Reload swaps in a freshly loaded copy of the trees after every update.
	Reload bool
}

// Run writes the trace.
func (f *File) Run(w io.Writer, m Mode) error {
	out := bufio.NewWriter(w)
	err := f.play(m, func(line string) error {
		_, err := out.WriteString(line + "\n")
		return err
	})
	if err != nil {
		_ = out.Flush() // the first error is the one to tell
		return err
	}
	return out.Flush()
}

// Test compares the trace with `expect`, and returns the first difference.
func (f *File) Test(m Mode) error {
	if !f.HasExpect() {
		return f.problem("the file has no `expect` section", "add one that holds the trace that `kinome run` prints")
	}
	want, matched := expectedLines(f.expect), 0
	differs := func(got string) error {
		at, expected := f.expect, "the end of the trace"
		if matched < len(want) {
			at, expected = want[matched], strconv.Quote(want[matched].Text)
		} else if matched > 0 {
			at = want[matched-1]
		}
		return fmt.Errorf("%s: line %d of the trace: expected %s, got %s", at.Place(), matched+1, expected, got)
	}
	err := f.play(m, func(line string) error {
		if matched == len(want) || tidy(line) != want[matched].Text {
			return differs(strconv.Quote(line))
		}
		matched++
		return nil
	})
	if err == nil && matched < len(want) {
		return differs("the end of the trace")
	}
	return err
}

func tidy(line string) string { return strings.Join(strings.Fields(line), " ") }

// expectedLines splits `expect`, which is a block of text or a list of lines.
func expectedLines(expect *document.Node) []*document.Node {
	var lines []*document.Node
	for _, n := range expect.AsList() {
		for i, text := range strings.Split(n.Text, "\n") {
			line := &document.Node{File: n.File, Line: n.Line, Column: n.Column, Text: display.Escaped(tidy(text))}
			if n.Block {
				line.Line, line.Column = n.Line+1+i, 1
			}
			if line.Text != "" {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// stage is a run in progress.
type stage struct {
	file   *File
	system *bt.System
	// entities is everything in the world: the cast, then the traced agent, then the crowd.
	// An entity's index is its id in saves.
	entities []donburi.Entity
	lead     int

	update int
	emit   func(line string) error
	err    error
}

func (f *File) play(m Mode, emit func(line string) error) error {
	return (&stage{file: f, emit: emit}).play(m)
}

func (s *stage) play(m Mode) error {
	f := s.file
	if f.tree == nil {
		return f.problem("the file has no tree to run", "add one to `trees`, or `include` a file that has one")
	}
	if m.Crowd < 0 {
		return errors.New("a crowd cannot be negative")
	}
	world, entities := f.cast.newWorld()
	s.open(world)
	s.entities, s.lead = append(entities, make([]donburi.Entity, 1+m.Crowd)...), len(entities)
	crowd := newCrowd(s)
	crowd.spawn(m.Crowd / 2) // some before and some after, whichever way turns go
	s.spawn(s.lead).Seed(f.seed)
	crowd.spawn(m.Crowd)

	for s.update = 1; s.update <= f.updates && s.err == nil; s.update++ {
		crowd.stir()
		for _, e := range s.file.events[s.update] {
			e.give(s.agent(s.lead))
			for _, entity := range e.remove {
				s.system.Remove(entity)
			}
		}
		s.system.Update(f.step)
		if m.Restore && s.err == nil {
			s.fail("restoring", s.restore())
		}
		if m.Reload && s.err == nil {
			s.fail("reloading", s.reload())
		}
	}
	return s.err
}

func (s *stage) fail(doing string, err error) {
	if err != nil && s.err == nil {
		s.err = fmt.Errorf("%s: %s after update %d: %w", s.file.path, doing, s.update, err)
	}
}

func (s *stage) open(world donburi.World) {
	s.system = bt.New(world, bt.Options{Seed: s.file.seed})
	s.system.Trace(func(e bt.Event) {
		if s.err != nil || e.Agent.Entity() != s.entities[s.lead] {
			return
		}
		if line, ok := btdebug.Line(e); ok {
			s.err = s.emit(strconv.Itoa(s.update) + " " + line)
		}
	})
}

// spawn gives an agent a position, so that the spatial nodes have something to move.
func (s *stage) spawn(i int) bt.Agent {
	world := s.system.World()
	s.entities[i] = world.Create(transform.Transform)
	return s.system.Attach(world.Entry(s.entities[i]), s.file.tree)
}

func (s *stage) agent(i int) bt.Agent {
	a, _ := s.system.Agent(s.entities[i])
	return a
}

func (s *stage) reload() error {
	fresh, err := s.file.open()
	if err != nil {
		return err
	}
	old, trees := s.file.allTrees(), fresh.allTrees()
	if len(old) != len(trees) || fresh.tree == nil {
		return errors.New("the file has changed")
	}
	s.file = fresh
	for i := range old {
		s.system.Reload(old[i], trees[i])
	}
	return nil
}
