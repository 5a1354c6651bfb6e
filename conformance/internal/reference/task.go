package reference

import "time"

// start starts a Wait or a Stub (rule 3).
func (a *agent) start(n *node) {
	n.tickedIn = a.turn // rule 6: the first tick is in a later update
	for above := n; above != nil; above = above.parent {
		a.noteResetKey(above)
	}
	n.result = Succeeded
	if len(n.Results) > 0 {
		n.result = n.Results[n.starts%len(n.Results)]
	}
	n.starts++
	a.write(n.keys, n.Set)
	a.turnEnded = n.EndTurn
	switch {
	case n.Type == Wait:
		n.timer = timer{a.turn, time.Duration(a.read(n.keys, n.Time))}
	case n.After != nil:
		n.timer = timer{a.turn, *n.After}
	case !n.Never:
		a.finish(n, n.result)
	}
}

func (a *agent) tick(n *node) {
	n.tickedIn = a.turn
	switch {
	case !a.isOver(n.timer):
	case n.aborting:
		a.finishAbort(n)
	case !n.Never:
		a.finish(n, n.result)
	}
}

// tellToAbort reports whether a running task takes time over it (rule 28).
func (a *agent) tellToAbort(n *node) (latent bool) {
	if n.Abort == nil {
		return false
	}
	if !n.aborting {
		n.timer = timer{a.turn, *n.Abort}
		a.log("aborting", n.Name, "")
	}
	return true
}
