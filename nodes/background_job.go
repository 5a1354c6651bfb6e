package nodes

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync/atomic"

	bt "github.com/kinome/kinome/btsystem"
)

// backgroundJob is one run of a Work. Until ended is set, its outcome belongs to the goroutine.
type backgroundJob[T any] struct {
	ctx   context.Context
	ended atomic.Bool
	value T
	err   error
	crash error
	// stopLogging claims a crash that would otherwise be logged when the run is over.
	stopLogging func() bool
}

var errWorkExited = errors.New("the work's goroutine exited without returning")

func startBackgroundJob[T any](s *bt.System, work Work[T]) *backgroundJob[T] {
	job := &backgroundJob[T]{ctx: bt.Local[backgroundJobs](s).newContext(), err: errWorkExited}
	go job.run(work)
	return job
}

func (j *backgroundJob[T]) run(work Work[T]) {
	defer func() {
		if p := recover(); p != nil {
			j.crash = fmt.Errorf("background work panicked: %v\n%s", p, debug.Stack())
			j.stopLogging = context.AfterFunc(j.ctx, func() {
				slog.Error("the work of a task that is over panicked", "error", j.crash)
			})
		}
		j.ended.Store(true)
	}()
	j.value, j.err = work(j.ctx)
}

// backgroundJobs knows a system's running work, because a load or a rollback calls no exit hook.
type backgroundJobs struct {
	running map[context.Context]context.CancelFunc
}

func (b *backgroundJobs) newContext() context.Context {
	if b.running == nil {
		b.running = map[context.Context]context.CancelFunc{}
	}
	ctx, cancel := context.WithCancel(context.Background())
	b.running[ctx] = cancel
	return ctx
}

func (b *backgroundJobs) cancel(ctx context.Context) {
	if cancel, ok := b.running[ctx]; ok {
		delete(b.running, ctx)
		cancel()
	}
}

// Reset is called by the engine on a load or a rollback.
func (b *backgroundJobs) Reset() {
	for ctx := range b.running {
		b.cancel(ctx)
	}
}
