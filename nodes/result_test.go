package nodes_test

import (
	"testing"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/nodes"
)

func TestResultChanges(t *testing.T) {
	for _, c := range []struct {
		decorator            bt.Decorator
		ofSuccess, ofFailure string
	}{
		{nodes.ForceSuccess(), "succeeded", "succeeded"},
		{nodes.ForceFailure(), "failed", "failed"},
		{nodes.Invert(), "failed", "succeeded"},
	} {
		newRig(t, once(pass("A").With(c.decorator))).run(1).expect("1 Top", "1 A", "1 A succeeded", "1 Top "+c.ofSuccess)
		newRig(t, once(fail("A").With(c.decorator))).run(1).expect("1 Top", "1 A", "1 A failed", "1 Top "+c.ofFailure)
	}
}
