package btsystem

import (
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/values"
)

// The checksum covers what decides an agent's future. It leaves out wording, and all that only says when
// to look again: alarms, dirty observers, unheard changes of keys, and the times that hooks have asked for, which may come early.

// hashPlan lists what a program's rows hold.
type hashPlan struct {
	structure    uint64
	row, tickRow values.Layout
	boxes        []values.Layout
	shared       map[location]bool // memory that counts already
	nodes        []hashedNode
	givers       []hashedNode // those whose parents remember what they gave
	entityKeys   []hashedKey  // which never hold a dead one
}

type hashedKey struct {
	at   location
	salt uint64
}

type hashedNode struct {
	stateAt, courseAt  uint32
	salt, standingSalt uint64
}

func (p *program) planHash() *hashPlan {
	plan := &hashPlan{boxes: make([]values.Layout, len(p.boxes)), shared: map[location]bool{}}
	if p.tree != nil && p.tree.isNamed {
		plan.structure = values.HashText(p.tree.name)
	}
	for _, place := range p.places {
		salt := values.Salt(uint64(place.id))
		plan.structure = values.Chain(plan.structure, uint64(place.node.end)<<16|uint64(place.kind)<<8|uint64(place.Flow()))
		plan.addPlace(place, salt)
	}
	for _, c := range p.cells {
		salt := values.HashText(c.key.name)
		if c.owner != nil {
			salt = values.Chain(values.HashText(c.local), uint64(c.owner.id)) // its long name has those of nodes
		}
		if c.isEntity {
			plan.entityKeys = append(plan.entityKeys, hashedKey{c.location, values.Salt(salt)})
		} else {
			plan.add(c.key.typ.Go, c.location, values.Salt(salt))
		}
	}
	return plan
}

func (plan *hashPlan) addPlace(p *Place, salt uint64) {
	if p.isNode() {
		hashed := hashedNode{p.node.stateAt, p.node.courseAt, salt, values.Salt(salt)}
		plan.nodes = append(plan.nodes, hashed)
		if parent := p.node.parent; parent != nil && !parent.isSearched() {
			plan.givers = append(plan.givers, hashed)
		}
	}
	isCounted := p.perRun && plan.shared[p.memoryAt]
	if p.memory != nil && !isCounted {
		plan.shared[p.memoryAt] = true
		plan.add(p.memory.Go, p.memoryAt, values.Salt(salt+1))
	}
	if p.kind == KindService { // when it is due, and when it ran
		plan.add(reflect.TypeFor[[2]int64](), inTickRow+location(p.scheduleAt), values.Salt(salt+2))
	}
	if p.calledAt != 0 {
		plan.add(reflect.TypeFor[calledHooks](), location(p.calledAt), values.Salt(salt+4))
	}
}

func (plan *hashPlan) add(t reflect.Type, at location, salt uint64) {
	switch {
	case at < 0:
		plan.boxes[^at].Add(t, 0, salt)
	case at >= inTickRow:
		plan.tickRow.Add(t, uintptr(at-inTickRow), salt)
	default:
		plan.row.Add(t, uintptr(at), salt)
	}
}

func (v saving) Checksum(id func(donburi.Entity) (uint64, bool)) (sum uint64, ok bool) {
	s := v.s
	s.deliverResults()
	h := values.Hasher{World: s.world, ID: id}
	for _, x := range [...]uint64{uint64(s.now), uint64(s.exact), uint64(s.updates), uint64(s.budget), uint64(s.resumeAt), s.seed, s.attached} {
		sum = values.Chain(sum, x)
	}
	var lastPool *pool
	var plan *hashPlan
	for a := range s.allRecords() {
		if a.pool != lastPool {
			lastPool, plan = a.pool, a.pool.hashPlan()
		}
		sum = values.Chain(sum, plan.structure+a.hashHeader(&h)+a.hashExecution(plan)+a.hashValues(&h, plan))
	}
	return sum, !h.Failed
}

