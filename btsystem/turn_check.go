package btsystem

import (
	"time"
	"unsafe"

	"github.com/kinome/kinome/internal/base/witness"
)

// firstFailing checks conditions in order. It brings t.wake forward to when they need another look.
func (t *turn) firstFailing(c *conditions) *Place {
	a := t.agent
	if a.flags&keysElsewhere != 0 || len(t.system.witnesses) > 0 {
		return t.firstFailingOf(c.all)
	}
	if failing := a.firstFailingTest(c.tests); failing != nil || c.rest == nil {
		return failing
	}
	return t.firstFailingOf(c.rest)
}

// firstFailingOf takes them one by one, as witnesses need.
func (t *turn) firstFailingOf(conditions []*Place) *Place {
	for _, p := range conditions {
		var holds bool
		if a := t.agent; p.keyTests != nil && a.flags&keysElsewhere == 0 {
			holds = a.firstFailingTest(*p.keyTests) == nil
		} else {
			asked := t.wake // by the conditions before it
			t.beginHook(p, pureTimedHook)
			holds = p.check(&t.Context)
			t.unwindIfOrphaned()
			if p.polled || t.wake <= t.now {
				t.poll(p, asked)
			}
		}
		if t.system.tracing {
			t.tellAnswer(p, witness.Passes, witness.Yes(holds))
		}
		if holds == p.negated {
			return p
		}
	}
	return nil
}

// poll has a condition looked at in the next turn, or after its interval.
func (t *turn) poll(p *Place, asked time.Duration) {
	if p.pollInterval > 0 {
		t.wake = min(asked, later(t.now, p.pollInterval))
	} else if p.polled {
		t.wake = 0
	}
}

func (a *agent) firstFailingTest(tests []keyTest) *Place {
	for i := range tests {
		if test := &tests[i]; !test.passes(test.number(unsafe.Add(a.tickRow, test.at))) {
			return test.place
		}
	}
	return nil
}
