package reference

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// agent is the one agent of a run.
type agent struct {
	Scenario
	root      *node
	nodes     []*node // in tree order
	values    map[string]Value
	changes   map[string]int // how often each key has changed
	turn      int            // the update's number; in the fields below, 0 means never
	turnEnded bool
	hurried   int // repeats in this turn that would have waited (rule 49)
	trace     []string
}

// node is one place in the tree, with all that the agent knows about it.
type node struct {
	*Node
	keys       keyNames
	parent     *node
	children   []*node
	decorators []*decorator
	services   []*service
	index      int     // among its siblings
	order      int     // in agent.nodes
	beneath    []*node // in tree order, without the node itself

	entered    bool
	running    bool // entered, and not waiting to repeat
	waiting    bool // running, but not ready to start (rule 40)
	aborting   bool
	off        bool   // rule 43
	afterAbort func() // on the top node of an abort: what is to follow it

	next     *plannedStep // a try or, if the node is entered, a repeat
	override *node        // rule 15
	chosen   *node        // the child that a Switch or a UtilitySelector has picked
	runs     Value        // what a dynamic call's child came from

	jumpingTo *node // the child that is next, once a latent abort is over
	decided   bool  // a parallel composite that waits for latent aborts
	failed    bool  // in this round of the UtilitySelector above

	goingBack  *bookmark  // from its entry until its start (rule 47)
	bookmarked bool       // a Resume has noted this run of it
	constants  []constant // of fresh calls (rule 51)
	renewed    bool       // that has changed a key of its gate

	triedIn, roundBeganIn, tickedIn int // rules 6, 14
	interruptedIn                   int // rule 26

	listening, wasOpen bool // rule 20

	starts int    // of a task
	timer  timer  // a task's run, or its latent abort
	result Result // what a task will give, or what a parallel composite has decided
	tally  map[Result]int
}

// plannedStep is a step that can be taken from a given turn on.
type plannedStep struct {
	from        int
	destination *node     // of the jump that this try is part of
	back        *bookmark // if this try is on a Resume's way back
}

type decorator struct {
	Decorator
	keys   keyNames
	timer  timer
	rounds int  // that have ended, which for a ForEach is its index
	begun  bool // a ForEach has written the item of this round
	seen   int  // the changes of its keys that it knows of (rule 25)

	bookmark    *bookmark // a Resume's
	seenAtStart int       // the changes of its reset-on, when a task last started beneath it
}

type service struct {
	Service
	keys  keyNames
	ranIn int
}

// timer is a duration that began in an update.
type timer struct {
	began  int
	length time.Duration
}

// isOver is rule 5. It counts down, so that huge steps cannot overflow a clock.
func (a *agent) isOver(t timer) bool {
	left := t.length
	for _, step := range a.Steps[t.began:a.turn] {
		if step > 0 && left > 0 {
			left = left - step - 1
		}
	}
	return left <= 0
}

// keyNames gives the agent's name for a key of a tree (rule 33).
type keyNames func(string) string

func (a *agent) read(keys keyNames, o Operand) Value {
	if o.Key == "" {
		return o.Const
	}
	return a.values[keys(o.Key)]
}

// write is rule 34.
func (a *agent) write(keys keyNames, set map[string]Value) {
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if key := keys(name); a.values[key] != set[name] {
			a.values[key] = set[name]
			a.changes[key]++
		}
	}
}

func (a *agent) log(event, name string, result Result) {
	if name == "" {
		return
	}
	line := fmt.Sprintf("%d %s %s", a.turn, event, name)
	if result != "" {
		line += " " + string(result)
	}
	a.trace = append(a.trace, line)
}

func (n *node) isTask() bool { return n.Type == Wait || n.Type == Stub }
func (n *node) isParallel() bool {
	return n.Type == Parallel || n.Type == SimpleParallel || n.Type == Race
}
func (n *node) isSearched() bool { return n.Type == Selector || n.Type == Sequence }

// childTowards gives the child that is, or lies above, a node beneath n.
func (n *node) childTowards(target *node) *node {
	for target.parent != n {
		target = target.parent
	}
	return target
}

func (n *node) enteredChild() *node {
	for _, child := range n.children {
		if child.entered {
			return child
		}
	}
	return nil
}
