package btsystem

import (
	"math/bits"
	"time"
	"unsafe"
)

// An agent's row is a block of memory without pointers. It starts with a word of
// nodeBits for each 64 nodes and, if there are several, a summary of them; then come timers and memory, and last each node's state.
// The keys, the timers of services, and the memory of tasks that tick are in a second, shorter row, so that ticking many agents reads few cache lines.

// nodeBits holds one bit for each of 64 nodes, so that finding work takes no walk through the tree.
type nodeBits struct {
	// steps marks a node that is to be tried or repeated, or is a running task, or waits to be ready.
	steps     uint64
	entered   uint64
	listening uint64
	dirty     uint64 // its observers need a look
	timed     uint64 // its observers will need one at a time
}

const wordStepsIndex = unsafe.Offsetof(nodeBits{}.steps) / 8

// nodeState is the rest of what an agent knows of a node.
type nodeState struct {
	flags nodeFlags
	// cause is the order of the decorator that failed or keeps the gate closed, or the result that a parallel has decided.
	cause uint8
	last  Result // how it last ended
}

// course says where execution goes from a node. Most tasks share theirs: see sharesCourse.
type course struct {
	// target is the index of a node: the destination of a jump that goes through this one or
	// waits beneath it, or else the child override. The root is never either, so 0 is none.
	target   uint16
	followUp followUp
	gave     Result // what it gave its parent in this round, unless that is a Selector or Sequence
}

// The numbers of nodeFlags, followUp and calledHooks are in saves, so none may change.
type nodeFlags uint16

const (
	running nodeFlags = 1 << iota // entered, and not waiting to repeat
	started                       // running, and not waiting to be ready
	aborting
	wasOpen     // what its gate remembers
	changedSelf // a key of a value-change observer has changed since it was entered (rule 25)
	changedGate // the same, since its gate last remembered
	switchedOff
	woken // to be ticked, whatever its timer says
	hasHandle
	wasEntered      // ever
	offered         // listens once, because a reload put it above what is running
	wasRefused      // in its latest try
	handleSucceeded // its handle has been finished, and the next tick takes the result
	handleFailed

	ofRun = running | started | aborting | woken | hasHandle | handleSucceeded | handleFailed
)

// followUp is what is to happen when an abort is over (rule 28).
type followUp uint8

const (
	followNothing followUp = iota
	// These come when the node has been left.
	followFail    // pass Failed up
	followRestart // try it again
	// These come when its children have been left.
	followJump   // go down to its target
	followFinish // end with the result in cause
)

// calledHooks say which of a place's paired hooks have been called.
type calledHooks uint8

const (
	hookEntered calledHooks = 1 << iota
	hookListening
	hookInitialized
)

func (a *agent) word(i uint32) *nodeBits {
	return (*nodeBits)(unsafe.Add(a.row, uintptr(i)*unsafe.Sizeof(nodeBits{})))
}

func (a *agent) wordOf(n *node) *nodeBits { return (*nodeBits)(unsafe.Add(a.row, n.wordAt)) }

// The summary has a bit for each of the first words that may be other than zero, so that the
// cost of a turn does not grow with the tree. The first word, and those past it, always count.
const summarized = 63

func (a *agent) summary() *uint64 { return (*uint64)(unsafe.Pointer(a.word(a.pool.wordCount))) }

// nextWord gives the first word after i that may be other than zero, or a number past the last.
func (a *agent) nextWord(i uint32) uint32 {
	i++
	if i >= a.pool.wordCount || i >= summarized {
		return i
	}
	return i + uint32(bits.TrailingZeros64((*a.summary()|1<<summarized)>>i))
}

// touch gives a node's word, for setting a bit where there may be none yet.
func (a *agent) touch(n *node) *nodeBits {
	if n.word != 0 {
		*a.summary() |= 1 << n.word
	}
	return a.wordOf(n)
}

func (a *agent) words() []nodeBits { return unsafe.Slice((*nodeBits)(a.row), len(a.pool.masks)) }

