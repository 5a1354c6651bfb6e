package nodes_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/bttest"
	"github.com/kinome/kinome/internal/testkit"
	"github.com/kinome/kinome/nodes"
)

var (
	workKeys  = bt.NewSchema()
	workValue = bt.NewKey[int](workKeys, "Value")
	workError = bt.NewKey(workKeys, "Error", "none yet")
	workStop  = bt.NewKey[bool](workKeys, "Stop")
)

func workTree(work nodes.Work[int]) *bt.Tree {
	task := nodes.Background("Plan", workValue, func(*bt.Context) nodes.Work[int] { return work },
		nodes.BackgroundOptions{Error: workError})
	return bt.MustCompile(workKeys, testkit.Unless(workStop, task))
}

// withWork starts work in a bubble, which fails the test if a goroutine is left behind.
func withWork(t *testing.T, work nodes.Work[int], test func(*testing.T, *bttest.Run)) {
	synctest.Test(t, func(t *testing.T) {
		r := bttest.New(t, workTree(work))
		r.Update()
		synctest.Wait()
		test(t, r)
	})
}

func workUntilCancelled(ctx context.Context) (int, error) {
	<-ctx.Done()
	return 1, nil
}

func TestBackgroundDeliversInAnUpdate(t *testing.T) {
	withWork(t, func(context.Context) (int, error) {
		time.Sleep(time.Hour)
		return 42, nil
	}, func(t *testing.T, r *bttest.Run) {
		r.Advance(time.Second)
		testkit.Shows(t, r.Agent, "Plan", "Background: on a goroutine, into Value", "working for 1.0s")
		time.Sleep(2 * time.Hour)
		assert.Zero(t, workValue.Get(r.Agent))
		r.Update()
		r.ExpectResult("Plan", bt.Succeeded)
		assert.Equal(t, 42, workValue.Get(r.Agent))
		assert.Empty(t, workError.Get(r.Agent))
	})
}

func TestBackgroundFails(t *testing.T) {
	for text, work := range map[string]nodes.Work[int]{
		"no path":  func(context.Context) (int, error) { return 5, errors.New("no path") },
		"exited":   func(context.Context) (int, error) { runtime.Goexit(); return 5, nil },
		"none yet": nil,
	} {
		withWork(t, work, func(t *testing.T, r *bttest.Run) {
			r.Update()
			r.ExpectResult("Plan", bt.Failed)
			assert.Zero(t, workValue.Get(r.Agent))
			assert.Contains(t, workError.Get(r.Agent), text)
		})
	}
}

func TestBackgroundAbortCancelsAndDiscards(t *testing.T) {
	for _, work := range []nodes.Work[int]{workUntilCancelled, func(context.Context) (int, error) { return 1, nil }} {
		withWork(t, work, func(t *testing.T, r *bttest.Run) {
			workStop.Set(r.Agent, true)
			r.Update()
			synctest.Wait()
			r.Update()
			r.ExpectResult("Plan", bt.Aborted)
			assert.Zero(t, workValue.Get(r.Agent))
		})
	}
}

func TestBackgroundLateValueDoesNotFinishTheNextRun(t *testing.T) {
	withWork(t, workUntilCancelled, func(_ *testing.T, r *bttest.Run) {
		r.Agent.Restart()
		r.Update()
		synctest.Wait()
		r.Update()
		r.ExpectRunning("Plan")
		r.System.Remove(r.Agent.Entity())
	})
}

func TestBackgroundPanicGoesUpOnTheGamesGoroutine(t *testing.T) {
	withWork(t, func(context.Context) (int, error) { panic("off the map") }, func(t *testing.T, r *bttest.Run) {
		defer func() { assert.Contains(t, fmt.Sprint(recover()), "off the map") }()
		r.Update()
	})
}

func TestBackgroundPanicAfterAnAbortIsLogged(t *testing.T) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	withWork(t, func(ctx context.Context) (int, error) {
		<-ctx.Done()
		panic("off the map")
	}, func(t *testing.T, r *bttest.Run) {
		workStop.Set(r.Agent, true)
		r.Update()
		synctest.Wait()
		assert.Contains(t, logged.String(), "off the map")
	})
}

func TestBackgroundStartsNothingForARemovedAgent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := bttest.New(t, bt.MustCompile(workKeys, nodes.Background("Plan", workValue, func(c *bt.Context) nodes.Work[int] {
			c.System().Remove(c.Entity())
			return workUntilCancelled
		})))
		r.Update()
		assert.False(t, r.Agent.Valid())
	})
}

// The work ends while updates run, which gives the race detector something to see.
func TestBackgroundUnderChurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		count := nodes.Background("Count", workValue, func(c *bt.Context) nodes.Work[int] {
			n := workValue.Get(c)
			return func(context.Context) (int, error) { return n + 1, nil }
		})
		r := bttest.New(t, bt.MustCompile(workKeys, count))
		others := make([]bt.Agent, 20)
		for i := range others {
			others[i] = testkit.Spawn(r.System, r.Agent.Tree())
		}
		for i := 0; workValue.Get(r.Agent) < 200; i++ {
			others[i%len(others)].Restart()
			r.Update()
			runtime.Gosched()
		}
		assert.Len(t, r.Trace(), 2*200+1, "each run adds exactly one")
	})
}
