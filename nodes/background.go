package nodes

import (
	"context"
	"fmt"
	"time"

	bt "github.com/kinome/kinome/btsystem"
)

// Work is a function that runs on its own goroutine. It must not touch the world, the agent
// or the [bt.Context], and should return soon after ctx is cancelled.
type Work[T any] func(ctx context.Context) (T, error)

// BackgroundOptions adjust [Background].
type BackgroundOptions struct {
	// Error, if given, receives the text of the work's error, or "" on success.
	Error bt.Key[string]

	_ [0]func() // not comparable, so that fields of any type can be added
}

// Background is a task that does slow work, such as path finding, on a goroutine.
//
// prepare runs on the game's goroutine: it copies what the work needs and returns the work, or
// nil to fail at once. In the agent's first turn after the work returns, the task writes the
// value to into and succeeds, or fails if the work gave an error. A panic in the work goes on
// up from there too. An abort cancels the work's context and discards its value; so does a panic,
// and a load or a rollback, after which the task fails.
func Background[T any](name string, into bt.Key[T], prepare func(*bt.Context) Work[T], options ...BackgroundOptions) bt.Node {
	task := newBackground[struct{}, T]("Background", prepare != nil)
	task.Into = into
	task.prepare = func(c *bt.Context, _ struct{}) Work[T] { return prepare(c) }
	o, _ := optional("BackgroundOptions", options)
	task.Error = o.Error
	return bt.NewTask(task).Named(name)
}

// BackgroundDefinition makes [Background] a node type for files, with the properties into, error
// and input. The input, a constant or a key, is passed to prepare.
func BackgroundDefinition[In, T any](name, help string, prepare func(*bt.Context, In) Work[T]) bt.Definition {
	task := newBackground[In, T](name, prepare != nil)
	task.prepare = prepare
	return bt.Definition{Name: name, Help: help, Kind: bt.KindTask, Prototype: task}
}

type background[In, T any] struct {
	Into  bt.Key[T]      `bt:",optional" key:"written" help:"The key that receives the work's value."`
	Error bt.Key[string] `bt:",optional" key:"written" help:"The key that receives the text of the work's error."`
	Input bt.Value[In]   `help:"What the work starts from."`

	name    string
	prepare func(*bt.Context, In) Work[T]
}

type backgroundMemory[T any] struct {
	Since time.Duration
	Job   *backgroundJob[T] `bt:"-"`
}

func newBackground[In, T any](name string, prepared bool) background[In, T] {
	if !prepared {
		panic("nodes: Background needs a prepare function")
	}
	return background[In, T]{name: name}
}

func (b background[In, T]) Name() string { return b.name }
func (background[In, T]) Icon() string   { return "gear" }

func (b background[In, T]) Describe() string {
	if b.Into == (bt.Key[T]{}) {
		return "on a goroutine"
	}
	return fmt.Sprintf("on a goroutine, into %v", b.Into)
}

func (background[In, T]) Values(c *bt.Context, m *backgroundMemory[T], _ bt.Verbosity) []string {
	if m.Job == nil {
		return nil
	}
	return []string{fmt.Sprintf("working for %.1fs", (c.Now() - m.Since).Seconds())}
}

func (b background[In, T]) Execute(c *bt.Context, m *backgroundMemory[T]) bt.Result {
	work := b.prepare(c, b.Input.Get(c))
	// prepare may have removed the agent or swapped its tree, and then no Exit would cancel the work.
	if work == nil || !c.Handle().Live() {
		return bt.Failed
	}
	m.Since = c.Now()
	m.Job = startBackgroundJob(work)
	return bt.InProgress
}

// Tick polls, because a handle's result can be saved and the work's value cannot: a task
// restored between the two would succeed with nothing to show.
func (b background[In, T]) Tick(c *bt.Context, m *backgroundMemory[T]) bt.Result {
	job := m.Job
	switch {
	case job == nil:
		return bt.Failed
	case !job.ended.Load():
		return bt.InProgress
	case job.crash != nil:
		job.stopLogging()
		panic(job.crash)
	}
	result, text := bt.Succeeded, ""
	if job.err != nil {
		result, text = bt.Failed, job.err.Error()
	} else if b.Into != (bt.Key[T]{}) {
		b.Into.Set(c, job.value)
	}
	if b.Error != (bt.Key[string]{}) {
		b.Error.Set(c, text)
	}
	return result
}

func (b background[In, T]) Exit(c *bt.Context, m *backgroundMemory[T], _ bt.Result) {
	b.Abandoned(c, m)
}

func (background[In, T]) Abandoned(_ *bt.Context, m *backgroundMemory[T]) {
	if m.Job != nil {
		m.Job.cancel()
		m.Job = nil
	}
}