func (a *agent) state(n *node) *nodeState { return (*nodeState)(unsafe.Add(a.row, n.stateAt)) }

func (a *agent) course(n *node) *course { return (*course)(unsafe.Add(a.row, n.courseAt)) }

// ownCourse is for a node that may be neither entered nor about to be tried, while the course that it shares is another's.
func (a *agent) ownCourse(n *node) course {
	if n.sharesCourse() && !a.isEntered(n) && !a.hasStep(n) {
		return course{}
	}
	return *a.course(n)
}

// hasMemoryNow is false for a task that forgets after each run, while the memory that it shares may be another's.
func (a *agent) hasMemoryNow(p *Place) bool { return !p.perRun || a.state(p.node).flags&started != 0 }

// ownMemory points at a place's memory, for reading.
func (a *agent) ownMemory(p *Place) pointer {
	if !a.hasMemoryNow(p) {
		return p.memory.Zero
	}
	return a.at(p.memoryAt)
}

func (a *agent) forgetMemory(p *Place) { p.memory.Copy(a.at(p.memoryAt), p.memory.Zero) }

func (a *agent) timer(at uint32) *time.Duration { return (*time.Duration)(unsafe.Add(a.row, at)) }

func (a *agent) called(p *Place) *calledHooks { return (*calledHooks)(unsafe.Add(a.row, p.calledAt)) }

// unheard holds a bit for each observed key whose change the KeyChanged hook has yet to hear of.
func (a *agent) unheard(p *Place) *uint64 { return (*uint64)(unsafe.Add(a.row, p.unheardAt)) }

func (a *agent) at(s location) pointer {
	if uint32(s) < uint32(inTickRow) {
		return unsafe.Add(a.row, s)
	}
	if s > 0 {
		return unsafe.Add(a.tickRow, s-inTickRow)
	}
	return a.pool.boxed[int(a.rowIndex)*len(a.pool.boxes)+int(^s)]
}

func (a *agent) isEntered(n *node) bool { return a.wordOf(n).entered&n.bit != 0 }

func (a *agent) isListening(n *node) bool { return a.wordOf(n).listening&n.bit != 0 }

func (a *agent) isWatched(n *node) bool { return a.isEntered(n) || a.isListening(n) }

func (a *agent) hasStep(n *node) bool { return a.wordOf(n).steps&n.bit != 0 }

func (a *agent) markDirty(n *node) {
	a.touch(n).dirty |= n.bit
	a.flags |= anyDirty
}

// recheck has a node's observers looked at when a time comes.
func (a *agent) recheck(n *node, at time.Duration) {
	if w := a.wordOf(n); at == Never {
		w.timed &^= n.bit
	} else {
		w.timed |= n.bit
		*a.timer(n.recheckAt) = at
	}
}

// recheckBy is recheck, but keeps an earlier time.
func (a *agent) recheckBy(n *node, at time.Duration) {
	if a.wordOf(n).timed&n.bit == 0 || at < *a.timer(n.recheckAt) {
		a.recheck(n, at)
	}
}

// activeFrom gives the first node in nodes[from:end] that is entered or has a step. Just
// after a node, or after one of its children's branches, that is a child of the node.
func (a *agent) activeFrom(from, end uint32) *node {
	for from < end {
		w := a.word(from / 64)
		if rest := (w.entered | w.steps) >> (from % 64); rest != 0 {
			if at := from + uint32(bits.TrailingZeros64(rest)); at < end {
				return a.pool.nodes[at]
			}
			break
		}
		from = a.nextWord(from/64) * 64
	}
	return nil
}

func (a *agent) activeChild(n *node) *node { return a.activeFrom(n.index+1, n.end) }

// nextActive gives the next sibling that is entered or has a step.
func (a *agent) nextActive(child *node) *node {
	if !child.isSideBySide {
		return nil
	}
	return a.activeFrom(child.end, child.parent.end)
}

// nodeAt gives the node of the lowest bit of a set.
func (p *program) nodeAt(word uint32, set uint64) *node {
	return p.nodes[word*64+uint32(bits.TrailingZeros64(set))]
}
