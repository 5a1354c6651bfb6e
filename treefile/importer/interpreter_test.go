package importer_test

import (
	"fmt"
	"strings"
)

// ticked is a BehaviorTree.CPP node, run the plain way: from the top, in every tick.
type ticked struct {
	kind, name   string
	test         string
	pre, preTest string
	count, limit int
	results      []string
	children     []*ticked

	active                  bool
	began, at, starts, done int
	ended                   map[int]status
	yielded, ranOnce        bool
}

type status int

const (
	success status = iota
	failure
	running
	skipped
)

type world struct {
	now   int
	keys  map[string]bool
	trace []string
	woken bool // a node has yielded
}

// tickOnce ticks again for as long as a node asks for it.
func (w *world) tickOnce(root *ticked) status {
	for {
		w.woken = false
		if s := w.tick(root); s != running || !w.woken {
			return s
		}
	}
}

func (w *world) holds(test string) bool {
	key, negated := strings.CutPrefix(test, "!")
	return w.keys[key] != negated
}

func (n *ticked) halt() {
	n.active = false
	for _, child := range n.children {
		child.halt()
	}
}

func (w *world) tick(n *ticked) status {
	if n.pre == "_while" && !w.holds(n.preTest) {
		n.halt()
		return skipped
	}
	if !n.active {
		if s, ok := map[string]status{"_failureIf": failure, "_successIf": success, "_skipIf": skipped}[n.pre]; ok && w.holds(n.preTest) {
			return s
		}
		n.active, n.began, n.done, n.ended, n.yielded = true, w.now, 0, map[int]status{}, false
		if n.starts++; n.kind != "SequenceWithMemory" {
			n.at = 0
		}
		if n.kind == "Action" {
			w.trace = append(w.trace, fmt.Sprint(w.now, n.name))
		}
	}
	s := w.run(n)
	if s != running {
		n.halt()
	}
	return s
}

func (w *world) run(n *ticked) status {
	due := w.now >= n.began+n.count
	switch n.kind {
	case "Action", "Sleep":
		return w.action(n, due)
	case "AlwaysFailure":
		return failure
	case "ScriptCondition":
		return map[bool]status{true: success, false: failure}[w.holds(n.test)]
	case "Sequence", "AsyncSequence", "SequenceWithMemory", "ReactiveSequence":
		return w.inTurn(n, n.children, success)
	case "Fallback", "ReactiveFallback":
		return w.inTurn(n, n.children, failure)
	case "TryCatch":
		return w.tryCatch(n)
	case "IfThenElse", "WhileDoElse":
		return w.branch(n)
	case "Parallel", "ParallelAll":
		return w.parallel(n)
	case "Repeat":
		return w.loop(n, success)
	case "RetryUntilSuccessful":
		return w.loop(n, failure)
	}
	switch {
	case n.kind == "Timeout" && due:
		return failure
	case n.kind == "Delay" && !due:
		return running
	case n.kind == "RunOnce" && n.ranOnce:
		return skipped
	}
	s := w.tick(n.children[0])
	if s == skipped && n.kind == "KeepRunningUntilFailure" {
		return running
	}
	if s > failure {
		return s
	}
	n.ranOnce = true
	if changed, ok := map[string][2]status{
		"Inverter": {failure, success}, "ForceSuccess": {success, success}, "ForceFailure": {failure, failure}, "KeepRunningUntilFailure": {running, failure},
	}[n.kind]; ok {
		return changed[s]
	}
	return s
}

func (w *world) action(n *ticked, due bool) status {
	switch {
	case !due:
		return running
	case n.kind == "Sleep":
		return success
	case n.results[(n.starts-1)%len(n.results)] == "failed":
		w.trace = append(w.trace, fmt.Sprint(w.now, n.name, "-"))
		return failure
	}
	w.trace = append(w.trace, fmt.Sprint(w.now, n.name, "+"))
	return success
}

func (w *world) inTurn(n *ticked, children []*ticked, goOn status) status {
	if strings.HasPrefix(n.kind, "Reactive") {
		n.at, n.done = 0, 0
	}
	for ; n.at < len(children); n.at++ {
		atOnce := !children[n.at].active
		s := w.tick(children[n.at])
		if s == skipped {
			n.done++
		} else if s != goOn {
			for _, later := range children[n.at+1:] {
				later.halt()
			}
			return s
		}
		if yields := n.kind == "AsyncSequence" || n.kind == "SequenceWithMemory"; yields && atOnce && s == goOn && n.at < len(children)-1 {
			n.at, w.woken = n.at+1, true
			return running
		}
	}
	if n.at = 0; n.done == len(children) {
		return skipped
	}
	return goOn
}

func (w *world) tryCatch(n *ticked) status {
	last := len(n.children) - 1
	if !n.yielded {
		if s := w.inTurn(n, n.children[:last], success); s != failure {
			return s
		}
	}
	if n.yielded = true; w.tick(n.children[last]) == running {
		return running
	}
	return failure
}

func (w *world) branch(n *ticked) status {
	if n.at == 0 || n.kind == "WhileDoElse" {
		s := w.tick(n.children[0])
		if s > failure {
			return s
		}
		if n.at = 1 + int(s); 3-n.at < len(n.children) {
			n.children[3-n.at].halt()
		}
	}
	if n.at == len(n.children) {
		return failure
	}
	return w.tick(n.children[n.at])
}

func (w *world) parallel(n *ticked) status {
	var counts [4]int
	for _, s := range n.ended {
		counts[s]++
	}
	for i, child := range n.children {
		if _, ended := n.ended[i]; ended {
			continue
		}
		if s := w.tick(child); s <= failure {
			n.ended[i] = s
			counts[s]++
		}
		switch {
		case n.kind == "ParallelAll" && len(n.ended) < len(n.children):
		case counts[failure] >= n.limit || n.kind == "Parallel" && len(n.children)-counts[failure] < n.count:
			return failure
		case n.kind == "ParallelAll" || counts[success] >= n.count:
			return success
		}
	}
	return running
}

func (w *world) loop(n *ticked, goOn status) status {
	for {
		atOnce := !n.children[0].active
		if s := w.tick(n.children[0]); s != goOn {
			return s
		}
		if n.done++; n.done == n.count {
			return goOn
		}
		if atOnce {
			w.woken = true
			return running
		}
	}
}
