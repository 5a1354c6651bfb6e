package btsystem

import "time"

// runDueServices runs services, and ticks decorators, in tree order.
func (c *Context) runDueServices() {
	a := c.agent
	for i := uint32(0); i < a.pool.wordCount; i = a.nextWord(i) {
		for set := a.word(i).entered & a.pool.masks[i].periodic; set != 0; set &= set - 1 {
			n := a.pool.nodeAt(i, set)
			if a.state(n).flags&aborting != 0 {
				continue
			}
			for _, p := range n.periodic {
				switch {
				case *a.timer(p.wakeAt) > c.now:
				case p.kind == KindService:
					c.runService(p)
				default:
					c.tickDecorator(p)
				}
			}
		}
	}
}

// startServices is rule 16 at the moment of entry.
func (c *Context) startServices(n *node) {
	for _, p := range n.periodic {
		if due := c.agent.timer(p.wakeAt); p.kind == KindDecorator {
			*due = 0
		} else if p.everyEntry || *due <= c.now {
			c.runService(p)
		}
	}
}

func (c *Context) runService(p *Place) {
	if !firstTime(&c.hookMarksOf(p).ran, p) {
		return
	}
	interval := p.interval
	if p.deviation > 0 {
		offset := time.Duration(c.random.Uint64N(2*uint64(p.deviation)+1)) - p.deviation
		interval = later(interval, offset)
	}
	*c.agent.timer(p.wakeAt) = c.After(interval)
	if c.system.tracing {
		c.emit(Event{Kind: EventService, Place: p})
	}
	turn, ranAt := c.delta, c.agent.ranAt(p)
	if *ranAt != 0 {
		c.delta = c.now + 1 - *ranAt
	}
	*ranAt = c.now + 1
	c.do(p, p.run)
	c.delta = turn
}

// ranAt is one more than the time of a service's last run, or 0 if it has had none.
func (a *agent) ranAt(p *Place) *time.Duration { return a.timer(p.wakeAt + 8) }

// firstTime sets a place's mark, and reports whether it was clear.
func firstTime(marks *uint64, p *Place) bool {
	before := *marks
	*marks |= 1 << (p.id % 64)
	return *marks != before
}

func (c *Context) tickDecorator(p *Place) {
	c.begin(p, timedHook)
	c.wake = 0
	p.run(c)
	c.returned()
	*c.agent.timer(p.wakeAt) = c.wake
	if p.aborts != None {
		c.agent.markDirty(p.node)
	}
}

func (a *agent) nextService(n *node) time.Duration {
	next := Never
	if a.state(n).flags&aborting == 0 {
		for _, p := range n.periodic {
			next = min(next, *a.timer(p.wakeAt))
		}
	}
	return next
}
