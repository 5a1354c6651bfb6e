package simulation

import (
	"crypto/rand"
	"slices"

	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/moment"
	"github.com/kinome/kinome/editor/internal/server"
	"github.com/kinome/kinome/internal/lang/edit"
)

// mostKept is how many simulations the server keeps. A tab that is closed does not say so.
const mostKept = 8

type kept struct {
	id string
	*Simulation
}

// calls has the simulations, the one that was last used at the end.
type calls struct{ simulations []kept }

type (
	nothing   struct{}
	startCall struct {
		Tree string
		Test *Test
	}
	started struct {
		Source string `json:"source"`
	}
	// sourceCall has the fields of all the calls about one simulation.
	sourceCall struct {
		Source string
		moment.Question
		At      moment.Cursor
		Seek    int
		Input   Input
		Index   int
		Setup   Setup
		File    string
		Updates int
	}
	tested struct {
		Verdicts []Verdict `json:"verdicts"`
	}
	written struct {
		Text string `json:"text"`
	}
)

// Handle registers the calls that editor/web/run/protocol.ts declares for simulations.
func Handle(s *server.Server) {
	c := &calls{}
	server.Handle(s, "simulate", c.start)
	server.Handle(s, "run-tests", func(f *folder.Folder, in struct{ File string }) (tested, error) {
		verdicts, err := RunTests(f.Project, in.File)
		return tested{verdicts}, err
	})
	handle(s, c, "simulation", func(sim *Simulation, in sourceCall) (Answer, error) {
		return sim.Show(in.At, in.Seek, in.Question), nil
	})
	handle(s, c, "give", func(sim *Simulation, in sourceCall) (nothing, error) { return nothing{}, sim.Give(in.Input) })
	handle(s, c, "withdraw", func(sim *Simulation, in sourceCall) (nothing, error) { return nothing{}, sim.Withdraw(in.Index) })
	handle(s, c, "arrange", func(sim *Simulation, in sourceCall) (nothing, error) { return nothing{}, sim.Arrange(in.Setup) })
	handle(s, c, "scenario", func(sim *Simulation, in sourceCall) (written, error) {
		text, err := sim.Scenario(in.File, in.Updates)
		return written{string(text)}, err
	})
}

func handle[Out any](s *server.Server, c *calls, name string, answer func(*Simulation, sourceCall) (Out, error)) {
	server.Handle(s, name, func(_ *folder.Folder, in sourceCall) (none Out, _ error) {
		i := slices.IndexFunc(c.simulations, func(k kept) bool { return k.id == in.Source })
		if i < 0 {
			return none, edit.Missing("the simulation has ended, since too many others were started; start it again")
		}
		used := c.simulations[i]
		c.simulations = append(slices.Delete(c.simulations, i, i+1), used)
		return answer(used.Simulation, in)
	})
}

func (c *calls) start(f *folder.Folder, in startCall) (_ started, err error) {
	var s *Simulation
	if in.Test != nil {
		s, err = Play(f.Project, *in.Test)
	} else {
		s, err = New(f.Project, in.Tree)
	}
	if err != nil {
		return started{}, err
	}
	id := rand.Text()
	c.simulations = append(c.simulations[max(0, len(c.simulations)+1-mostKept):], kept{id, s})
	return started{id}, nil
}
