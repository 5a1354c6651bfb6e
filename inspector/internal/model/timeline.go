package model

import (
	"time"
	"unsafe"

	bt "github.com/kinome/kinome/btsystem"
)

const (
	defaultHistory = 1000
	// A big tree has big frames, so the number of events alone would bound nothing useful.
	bytesPerEvent = 16 << 10
	// How far back a repeated event looks for its first record.
	foldReach = 64
)

// Record is one event of the timeline, or a Note from the inspector.
type Record struct {
	Kind               bt.EventKind
	Place, By          *bt.Place
	Result             bt.Result
	Key, Value, Writer string
	Note               string
	Update             int
	Now                time.Duration
	// Repeats counts the later runs of a service, or refusals, that this record stands for too.
	Repeats int

	batch *batch
}

// A batch is the events between two looks at the agent.
type batch struct {
	before, after *Frame
	ownsBefore    bool
	bytes         int
}

// Is reports whether the record is an event of a kind.
func (r Record) Is(kind bt.EventKind) bool { return r.Note == "" && r.Kind == kind }

func (r Record) repetitive() bool { return r.Is(bt.EventService) || r.Is(bt.EventRefuse) }

func (r Record) change() Change { return Change{Changed: true, At: r.Now, Writer: r.Writer, By: r.By} }

// Text says what happened.
func (r Record) Text() string {
	switch {
	case r.Note != "":
		return r.Note
	case r.Kind == bt.EventWrite:
		return r.Key + " = " + r.Value + ", by " + r.Writer
	}
	name := r.Place.Name()
	switch r.Kind {
	case bt.EventEnter:
		return name + " entered"
	case bt.EventExit:
		return name + " " + r.Result.String()
	case bt.EventRefuse:
		if r.By == nil {
			return name + " is switched off"
		}
		return name + " refused by " + r.By.Name()
	case bt.EventAbort:
		return aborter(r.By) + " aborts " + name
	case bt.EventAborting:
		return name + " takes time to abort"
	}
	return name + " ran"
}

func aborter(by *bt.Place) string {
	switch {
	case by == nil:
		return "The game"
	case by.Node() != by:
		return by.Name() + " on " + by.Node().Name()
	}
	return by.Name()
}

// A timeline is a queue of records. Each has a number that it keeps while older ones are dropped.
type timeline struct {
	limit   int
	records []Record
	first   int
	bytes   int
	sealed  *Frame
	open    *batch
}

func (t *timeline) end() int       { return t.first + len(t.records) }
func (t *timeline) unsealed() bool { return t.open != nil }

func (t *timeline) add(r Record) {
	if t.sealed == nil || t.fold(r) {
		return
	}
	if t.open == nil {
		t.open = &batch{before: t.sealed}
	}
	r.batch = t.open
	t.records = append(t.records, r)
	for len(t.records) > t.limit {
		t.dropOldest()
	}
}

// fold counts a service run or a refusal in an earlier record, if no node has been entered or left since.
// Otherwise they would soon push out all that is of interest.
func (t *timeline) fold(r Record) bool {
	if !r.repetitive() {
		return false
	}
	for i := len(t.records) - 1; i >= max(0, len(t.records)-foldReach); i-- {
		earlier := &t.records[i]
		if earlier.Is(r.Kind) && earlier.Place == r.Place && earlier.By == r.By {
			earlier.Repeats++
			return true
		}
		if !earlier.repetitive() && !earlier.Is(bt.EventWrite) {
			break
		}
	}
	return false
}

// seal gives the events since the last seal the frame that they led to.
func (t *timeline) seal(f *Frame) {
	if t.open != nil {
		t.open.after = f
		t.charge(f.bytesBeyond(t.sealed))
	}
	t.sealed, t.open = f, nil
}

// restart replays later events from f, and leaves those since the last seal with no frame of their own.
func (t *timeline) restart(f *Frame) {
	bytes := f.bytesBeyond(&Frame{})
	t.sealed, t.open = f, &batch{before: f}
	t.charge(bytes)
}

// charge counts memory against the open batch, and drops older ones to make room.
func (t *timeline) charge(bytes int) {
	t.open.bytes += bytes
	t.bytes += bytes
	for t.bytes/bytesPerEvent > max(t.limit, defaultHistory) && len(t.records) > 0 && t.records[0].batch != t.open {
		t.dropOldest()
	}
}

func (t *timeline) dropOldest() {
	oldest, b := t.records[0], t.records[0].batch
	t.records[0] = Record{}
	t.records = t.records[1:]
	t.first++
	if len(t.records) == 0 || t.records[0].batch != b {
		t.bytes -= b.bytes
		return
	}
	// The rest of the batch is replayed from before, which must now include this event.
	if !b.ownsBefore {
		b.before, b.ownsBefore = b.before.withStatesOnly(), true
	}
	b.before.apply(oldest)
}

// bytesBeyond estimates the memory that f does not share with an earlier frame.
func (f *Frame) bytesBeyond(earlier *Frame) int {
	bytes := len(f.looks)*int(unsafe.Sizeof(blank)) + len(f.whys)*int(unsafe.Sizeof(""))
	for _, k := range f.Keys {
		bytes += int(unsafe.Sizeof(k)) + len(k.Value)
	}
	for _, p := range f.places {
		if look := f.Look(p); look != earlier.Look(p) {
			bytes += int(unsafe.Sizeof(*look)) + len(look.values[0]) + len(look.values[1])
		}
		if why := f.why(p); why != earlier.why(p) {
			bytes += len(why)
		}
	}
	return bytes
}
