package server

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/kinome/kinome/editor/internal/folder"
)

const (
	// mostWaiting is how far a page may fall behind. It is then cut off, and starts afresh when it connects again.
	mostWaiting  = 256
	writeTimeout = 10 * time.Second
)

// pages is the open pages, each as the queue of what it has yet to be sent.
type pages struct {
	mu     sync.Mutex
	queues map[chan []byte]bool
	closed bool
}

func (p *pages) add(first []byte) chan []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	queue := make(chan []byte, mostWaiting)
	queue <- first
	if p.closed {
		close(queue)
		return queue
	}
	if p.queues == nil {
		p.queues = map[chan []byte]bool{}
	}
	p.queues[queue] = true
	return queue
}

func (p *pages) remove(queue chan []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.queues, queue)
}

func (p *pages) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for queue := range p.queues {
		close(queue)
	}
	p.queues, p.closed = nil, true
}

// Push sends a message, whose JSON has a `type`, to every open page. It never waits for one.
func (s *Server) Push(message any) {
	data := encode(message)
	s.pages.mu.Lock()
	defer s.pages.mu.Unlock()
	for queue := range s.pages.queues {
		select {
		case queue <- data:
		default:
			close(queue)
			delete(s.pages.queues, queue)
		}
	}
}

func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	var queue chan []byte
	s.With(func(f *folder.Folder) { queue = s.pages.add(encode(changed{"changed", f.Revision})) })
	defer s.leave(queue)

	ctx := conn.CloseRead(r.Context()) // a page says nothing here
	for {
		select {
		case <-ctx.Done():
			return
		case data, open := <-queue:
			if !open || send(ctx, conn, data) != nil {
				return
			}
		}
	}
}

// leave tells Deserted if no page is open a little later, by when one that was reloaded is back.
func (s *Server) leave(queue chan []byte) {
	const reloadTime = 2 * time.Second
	s.pages.remove(queue)
	time.AfterFunc(reloadTime, func() {
		s.pages.mu.Lock()
		isDeserted := len(s.pages.queues) == 0 && !s.pages.closed
		s.pages.mu.Unlock()
		if isDeserted && s.Deserted != nil {
			s.With(s.Deserted)
		}
	})
}

func send(ctx context.Context, conn *websocket.Conn, data []byte) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	return conn.Write(ctx, websocket.MessageText, data)
}
