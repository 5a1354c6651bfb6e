package bttest_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kinome/kinome/bttest"
)

func Example() {
	t := &testing.T{} // in a test, its own
	run := bttest.New(t, Guard)
	run.Advance(time.Second)
	Danger.Set(run.Agent, true)
	run.Update()
	run.ExpectRunning("Flee")
	fmt.Println(strings.Join(run.Trace(), "\n"))
	// Output:
	// 1 enter Rest
	// 11 exit Rest aborted
	// 11 enter Flee
}
