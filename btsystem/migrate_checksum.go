package btsystem

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/kinome/kinome/internal/base/values"
)

// The checksum covers what decides an agent's future. It leaves out wording, and all that only says when
// to look again: alarms, dirty observers, and the times that hooks have asked for, which may come early.

// hashPlan lists what a program's rows hold.
type hashPlan struct {
	structure    uint64
	row, tickRow values.Layout
	boxes        []values.Layout
	nodes        []hashedNode
}

type hashedNode struct {
	stateAt uint32
	salt    uint64
}

func (p *program) planHash() *hashPlan {
	plan := &hashPlan{boxes: make([]values.Layout, len(p.boxes))}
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
		plan.add(c.key.typ.Go, c.location, values.Salt(salt))
	}
	return plan
}

func (plan *hashPlan) addPlace(p *Place, salt uint64) {
	if p.isNode() {
		plan.nodes = append(plan.nodes, hashedNode{p.node.stateAt, salt})
	}
	if p.memory != nil {
		plan.add(p.memory.Go, p.memoryAt, values.Salt(salt+1))
	}
	if p.kind == KindService { // when it is due, and when it ran
		plan.add(reflect.TypeFor[[2]int64](), location(p.wakeAt), values.Salt(salt+2))
	}
	if p.unheardAt != 0 {
		plan.add(reflect.TypeFor[uint64](), location(p.unheardAt), values.Salt(salt+3))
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
	s.readMail()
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
	for i, number := range [...]uint64{
		h.Entity(a.entity), uint64(a.seat)<<32 | uint64(a.flags&(paused|stopped)), x.serial, generator[0], generator[1],
		uint64(a.now()), values.FloatBits(pace.scale), uint64(pace.interval),
	} {
		sum += values.Term(number, headerSalts[i])
	}
	if a.flags&inSquad != 0 {
		sum = values.Chain(sum, h.Entity(x.squad.entity))
		for _, squad := range a.moreSquads() {
			sum = values.Chain(sum, h.Entity(squad.entity))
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

// These flags mean something only while a node is entered, or while its gate listens. Otherwise they may be left over.
const (
	whileEntered   = ofRun&^woken | wasOpen | changedSelf
	whileListening = wasOpen | changedGate | offered
)

func (a *agent) hashExecution(plan *hashPlan) (sum uint64) {
	for _, n := range plan.nodes {
		st := (*nodeState)(unsafe.Add(a.row, n.stateAt))
		sum += values.Term(uint64(st.flags&^(whileEntered|whileListening|woken))|uint64(st.last)<<16|uint64(st.gave)<<24, n.salt)
	}
	for i, w := range a.words() {
		for set := w.entered | w.steps | w.listening; set != 0; set &= set - 1 {
			n := a.pool.nodeAt(uint32(i), set)
			sum += values.Term(a.standing(n, &w), values.Salt(plan.nodes[n.index].salt))
		}
	}
	return sum
}

// standing packs what is known of a node that is active or listens.
func (a *agent) standing(n *node, w *nodeBits) (packed uint64) {
	st := a.state(n)
	if w.listening&n.bit != 0 {
		packed |= 1 | uint64(st.flags&whileListening)<<8
	}
	if w.steps&n.bit != 0 {
		packed |= 2 | uint64(st.target)<<24
	}
	if w.entered&n.bit != 0 {
		packed |= 4 | uint64(st.followUp)<<3 | uint64(st.flags&whileEntered)<<8 | uint64(st.target)<<24
		if st.followUp != followNothing { // else it only says which observer last kept the gate closed
			packed |= uint64(st.cause) << 40
		}
	}
	return packed
}

func (a *agent) hashValues(h *values.Hasher, plan *hashPlan) uint64 {
	sum := h.Hash(&plan.row, a.row) + h.Hash(&plan.tickRow, a.tickRow)
	for i := range plan.boxes {
		sum += h.Hash(&plan.boxes[i], a.at(^location(i)))
	}
	return sum
}
