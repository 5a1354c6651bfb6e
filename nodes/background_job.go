package nodes

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/yohamta/donburi"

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

func startBackgroundJob[T any](c *bt.Context, work Work[T]) *backgroundJob[T] {
	job := &backgroundJob[T]{ctx: bt.Local[backgroundJobs](c.System()).newContext(c), err: errWorkExited}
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
	running map[donburi.Entity][]backgroundRun
}

// backgroundRun has a handle only to tell whether the task's run is still going on.
type backgroundRun struct {
	handle bt.Handle
	ctx    context.Context
	cancel context.CancelFunc
}

func (b *backgroundJobs) newContext(c *bt.Context) context.Context {
	if b.running == nil {
		b.running = map[donburi.Entity][]backgroundRun{}
	}
	ctx, cancel := context.WithCancel(context.Background())
	b.running[c.Entity()] = append(b.running[c.Entity()], backgroundRun{c.Handle(), ctx, cancel})
	return ctx
}

// cancel cancels an agent's work that has this context, and any whose run is over.
func (b *backgroundJobs) cancel(e donburi.Entity, ctx context.Context) {
	left := slices.DeleteFunc(b.running[e], func(run backgroundRun) bool {
		over := run.ctx == ctx || !run.handle.Live()
		if over {
			run.cancel()
		}
		return over
	})
	if len(left) == 0 {
		delete(b.running, e)
	} else {
		b.running[e] = left
	}
}

// Reset is called by the engine when a whole system is loaded or rolled back.
func (b *backgroundJobs) Reset() {
	for _, runs := range b.running {
		for _, run := range runs {
			run.cancel()
		}
	}
	clear(b.running)
}
