package btsystem

import (
	"math/bits"
	"sort"
	"unsafe"
)

// pool holds the rows of one system's agents that run one program, side by side.
type pool struct {
	program
	source *program // the program that the copy above is of, which saves a load on every access
	system *System

	chunks []chunk   // rows never move, since hooks hold pointers into them
	boxed  []pointer // each row's boxes, one row after another
	rows   allocator

	switches map[dynamicSwitch]*migration // remembers where each change of a slot leads
	results  map[*computation]pointer     // where computed Values are put for those who point at them
}

// programs are those that a system's agents and squads run.
type programs struct {
	pools         map[*program]*pool
	lastPool      *pool // spares the map for agents that are attached in a row
	poolLimit     int   // with more pools than this, unused ones are dropped
	variants      map[variantKey]*program
	squadPrograms map[*Schema]*program
	lists         listBuffers // of the keys in their pools
}

// chunk holds the tick rows with the indexes from first up to end, where they are best aligned, and then their rows.
type chunk struct {
	first, end int
	words      []uint64
}

// A pool doubles until its chunks have the full size, so that a tree with few agents takes little room.
const firstChunkRows, chunkWords = 8, 8192

// chunkOf adds a chunk for the index that follows the last.
func (p *pool) chunkOf(index int) *chunk {
	at := sort.Search(len(p.chunks), func(i int) bool { return index < p.chunks[i].end })
	if at == len(p.chunks) {
		rows := max(1, min(max(index, firstChunkRows), chunkWords/len(p.template)))
		p.chunks = append(p.chunks, chunk{index, index + rows, make([]uint64, rows*len(p.template))})
	}
	return &p.chunks[at]
}

func (s *System) poolFor(p *program) *pool {
	if s.lastPool != nil && s.lastPool.source == p {
		return s.lastPool
	}
	found := s.pools[p]
	if found == nil {
		found = &pool{program: *p, source: p, system: s}
		s.pools[p] = found
	}
	s.lastPool = found
	return found
}

// forgetUnusedPools lets go of trees that no agent runs any more.
func (s *System) forgetUnusedPools() {
	for p, pool := range s.pools {
		pool.switches = nil
		if pool.rows.used == 0 {
			delete(s.pools, p)
		}
	}
	for key, p := range s.variants {
		if s.pools[p] == nil {
			delete(s.variants, key)
		}
	}
	for schema, p := range s.squadPrograms {
		if s.pools[p] == nil {
			delete(s.squadPrograms, schema)
		}
	}
	for _, idle := range s.turns[s.depth:] { // one that is seldom needed would keep its last tree alive
		idle.place, idle.planned, idle.ghost = nil, nil, agent{}
	}
	for i, page := range s.pages { // so would a quick turn that is no longer taken
		for stale := ^(s.bits[i].ticks | s.bits[i].routine); stale != 0; stale &= stale - 1 {
			page.quick[lowestSeat(stale)] = quickTick{}
		}
	}
	s.lists = listBuffers{}
	s.lastPool, s.poolLimit = nil, 2*len(s.pools)+64
}

// giveRow gives an agent a fresh row.
func (p *pool) giveRow(a *agent) {
	index := p.rows.take()
	c := p.chunkOf(int(index))
	at := int(index) - c.first
	a.pool, a.rowIndex = p, index
	a.row = unsafe.Pointer(&c.words[(c.end-c.first)*p.tickWords+at*p.rowWords])
	a.tickRow = unsafe.Pointer(&c.words[at*p.tickWords])
	if int(index)*len(p.boxes) == len(p.boxed) {
		for _, b := range p.boxes {
			p.boxed = append(p.boxed, b.typ.New())
		}
	}
	a.resetRow()
	page, bit := a.bits()
	page.routine &^= bit // the new row has none
	if p.tree == nil && p.tended != nil {
		a.noteTendedSquad()
	}
}

func (a *agent) resetRow() {
	copy(a.rowWords(), a.pool.template)
	copy(a.tickRowWords(), a.pool.template[a.pool.rowWords:])
	for i, b := range a.pool.boxes {
		_ = b.typ.Clone(a.at(^location(i)), b.initial) // compiling showed that this works
	}
}

func (a *agent) rowWords() []uint64 { return unsafe.Slice((*uint64)(a.row), a.pool.rowWords) }

func (a *agent) tickRowWords() []uint64 { return unsafe.Slice((*uint64)(a.tickRow), a.pool.tickWords) }

func (p *pool) vacate(index uint32) {
	for i, b := range p.boxes {
		b.typ.Copy(p.boxed[int(index)*len(p.boxes)+i], b.typ.Zero)
	}
	p.rows.give(index)
}

// allocator hands out the lowest free number. That keeps storage dense however
// agents come and go, and depends on nothing but which numbers are in use.
type allocator struct {
	taken []uint64 // a bit for each number
	full  int      // no word before this one has a free number
	used  int
}

func (n *allocator) take() uint32 {
	for n.full < len(n.taken) && n.taken[n.full] == ^uint64(0) {
		n.full++
	}
	number := uint32(n.full * 64)
	if n.full < len(n.taken) {
		number += uint32(bits.TrailingZeros64(^n.taken[n.full]))
	}
	n.claim(number)
	return number
}

func (n *allocator) claim(number uint32) {
	for int(number/64) >= len(n.taken) {
		n.taken = append(n.taken, 0)
	}
	n.taken[number/64] |= 1 << (number % 64)
	n.used++
}

func (n *allocator) give(number uint32) {
	n.taken[number/64] &^= 1 << (number % 64)
	n.full, n.used = min(n.full, int(number/64)), n.used-1
}
