package record

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"maps"
	"math"

	"github.com/yohamta/donburi"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/seam"
	"github.com/kinome/kinome/internal/base/witness"
)

// The limits of a recorder's memory, in bytes.
const (
	DefaultMemory = 64 << 20
	LeastMemory   = 256 << 10
	MostMemory    = 1 << 30
)

// Options configure a [Recorder]. The zero value works.
type Options struct {
	// Memory is the most that the past may take, from LeastMemory to MostMemory.
	Memory int
	// Only chooses agents. It is asked about each before its first turn, and about the others again after a load or a rollback.
	Only func(bt.Agent) bool
	// Name gives the game's name for a live entity, or nothing.
	Name func(donburi.Entity) string
}

// ID stands for an agent in a recording. It is never 0, and lasts through saves and rollbacks.
type ID uint64

// Recorder keeps the recent past of a system's agents. It belongs to the system's goroutine.
type Recorder struct {
	options Options
	system  *bt.System
	engine  witness.Engine[bt.Agent, bt.Place]
	remove  func() // nil once it is closed

	journal
	segment     int // counts them
	startBytes  int // what the states at the start of the last took
	named       map[donburi.Entity]bool
	shapes      map[*bt.Place]*shape // by root
	shapeNumber int

	bySeat    []*track
	byID      map[ID]*track
	newcomers []bt.Agent // whom the game may have yet to name
	timers    []timerWish
	watched   map[ID]int // how many follow each

	viewed   *History // the last that History gave
	follower *Follower
}

// track is an agent that is being recorded. What events need is in its first cache line, since fetching that is much of their cost.
type track struct {
	shape      *shape
	seat       uint32
	varint     [binary.MaxVarintLen64]byte // of its ID
	varintSize uint8
	moved      bool // something has been entered, left or refused since its last looks
	owesTimers bool // some have been set in this update, and not recorded yet
	// For each place that is asked anything, these have the last answers to the questions that come often.
	answers     [nearAnswers]byte
	moreAnswers []byte

	id    ID
	agent bt.Agent
	looks *[]closeLook // the last ones recorded

	_ [32]byte // makes 128, a size that the allocator aligns
}

const nearAnswers = 39

func (t *track) lastAnswers(s *spot) *byte {
	if s.answers < nearAnswers {
		return &t.answers[s.answers]
	}
	return &t.moreAnswers[s.answers-nearAnswers]
}

// shape is a tree, with what makes recording it quick.
type shape struct {
	keys    []keyCodec
	spots   []spot // by place
	places  []*bt.Place
	tree    *Tree
	asked   int // how many places have answers
	number  int
	segment int // the last that has it
}

// spot is one place of a shape.
type spot struct {
	count   Count
	answers int // its place among an agent's
	// timed has the places whose timers an entry and an exit of this node may set.
	timed    [bt.EventExit + 1][]*bt.Place
	isCoy    bool // its Values say more than keys and timers would
	hasTimer bool
}

// New starts recording a system.
func New(s *bt.System, o Options) *Recorder {
	r := &Recorder{
		options: o, system: s, engine: seam.Of[bt.System]().Recording(s),
		named: map[donburi.Entity]bool{}, shapes: map[*bt.Place]*shape{}, byID: map[ID]*track{}, watched: map[ID]int{},
	}
	r.limit = min(max(cmp.Or(o.Memory, DefaultMemory), LeastMemory), MostMemory)
	r.startSegment()
	for a := range s.Agents() {
		r.admit(a, witness.NoChange)
	}
	r.remove = r.engine.Add((*listener)(r))
	return r
}

// Close ends the recording. What has been recorded can still be read and written.
func (r *Recorder) Close() {
	if r.remove != nil {
		r.catchUp()
		r.remove()
		r.remove, r.bySeat, r.timers = nil, nil, nil
		clear(r.byID)
	}
}

