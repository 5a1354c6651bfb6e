// Package btrecord keeps the recent past of a system's agents, within a memory limit, and writes it to a file
// for "kinome replay" and the editor. It needs no window, no editor and no call in each frame,
// and never changes what agents do.
package btrecord

import (
	"errors"
	"io"
	"os"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/record"
)

// Options configure a [Recorder]. The zero value records all agents in 64 MiB.
type Options struct {
	_ [0]func() // lets it gain fields of any type
	// Memory is how many bytes the past may take: at least 256 KiB, and at most 1 GiB. The oldest is forgotten first.
	Memory int
	// Only chooses the agents. It is asked about each before its first turn, and about the others again after a load or a rollback.
	Only func(bt.Agent) bool
	// Name gives the game's name for an entity, be it an agent or the value of a key. It must change nothing.
	Name func(donburi.Entity) string
}

// Recorder records one system, and belongs to that system's goroutine.
type Recorder struct{ past *record.Recorder }

// New starts recording a system, with at most one set of options.
func New(s *bt.System, options ...Options) *Recorder {
	if s == nil || len(options) > 1 {
		panic("kinome: btrecord.New takes a system, and at most one set of options")
	}
	var o Options
	if len(options) == 1 {
		o = options[0]
	}
	return &Recorder{record.New(s, record.Options{Memory: o.Memory, Only: o.Only, Name: o.Name})}
}

// WriteFile writes all that is kept, and recording goes on. It may be called from a deferred function during a panic.
func (r *Recorder) WriteFile(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = r.WriteTo(file)
	return errors.Join(err, file.Close())
}

// WriteTo writes what [Recorder.WriteFile] would.
func (r *Recorder) WriteTo(w io.Writer) (int64, error) { return r.past.WriteTo(w) }

// Close ends the recording, so that it costs no more time. What is kept can still be written.
func (r *Recorder) Close() { r.past.Close() }
