package btsystem

import "unsafe"

// location is where a value lives for each agent: an offset into its row; from inTickRow
// on, into its tick row; and if negative, the complement of an index into its boxes.
type location int32

const inTickRow location = 1 << 30

// cell is the storage of one key.
type cell struct {
	location    location
	isEntity    bool
	isTree      bool
	isList      bool
	needsCare   bool     // after each write: it is a list, or has an upkeep
	referenceAt location // of an entity's reference
	observers   []observers
	subscribers []subscriber
	// Unless any change matters, its observers only compare it with these.
	thresholds       []keyTest
	anyChangeMatters bool

	key    *keyDef
	index  int // in program.cells
	upkeep *upkeep
	notes  *cell // the upkeep's

	// A subtree's private key or constant has an owner: the call.
	owner    *node
	local    string // its name inside the subtree
	constant bool
	ofSlot   bool // it belongs to the tree in a dynamic call, not to a static call of the same node
	isHidden bool // it holds a random Value's number or an upkeep's notes, and is shown to nobody

	// A key that a call maps to a computed Value is worked out where the call stands.
	caller  *Place
	sources sources
}

// observers are the nodes of one word whose conditions read a cell.
type observers struct {
	word       uint32
	self, gate uint64
}

// subscriber is a place that needs more than a new look when a cell changes.
type subscriber struct {
	place        *Place
	changes      nodeFlags // for value-change observers
	wakes        bool      // a task or a Ready hook that sleeps until the key changes
	keyBit       uint64    // for a KeyChanged hook
	resetsResume bool      // the place is a Resume, and this its reset-on
}

// keyTable says which cell each key stands for at some place in a tree.
type keyTable struct {
	table  []keyTableEntry // a perfect hash of its own keys, by the low bits of the id; the parent's fill the gaps
	parent *keyTable
}

type keyTableEntry struct {
	id     uint32
	offset int32 // in the tick row, or negative if the value is elsewhere
	cell   *cell
}

// inheritedKeys is as much room as a table makes for its parent's keys.
const inheritedKeys = 64

func newKeyTable(parent *keyTable, cells map[uint32]*cell) *keyTable {
	size := 1
	if parent != nil {
		size = min(2*len(parent.table), inheritedKeys)
	}
	for size < len(cells) {
		size *= 2
	}
	for ; ; size *= 2 {
		if s := (&keyTable{table: make([]keyTableEntry, size), parent: parent}); s.fill(cells) {
			s.inherit()
			return s
		}
	}
}

// inherit saves most reads in a subtree the way through its callers' tables.
func (s *keyTable) inherit() {
	for i := uint32(0); s.parent != nil && int(i) < len(s.table); i++ {
		if entry := s.parent.probe(i); s.table[i].cell == nil && s.probe(entry.id) == &s.table[i] {
			s.table[i] = *entry
		}
	}
}

func (s *keyTable) fill(cells map[uint32]*cell) bool {
	for id, c := range cells {
		entry := s.probe(id)
		if entry.cell != nil {
			return false
		}
		*entry = keyTableEntry{id, int32(max(c.location, 0) - inTickRow), c}
	}
	return true
}

// probe has no bounds to check: the length is a power of two.
func (s *keyTable) probe(id uint32) *keyTableEntry {
	return (*keyTableEntry)(unsafe.Add(pointer(unsafe.SliceData(s.table)), uintptr(id&uint32(len(s.table)-1))*unsafe.Sizeof(keyTableEntry{})))
}

func (s *keyTable) find(id uint32) *cell {
	for ; s != nil; s = s.parent {
		if entry := s.probe(id); entry.id == id {
			return entry.cell
		}
	}
	return nil
}
