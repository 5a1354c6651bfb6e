package record

import (
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
)

// Reopen has a closed recorder go on, as if the system had just been rolled back to where it stands.
func (r *Recorder) Reopen() {
	if r.remove == nil {
		r.remove = r.engine.Add((*listener)(r))
		(*listener)(r).Restored()
	}
}

// UsualID gives the ID that a recorder gives a live agent, unless one saved agent has been loaded twice.
func UsualID(a bt.Agent) ID {
	_, serial := seam.Of[bt.System]().Recording(a.System()).Seat(a)
	return ID(serial + 1)
}