func (a *agent) hashHeader(h *values.Hasher) (sum uint64) {
	x, pace := a.details(), a.pace()
	generator := (*[2]uint64)(unsafe.Pointer(&x.random))
	sum = values.Term(h.Living(a.entity), headerSalts[0]) +
		values.Term(uint64(a.seat)<<32|uint64(a.flags&(paused|stopped)), headerSalts[1]) +
		values.Term(x.serial, headerSalts[2]) +
		values.Term(generator[0], headerSalts[3]) +
		values.Term(generator[1], headerSalts[4]) +
		values.Term(uint64(a.now()), headerSalts[5]) +
		values.Term(values.FloatBits(pace.scale), headerSalts[6]) +
		values.Term(uint64(pace.interval), headerSalts[7])
	if a.flags&inSquad != 0 {
		sum = values.Chain(sum, h.Living(a.extras().squad.entity))
		for _, squad := range a.moreSquads() {
			sum = values.Chain(sum, h.Living(squad.entity))
		}
	}
	return sum
}

var headerSalts = func() (salts [8]uint64) {
	for i := range salts {
		salts[i] = values.Salt(^uint64(i))
	}
	return salts
}()

func (n hashedNode) in(row pointer) (*nodeState, *course) {
	return (*nodeState)(unsafe.Add(row, n.stateAt)), (*course)(unsafe.Add(row, n.courseAt))
}

// packed gives all that is known of a node as one number.
func packed(st *nodeState, way *course) uint64 {
	return uint64(st.flags) | uint64(way.target)<<16 | uint64(way.followUp)<<32 | uint64(st.cause)<<40 | uint64(st.last)<<48 | uint64(way.gave)<<56
}

// These are the parts of a node's state that count, by how it stands. The others may be left over from earlier.
var (
	whileListening = packed(&nodeState{flags: wasOpen | changedGate | offered}, &course{})
	whileStepping  = packed(&nodeState{}, &course{target: 0xffff})
	whileEntered   = packed(&nodeState{flags: ofRun&^woken | wasOpen | changedSelf}, &course{target: 0xffff, followUp: 0xff})
	// Without a follow-up, the cause only says which observer last kept the gate closed.
	withFollowUp = packed(&nodeState{cause: 0xff}, &course{})
	alwaysFlags  = ^nodeFlags(whileListening|whileEntered) &^ woken
)

func (a *agent) hashExecution(plan *hashPlan) uint64 {
	sum := plan.hashStates(a.row)
	for i := range int(a.pool.wordCount) {
		w := a.word(uint32(i))
		for set := w.entered | w.steps | w.listening; set != 0; set &= set - 1 {
			n, bit := &plan.nodes[i*64+bits.TrailingZeros64(set)], set&-set
			st, way := n.in(a.row)
			var counted, standing uint64
			if w.listening&bit != 0 {
				counted, standing = whileListening, 1
			}
			if w.steps&bit != 0 {
				counted, standing = counted|whileStepping, standing|2
			}
			if w.entered&bit != 0 {
				counted, standing = counted|whileEntered, standing|4
			}
			if w.entered&bit != 0 && way.followUp != followNothing {
				counted |= withFollowUp
			}
			sum += values.Term(packed(st, way)&counted<<8|standing, n.standingSalt)
		}
	}
	return sum
}

// hashStates has all that counts in the low half, so plain products will do.
func (plan *hashPlan) hashStates(row pointer) (sum uint64) {
	counted := alwaysFlags
	for _, n := range plan.nodes {
		st, _ := n.in(row)
		sum += (uint64(st.flags&counted)<<16 | uint64(st.last)) * n.salt
	}
	for _, n := range plan.givers {
		_, way := n.in(row)
		sum += uint64(way.gave) << 8 * n.salt
	}
	return sum
}

func (a *agent) hashValues(h *values.Hasher, plan *hashPlan) uint64 {
	sum := h.Hash(&plan.row, a.row)
	if a.pool.tickWords > 0 {
		sum += h.Hash(&plan.tickRow, a.tickRow)
	}
	for _, key := range plan.entityKeys {
		if e := entityAt(a.at(key.at)); e != donburi.Null {
			sum += values.Term(h.Living(e), key.salt)
		}
	}
	for i := range plan.boxes {
		sum += h.Hash(&plan.boxes[i], a.at(^location(i)))
	}
	return sum
}
