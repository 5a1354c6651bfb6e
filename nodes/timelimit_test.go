package nodes_test

import (
	"testing"

	"github.com/kinome/kinome/nodes"
)

func TestTimeLimitReadsItsTimeOnEntry(t *testing.T) {
	r := newRig(t, once(stay("A").With(nodes.TimeLimit(Rest))))
	Rest.Set(r.agent, steps(5))
	r.run(1)
	Rest.Set(r.agent, step)
	r.expectAsleep()
	r.run(4).expect("1 Top", "1 A", "6 A aborted", "6 Top failed")
}

func TestTimeLimitWinsATie(t *testing.T) {
	newRig(t, orIdle(work("A", 2).With(nodes.TimeLimit(steps(2))))).run(4).expect("1 A", "3 A aborted")
}

func TestTimeLimitStartsAgainAfterAnAbort(t *testing.T) {
	r := newRig(t, guarded(stay("A").With(nodes.TimeLimit(steps(3))))).run(1)
	Go.Set(r.agent, false)
	r.run(1)
	Go.Set(r.agent, true)
	r.run(5).expect("1 A", "2 A aborted", "3 A", "6 A aborted")
}

func TestTimersUseGameTime(t *testing.T) {
	r := newRig(t, orIdle(work("A", 50).With(nodes.TimeLimit(steps(100)))))
	for range 1000 {
		r.system.Update(0)
	}
	r.expect("0 A")
	r.system.Update(steps(50))
	r.expect("0 A succeeded", "0 A")
}