// Bytes is the memory that the past takes now.
func (r *Recorder) Bytes() int { return r.bytes + cap(r.open) + len(r.spare)*blockSize }

// ID gives a live agent's ID, or 0 if it is not recorded.
func (r *Recorder) ID(a bt.Agent) ID {
	if a.System() != r.system {
		return 0
	}
	r.admitNewcomers()
	seat, _ := r.engine.Seat(a)
	if t := r.trackAt(seat); t != nil {
		return t.id
	}
	return 0
}

// Agent gives the live agent that has an ID.
func (r *Recorder) Agent(id ID) (a bt.Agent, ok bool) {
	r.admitNewcomers()
	if t := r.byID[id]; t != nil {
		return t.agent, true
	}
	return a, false
}

// Agents lists the live agents that are recorded, in the order of their turns.
func (r *Recorder) Agents() (agents []Agent) {
	r.admitNewcomers()
	for _, t := range r.bySeat {
		if t != nil {
			e := t.agent.Entity()
			agents = append(agents, Agent{ID: t.id, Name: displayName(r.nameOf(e), e), Tree: t.shape.tree.Name})
		}
	}
	return agents
}

func (r *Recorder) trackAt(seat uint32) *track {
	if int(seat) < len(r.bySeat) {
		return r.bySeat[seat]
	}
	return nil
}

// catchUp records all that has been put off.
func (r *Recorder) catchUp() {
	if r.remove == nil {
		return
	}
	r.admitNewcomers()
	r.turnPage()
	r.recordTimers()
}

func (r *Recorder) admitNewcomers() {
	for _, a := range r.newcomers {
		r.admit(a, witness.Attached)
	}
	r.newcomers = r.newcomers[:0]
}

func (r *Recorder) admit(a bt.Agent, change witness.Change) {
	if !a.Valid() || r.options.Only != nil && !r.options.Only(a) {
		return
	}
	seat, _ := r.engine.Seat(a)
	if r.trackAt(seat) != nil {
		return
	}
	t := &track{id: UsualID(a), agent: a, seat: seat}
	for r.byID[t.id] != nil { // one saved agent has been loaded twice
		t.id += 1 << 32
	}
	t.varintSize = uint8(binary.PutUvarint(t.varint[:], uint64(t.id)))
	for int(seat) >= len(r.bySeat) {
		r.bySeat = append(r.bySeat, nil)
	}
	r.bySeat[seat], r.byID[t.id] = t, t
	r.recordState(t, change)
}

func (r *Recorder) dismiss(t *track) {
	r.bySeat[t.seat] = nil
	delete(r.byID, t.id)
}

// turnPage starts a new segment once the last is large enough to be worth the states at its start.
func (r *Recorder) turnPage() {
	if r.overflowed || r.segmentBytes > max(r.limit/segmentsInMemory, r.startBytes*3/2) {
		r.startSegment()
	}
}

// startSegment leaves out the agents that would not let two segments fit.
func (r *Recorder) startSegment() {
	r.beginSegment()
	r.segment++
	clear(r.named)
	const spareShapes = 64
	if len(r.shapes) > spareShapes {
		maps.DeleteFunc(r.shapes, func(_ *bt.Place, s *shape) bool { return s.segment < r.segment-1 })
	}
	r.recordClock(recordClock)
	for _, t := range r.bySeat {
		switch {
		case t == nil:
		case r.segmentBytes > r.limit/3:
			r.dismiss(t)
		default:
			r.recordState(t, witness.NoChange)
		}
	}
	r.startBytes = r.segmentBytes
}

func (r *Recorder) recordClock(kind recordKind) {
	b := appendDuration(appendNumber(r.begin(), r.system.Updates()), r.engine.Time())
	r.finish(kind, append(b, byte(witness.Yes(r.engine.Updating()))))
}

// about starts the fields of a record about an agent.
func (r *Recorder) about(t *track) []byte {
	b := r.begin()[:len(t.varint)]
	*(*[len(t.varint)]byte)(b) = t.varint
	return b[:t.varintSize]
}

