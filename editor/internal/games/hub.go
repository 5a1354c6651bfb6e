// Package games is the editor's end of the links to running games.
//
// Games have no secret, so nothing that they say writes a file, and they are sent only files that they have shown they run.
package games

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"

	"github.com/kinome/kinome/editor/internal/debug"
	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/server"
	"github.com/kinome/kinome/internal/base/display"
	"github.com/kinome/kinome/internal/debugger/wire"
)

// mostLinks is how many connections there may be at once.
const mostLinks = 64

// Hub has the linked worlds. Its lock may be taken within the server's, and a world's within its own.
type Hub struct {
	server   *server.Server
	origins  []string
	notify   func(string)
	versions versions // guarded by the server's lock

	ctx     context.Context
	hangUp  context.CancelFunc
	running sync.WaitGroup

	hits atomic.Int64 // counts those of all worlds, since a game that is restarted counts its own anew

	mu         sync.Mutex
	links      int
	worlds     []*world
	stops      []debug.Stop
	lastNotice string
}

// Handle opens the server's endpoint for games. origins are those of the pages that may link. notify is told what
// becomes of links, one call at a time.
func Handle(s *server.Server, origins []string, notify func(string)) *Hub {
	h := &Hub{server: s, origins: origins, notify: notify, versions: versions{}}
	h.ctx, h.hangUp = context.WithCancel(context.Background())
	s.With(h.filesChanged)
	s.OnChange(h.filesChanged)
	s.Open.HandleFunc("GET "+wire.Path, h.serve)
	return h
}

// Close ends all links, which lets the games run on.
func (h *Hub) Close() {
	h.mu.Lock()
	h.hangUp()
	h.mu.Unlock()
	h.running.Wait()
}

// Worlds lists them in the order of their linking.
func (h *Hub) Worlds() (worlds []debug.World) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, w := range h.worlds {
		worlds = append(worlds, w)
	}
	return worlds
}

// SetStops replaces the breakpoints of every world.
func (h *Hub) SetStops(stops []debug.Stop) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stops = stops
	for _, w := range h.worlds {
		w.setStops(stops)
	}
}

func (h *Hub) filesChanged(f *folder.Folder) {
	h.versions.note(f.Project)
	h.mu.Lock()
	worlds := slices.Clone(h.worlds)
	h.mu.Unlock()
	for _, w := range worlds {
		w.sendFiles(f.Project)
	}
}

// say does not repeat itself, as a game that is refused tries again and again.
func (h *Hub) say(format string, args ...any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	notice := display.Escaped(fmt.Sprintf(format, args...))
	if h.notify != nil && notice != h.lastNotice {
		h.notify(notice)
	}
	h.lastNotice = notice
}

func (h *Hub) serve(w http.ResponseWriter, r *http.Request) {
	// Browsers always say which page is calling, and programs do not.
	origin := r.Header.Get("Origin")
	if origin != "" && !slices.ContainsFunc(h.origins, func(allowed string) bool { return strings.EqualFold(allowed, origin) }) {
		h.say("A page of %s was not let link as a game. If it is yours, start the editor with --allow-origin %[1]s", display.Short(origin))
		http.Error(w, "A page may link as a game only if --allow-origin names its origin.", http.StatusForbidden)
		return
	}
	if !h.admit() {
		http.Error(w, fmt.Sprintf("The editor is closing, or has %d games already.", mostLinks), http.StatusServiceUnavailable)
		return
	}
	defer h.dismiss()
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // the origin is checked above
	if err == nil {
		h.talk(conn) // or else Accept has answered
	}
}

func (h *Hub) admit() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.links == mostLinks || h.ctx.Err() != nil {
		return false
	}
	h.links++
	h.running.Add(1)
	return true
}

func (h *Hub) dismiss() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.links--
	h.running.Done()
}

// join gives a world the first name that is free, so that it gets the same one after a restart.
func (h *Hub) join(title string) *world {
	h.mu.Lock()
	defer h.mu.Unlock()
	title = display.Short(title)
	name := title
	for n := 2; slices.ContainsFunc(h.worlds, func(w *world) bool { return w.name == name }); n++ {
		name = fmt.Sprintf("%s (%d)", title, n)
	}
	w := newWorld(h, title, name)
	w.setStops(h.stops)
	h.worlds = append(h.worlds, w)
	return w
}

// leave passes the world's name on to its heir, since a game that is started again may link before the old one is missed.
func (h *Hub) leave(w *world) {
	h.mu.Lock()
	defer h.mu.Unlock()
	i := slices.Index(h.worlds, w)
	h.worlds = slices.Delete(h.worlds, i, i+1)
	close(w.gone)
	for _, heir := range slices.Backward(h.worlds[i:]) {
		if heir.inherit(w) {
			heir.setStops(h.stops)
			return
		}
	}
}
