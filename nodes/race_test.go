package nodes_test

import (
	"testing"

	"github.com/kinome/kinome/nodes"
)

func TestRace(t *testing.T) {
	newRig(t, once(nodes.Race("").Of(stay("A"), work("B", 2), work("C", 2)))).run(5).
		expect("1 Top", "1 A", "1 B", "1 C", "3 B succeeded", "3 A aborted", "3 C aborted", "3 Top succeeded")
	newRig(t, once(nodes.Race("").Of(stay("A"), fail("B"), stay("C")))).run(5).
		expect("1 Top", "1 A", "1 B", "1 B failed", "1 A aborted", "1 Top failed")
}

func TestAbortedRace(t *testing.T) {
	r := newRig(t, guarded(nodes.Race("R").Of(stay("A"), stay("B")))).run(1)
	Go.Set(r.agent, false)
	r.run(1).expect("1 R", "1 A", "1 B", "2 A aborted", "2 B aborted", "2 R aborted")
}
