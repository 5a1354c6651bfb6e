// Package btlink links a running game to "kinome edit", which then shows its agents live, stops it at
// breakpoints, and sends it each edit of its trees. It works on desktops, on servers and in browsers.
//
//	link := btlink.Connect(brains, btlink.Options{Library: library})
//
//	if link.Update() { // in each frame
//		brains.Update(dt)
//	}
//
// Either side may start first. The game never waits for the network, and runs on if the editor goes away.
package btlink

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strconv"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/wire"
	"github.com/kinome/kinome/treefile"
)

// Options configure a [Link]. The zero value works, and shows all trees read-only.
type Options struct {
	_ [0]func() // lets it gain fields of any type
	// Library has the game's tree files and its catalogue. The link reloads it with each edit, in memory, even if it is embedded.
	Library *treefile.Library
	// Reload, if set, is called when the Library has taken an edit, and must put the new trees under the
	// agents itself. The editor shows its error.
	Reload func() error
	// Name gives the game's name for an entity, or nothing. It must change nothing.
	Name func(donburi.Entity) string
	// Title is what the editor calls this world. It is the program's name by default.
	Title string
	// Address is the editor's host and port. It is 127.0.0.1:7466 by default.
	Address string
}

// Link joins one system to the editor, and belongs to that system's goroutine. A nil Link does nothing, and lets the game run.
type Link struct {
	options Options
	control *control.Control // nil once it is closed
	line    *line
	hangUp  context.CancelFunc
	session *session // nil while there is no editor
}

// Connect starts looking for the editor, with at most one set of options. It returns at once, and keeps trying until [Link.Close].
func Connect(s *bt.System, options ...Options) *Link {
	if s == nil || len(options) > 1 {
		panic("kinome: btlink.Connect takes a system, and at most one set of options")
	}
	l := &Link{}
	if len(options) == 1 {
		l.options = options[0]
	}
	program := "game"
	if len(os.Args) > 0 {
		program = filepath.Base(os.Args[0])
	}
	l.control = control.New(s, l.options.Name)
	l.line = newLine(cmp.Or(l.options.Address, "127.0.0.1:"+strconv.Itoa(wire.DefaultPort)), cmp.Or(l.options.Title, program))
	var ctx context.Context
	ctx, l.hangUp = context.WithCancel(context.Background())
	go l.line.keepUp(ctx)
	return l
}

// Update does what the editor has asked, and reports whether the game is to play this frame: it is false while it is paused.
// Call it in every frame, paused or not, before the game's own update.
func (l *Link) Update() (play bool) {
	if l == nil || l.control == nil {
		return true
	}
	if current := l.line.current.Load(); l.session == nil || l.session.call != current {
		l.turnTo(current)
	}
	l.control.Observe()
	if l.session != nil {
		l.session.serve()
	}
	return !l.control.Holding()
}

// turnTo undoes what the last editor has done to the game, but for its edits.
func (l *Link) turnTo(c *call) {
	if l.session != nil {
		l.session.end()
		l.session = nil
	}
	if c != nil {
		l.session = newSession(c, l.control, &l.options)
	}
}

// MoveTo links another system in place of the last, as after a change of scene. The breakpoints and a pause go with it.
func (l *Link) MoveTo(s *bt.System) {
	if s == nil {
		panic("kinome: Link.MoveTo was given a nil system")
	}
	if l != nil && l.control != nil {
		l.control.Move(s)
	}
}

// Err says why there is no editor at the other end. It is nil while there is one.
func (l *Link) Err() error {
	if l == nil || l.control == nil {
		return errClosed
	}
	if l.line.current.Load() != nil {
		return nil
	}
	return *l.line.failure.Load()
}

// Close ends the link, and any pause that the editor has asked for.
func (l *Link) Close() {
	if l != nil && l.control != nil {
		l.hangUp()
		l.turnTo(nil)
		l.control.Close()
		l.control = nil
	}
}
