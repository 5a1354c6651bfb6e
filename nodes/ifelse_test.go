package nodes_test

import (
	"testing"

	"github.com/kinome/kinome/nodes"
)

func TestIfElse(t *testing.T) {
	newRig(t, once(nodes.IfElse("").Of(pass(""), fail("Then"), pass("Else")))).run(1).
		expect("1 Top", "1 Then", "1 Then failed", "1 Top failed")
	newRig(t, once(nodes.IfElse("").Of(fail(""), fail("Then"), pass("Else")))).run(1).
		expect("1 Top", "1 Else", "1 Else succeeded", "1 Top succeeded")
	newRig(t, once(nodes.IfElse("").Of(fail(""), pass("Then")))).run(1).expect("1 Top", "1 Top failed")
}
