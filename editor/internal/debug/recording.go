package debug

import (
	"crypto/rand"

	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/server"
	"github.com/kinome/kinome/internal/debugger/record"
)

const (
	recordingPrefix = "recording "
	// mostRecordings is how many stay open. A tab that is closed does not say so.
	mostRecordings = 3
)

type recording struct {
	name string
	file *record.Recording
	last *record.History // of the agent that was last asked about
}

type opened struct {
	Source   string `json:"source"`
	CutShort bool   `json:"cutShort,omitempty"`
}

func (d *debugger) open(s *server.Server, data []byte) (opened, error) {
	file, err := record.Open(data)
	if err != nil {
		return opened{}, err
	}
	r := &recording{name: recordingPrefix + rand.Text(), file: file}
	s.With(func(*folder.Folder) {
		d.recordings = append(append([]*recording{}, d.recordings[max(0, len(d.recordings)+1-mostRecordings):]...), r)
	})
	return opened{r.name, file.CutShort}, nil
}

func (r *recording) Agents() []record.Agent { return r.file.Agents }

func (r *recording) WithHistory(id record.ID, use func(*record.History) error) error {
	if r.last == nil || r.last.Agent.ID != id {
		h, err := r.file.History(id)
		if err != nil {
			return err
		}
		r.last = h
	}
	return use(r.last)
}
