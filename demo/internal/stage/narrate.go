package stage

import (
	"fmt"

	"github.com/kinome/kinome/btdebug"
	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/demo/internal/art"
	"github.com/yohamta/donburi"
)

// Narrate calls say with each line of the trace from now on, such as "3 Aki enter Patrol".
func (s *Stage) Narrate(say func(line string)) {
	s.Brains.Trace(func(e bt.Event) {
		if line, ok := btdebug.Line(e); ok {
			say(fmt.Sprintf("%d %s %s", s.Updates, s.Name(e.Agent), line))
		}
	})
}

// EntityName returns the name of any body, or nothing.
func (s *Stage) EntityName(e donburi.Entity) string {
	switch b := s.Body(e); {
	case b == nil:
		return ""
	case b.Sprite == art.Fox:
		return "Fox"
	default:
		return b.Name
	}
}

// Name returns an agent's name.
func (s *Stage) Name(a bt.Agent) string {
	if b := s.Body(a.Entity()); b != nil {
		return b.Name
	}
	return "gone"
}
