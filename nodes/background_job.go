package nodes

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
)

// backgroundJob is one run of a Work. Until ended is set, its outcome belongs to the goroutine.
type backgroundJob[T any] struct {
	ctx    context.Context
	cancel context.CancelFunc
	ended  atomic.Bool
	value  T
	err    error
	crash  error
	// stopLogging claims a crash that would otherwise be logged when the run is over.
	stopLogging func() bool
}

var errWorkExited = errors.New("the work's goroutine exited without returning")

func startBackgroundJob[T any](work Work[T]) *backgroundJob[T] {
	job := &backgroundJob[T]{err: errWorkExited}
	job.ctx, job.cancel = context.WithCancel(context.Background())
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