// recordState writes all that can be known of an agent without calling a hook.
func (r *Recorder) recordState(t *track, change witness.Change) {
	a := t.agent
	t.shape, t.looks, t.moved = r.shapeOf(a), nil, true
	t.answers, t.moreAnswers = [nearAnswers]byte{}, append(t.moreAnswers[:0], make([]byte, max(t.shape.asked-nearAnswers, 0))...)
	r.timers, t.owesTimers = append(r.timers, timerWish{track: t}), true
	for i, key := range t.shape.keys {
		if key.hasEntities && !key.hidden {
			r.recordNames(key.entities(r.engine.Value(a, i))...)
		}
	}
	name := r.nameOf(a.Entity())
	b := binary.LittleEndian.AppendUint64(r.about(t), uint64(a.Entity()))
	b = appendText(appendText(b, name), t.shape.tree.Name)
	b = append(appendNumber(b, t.shape.number), byte(change), byte(witness.Yes(a.Stopped())))
	b = appendPace(b, a)
	for _, p := range t.shape.places {
		if p == p.Node() {
			b = appendState(b, a.State(p))
		}
	}
	for i := range t.shape.keys {
		if key := &t.shape.keys[i]; !key.hidden {
			b = key.append(b, r.engine.Value(a, i))
		}
	}
	r.finish(recordState, b)
}

func appendPace(b []byte, a bt.Agent) []byte {
	b = append(appendDuration(b, a.Now()), byte(witness.Yes(a.Paused())))
	return binary.LittleEndian.AppendUint64(b, math.Float64bits(a.TimeScale()))
}

// shapeOf also sees to it that the last segment has the tree.
func (r *Recorder) shapeOf(a bt.Agent) *shape {
	s := r.shapes[a.Root()]
	if s == nil {
		r.shapeNumber++
		s = newShape(a, r.engine.Keys(a))
		s.number, r.shapes[a.Root()] = r.shapeNumber, s
	}
	if s.segment != r.segment {
		s.segment = r.segment
		text, _ := json.Marshal(s.tree) // it has no value that could fail
		r.add(recordTree, append(appendNumber(nil, s.number), text...))
	}
	return s
}

func newShape(a bt.Agent, keys []witness.Key) *shape {
	s := &shape{}
	s.tree, s.places = Describe(a)
	s.spots = make([]spot, len(s.places))
	for _, key := range keys {
		s.keys = append(s.keys, newCodec(key))
	}
	for i, p := range s.places {
		own, node := &s.spots[i], &s.spots[p.Node().Index()]
		own.isCoy, own.hasTimer = p.HasHook("Values") && s.tree.Places[i].Recipe.Own == nil, p.HasHook("Timer")
		if len(s.tree.Places[i].Recipe.Asks) > 0 {
			own.answers = s.asked
			s.asked++
		}
		if own.hasTimer && p.Kind() != bt.KindTask { // a task's is read when it starts
			node.timed[bt.EventEnter] = append(node.timed[bt.EventEnter], p)
		}
		if own.hasTimer && own != node { // a node's own timer ends with it
			node.timed[bt.EventExit] = append(node.timed[bt.EventExit], p)
		}
	}
	return s
}

func (r *Recorder) nameOf(e donburi.Entity) (name string) {
	if r.options.Name != nil && r.system.World().Valid(e) {
		safely(func() { name = r.options.Name(e) })
	}
	return name
}

// recordNames must come before the record that needs them is begun.
func (r *Recorder) recordNames(entities ...donburi.Entity) {
	for _, e := range entities {
		if r.options.Name == nil || e == donburi.Null || r.named[e] {
			continue
		}
		if name := r.nameOf(e); name != "" {
			r.named[e] = true
			r.finish(recordName, appendText(binary.LittleEndian.AppendUint64(r.begin(), uint64(e)), name))
		}
	}
}
