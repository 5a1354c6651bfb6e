// Package editor is the server behind `kinome edit`: a page for building the trees of a folder.
// The page docs/editor.md says how to use it.
package editor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/kinome/kinome/editor/internal/debug"
	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/games"
	"github.com/kinome/kinome/editor/internal/server"
	"github.com/kinome/kinome/editor/internal/simulation"
	"github.com/kinome/kinome/internal/debugger/wire"
)

// DefaultPort is where `kinome edit` listens unless it is told otherwise.
const DefaultPort = wire.DefaultPort

// Options say what to serve, and where.
type Options struct {
	// Folder has the tree files. Nothing outside it is written.
	Folder string
	// Catalogues are files that declare a game's types and keys.
	Catalogues []string
	// Port is on the loopback interface. 0 takes any that is free.
	Port int
	// Ready, if set, is given the page's address once it can be opened. Whoever has the address can change the files.
	Ready func(address string)
	// Origins are those of the pages that may link as games, such as http://localhost:8080.
	Origins []string
	// Notice, if set, is told of games that link, leave or are refused.
	Notice func(text string)
}

// Serve runs the editor until the context ends. It is an error if edits are then still unsaved.
func Serve(ctx context.Context, options Options) error {
	f, err := folder.Open(options.Folder, options.Catalogues)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }() // each write has been closed already
	page, err := pageHandler()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(options.Port)))
	if err != nil {
		return fmt.Errorf("cannot listen on port %d, where another editor may be running: %w", options.Port, err)
	}
	s := server.New(f, page)
	simulation.Handle(s)
	hub := games.Handle(s, options.Origins, options.Notice)
	debug.Handle(s, hub)
	httpServer := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 64 << 10}

	ctx, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() {
		s.Watch(ctx)
		_ = httpServer.Close() // Serve tells of any error
	})
	if options.Ready != nil {
		options.Ready(fmt.Sprintf("http://%s/%s/", listener.Addr(), s.Secret))
	}
	err = httpServer.Serve(listener)
	stop()
	running.Wait()
	hub.Close()
	if errors.Is(err, http.ErrServerClosed) {
		s.With(func(f *folder.Folder) { err = lastSave(f) })
	}
	return err
}

func lastSave(f *folder.Folder) error {
	f.Sync()
	if len(f.Unsaved()) == 0 {
		return nil
	}
	paths := slices.Sorted(maps.Keys(f.Unsaved()))
	kept, err := f.Rescue()
	if err != nil {
		return fmt.Errorf("the edits to %s could not be saved, nor copied elsewhere: %w", strings.Join(paths, ", "), err)
	}
	return fmt.Errorf("the edits to %s could not be saved; the edited files are in %s", strings.Join(paths, ", "), kept)
}
