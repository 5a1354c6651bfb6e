// Package server answers the page's calls over HTTP, and pushes news to it over a WebSocket.
//
// To add a call, declare it in editor/web/protocol.ts and register it with [Handle]. To push a message,
// use [Server.Push]. The calls for editing are in calls.go.
package server

import (
	"context"
	"crypto/rand"
	"net/http"
	"sync"
	"time"

	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/view"
	"github.com/kinome/kinome/internal/debugger/record"
)

// Server serves one folder.
type Server struct {
	// Secret is the first element of every path of the page and its calls.
	Secret string
	// Open has the routes that need no secret, and check their own Origin. They must not reach the files.
	Open *http.ServeMux
	// Running gives the tree of a game or a recording that is drawn under a name, or nil. It is called within With.
	Running func(name string) *record.Tree
	// Deserted, if set, is called within With when the last page has been closed.
	Deserted func(*folder.Folder)

	guarded *http.ServeMux
	pages   pages

	mu        sync.Mutex // held in every call, and in With
	folder    *folder.Folder
	describer view.Describer
	announced int // the revision that the pages were last told of
	watchers  []func(*folder.Folder)
}

// New returns a server for a folder and the page that edits it.
func New(f *folder.Folder, page http.Handler) *Server {
	s := &Server{Secret: rand.Text(), Open: http.NewServeMux(), guarded: http.NewServeMux(), folder: f, announced: f.Revision}
	s.Running = func(string) *record.Tree { return nil }
	s.guarded.Handle("GET /", page)
	s.guarded.HandleFunc("GET /api/events", s.serveEvents)
	s.handleEditing()
	return s
}

// With runs a function that reads or changes the folder, and then tells of any change.
func (s *Server) With(do func(*folder.Folder)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do(s.folder)
	if s.announced == s.folder.Revision {
		return
	}
	s.announced = s.folder.Revision
	s.Push(changed{"changed", s.announced})
	for _, watcher := range s.watchers {
		watcher(s.folder)
	}
}

// OnChange has a function called after each change to the folder, from within With. Call it before serving.
func (s *Server) OnChange(watcher func(*folder.Folder)) { s.watchers = append(s.watchers, watcher) }

type changed struct {
	Type     string `json:"type"`
	Revision int    `json:"revision"`
}

// Watch looks for changes on the disk until the context ends. Then it closes the pages' connections.
func (s *Server) Watch(ctx context.Context) {
	const interval = 100 * time.Millisecond
	defer s.pages.close()
	for pause := interval; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		s.With(func(f *folder.Folder) {
			start := time.Now()
			f.Sync()
			pause = max(interval, 2*time.Since(start)) // a huge folder must leave time for the calls
		})
	}
}
