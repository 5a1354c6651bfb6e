package btsystem

import (
	"reflect"
	"unsafe"

	"github.com/kinome/kinome/internal/base/values"
)

// extent is the size of a row so far.
type extent struct {
	size        uintptr
	gap, gapEnd uintptr // the last padding, which something small may yet fill
}

func (e *extent) reserve(size, align uintptr) uint32 {
	aligned := func(at uintptr) uintptr { return (at + align - 1) &^ (align - 1) }
	if at := aligned(e.gap); at+size <= e.gapEnd {
		e.gap = at + size
		return uint32(at)
	}
	at := aligned(e.size)
	if at > e.size {
		e.gap, e.gapEnd = e.size, at
	}
	e.size = at + size
	return uint32(at)
}

func (e *extent) words() int { return int(e.size+7) / 8 }

// largestTickedKey keeps the tick row short. It is in bytes.
const largestTickedKey = 64

// allocate finds room for a key or a memory. ticks says that ticks are likely to read it.
func (l *linker) allocate(t *values.Type, initial pointer, ticks bool) (at location) {
	switch size, align := max(t.Go.Size(), 1), uintptr(t.Go.Align()); {
	case !t.Raw:
		at, l.boxes = ^location(len(l.boxes)), append(l.boxes, box{t, initial})
	case ticks:
		at = inTickRow + location(l.tickRow.reserve(size, align))
	default:
		at = location(l.reserve(size, align))
	}
	if t.NeedsReviving(true) {
		l.revived = append(l.revived, typedLocation{t, at})
	}
	return at
}

// A lane is the branch of the root, or of a child of a parallel, but for the lanes beneath. In it only
// one node at a time runs or waits, and only one task is entered or about to be. So they share storage.
type lane struct {
	wakeAt   uint32
	courseAt uint32 // of its tasks
	memories map[reflect.Type]location
}

func (l *linker) newLane() *lane {
	return &lane{wakeAt: l.reserve(8, 8), memories: map[reflect.Type]location{}}
}

func (l *linker) allocateMemory(p *Place) location {
	// A task that shows a timer mostly sleeps until that is up.
	ticks := p.tick != nil && p.timer == nil
	if !p.perRun {
		return l.allocate(p.memory, p.memory.Zero, ticks)
	}
	shared := p.node.lane.memories
	if _, ok := shared[p.memory.Go]; !ok {
		shared[p.memory.Go] = l.allocate(p.memory, p.memory.Zero, ticks)
	}
	return shared[p.memory.Go]
}

func (l *linker) allocateSchedule(p *Place) {
	if p.kind == KindService && l.routineServices == nil {
		l.routineAt = l.tickRow.reserve(unsafe.Sizeof(routine{}), 8)
	}
	if p.kind == KindService && len(l.routineServices) < 64 {
		p.node.routineBits |= 1 << len(l.routineServices)
		l.routineServices = append(l.routineServices, p)
	} else {
		p.node.beyondRoutine = append(p.node.beyondRoutine, p)
	}
	l.hasDeviation = l.hasDeviation || p.deviation > 0
	p.scheduleAt = l.tickRow.reserve(unsafe.Sizeof(schedule{}), 8)
}

// allocateRecheck finds room for the time of a node's next look. Keys alone never ask for one, and rule 26
// only ever asks for the time 0, so all nodes that do no more than test keys share that.
func (l *linker) allocateRecheck(n *node) uint32 {
	if !n.onlyTestsKeys {
		return l.reserve(8, 8)
	}
	if l.timeZeroAt == 0 {
		l.timeZeroAt = l.reserve(8, 8)
	}
	return l.timeZeroAt
}

// allocateStates comes last, so that the timers, which every turn reads, lie together at the start.
func (l *linker) allocateStates() {
	newCourse := func() uint32 { return l.reserve(unsafe.Sizeof(course{}), unsafe.Alignof(course{})) }
	for _, n := range l.nodes {
		n.stateAt = l.reserve(unsafe.Sizeof(nodeState{}), unsafe.Alignof(nodeState{}))
		if !n.sharesCourse() {
			n.courseAt = newCourse()
			continue
		}
		if n.lane.courseAt == 0 {
			n.lane.courseAt = newCourse()
		}
		n.courseAt = n.lane.courseAt
	}
}

// sharesCourse is true for a task whose course means nothing once it has been left.
func (n *node) sharesCourse() bool {
	return n.flow == FlowNone && n.parent != nil && n.parent.isSearched()
}

// initialValue points into the template.
func (p *program) initialValue(at location) pointer { return inRows(p.template, p.rowWords, at) }

// inRows points into a copy of a row and the tick row that follows it.
func inRows(rows []uint64, rowWords int, at location) pointer {
	if at >= inTickRow {
		return unsafe.Add(unsafe.Pointer(&rows[rowWords]), at-inTickRow)
	}
	return unsafe.Add(unsafe.Pointer(&rows[0]), at)
}
