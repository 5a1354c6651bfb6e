package btecs

import (
	"fmt"
	"time"

	"github.com/yohamta/donburi/ecs"

	bt "github.com/kinome/kinome/btsystem"
)

// Fixed is a donburi system that advances s by step in each update of the scheduler, and not
// at all while the scheduler is paused. It never reads the scheduler's clock, which is the wall clock.
func Fixed(s *bt.System, step time.Duration) ecs.System {
	must(s != nil, "Fixed needs a system; make one with bt.New")
	must(step > 0, fmt.Sprintf("Fixed needs a step above zero, such as time.Second/60, not %v", step))
	return func(scheduler *ecs.ECS) {
		must(scheduler.World == s.World(), "Fixed was added to the scheduler of another world than its system's")
		if !scheduler.IsPaused() {
			s.Update(step)
		}
	}
}

func must(ok bool, mistake string) {
	if !ok {
		panic("btecs: " + mistake)
	}
}
