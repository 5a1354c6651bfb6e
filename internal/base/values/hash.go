package values

import (
	"encoding"
	"math"
	"math/bits"
	"reflect"
	"sync"
	"time"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Hasher hashes values as a save would hold them: the same on every target, and with no allocation.
type Hasher struct {
	World donburi.World
	// ID is nil if entities are their own ids.
	ID func(donburi.Entity) (uint64, bool)
	// Failed is set by an entity with no id, and by a value that cannot be saved.
	Failed bool

	depth int
}

// Salt turns small numbers into unrelated odd ones, for [Term].
func Salt(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31 | 1
}

// Term is one number's share of a hash that is a sum. The terms of a sum do not wait for each other, as the links of a chain would.
// A product forgets high bits, so those are folded into the low half first.
func Term(x, salt uint64) uint64 { return (x ^ x>>32) * salt }

// Chain adds a number to a hash in which the order counts.
func Chain(hash, x uint64) uint64 {
	high, low := bits.Mul64(hash^x^0xe7037ed1a0b428db, 0xa0761d6478bd642f)
	return (high ^ low) + x
}

// HashText hashes a string or bytes. It gives 0 for none.
func HashText[S string | []byte](text S) uint64 {
	var hash, word uint64
	for i := range len(text) {
		word = word<<8 | uint64(text[i])
		if i%8 == 7 {
			hash = Chain(hash, word)
		}
	}
	if len(text) == 0 {
		return 0
	}
	return Chain(Chain(hash, word), uint64(len(text)))
}

// Layout lists the numbers and other leaves in a block of memory, so that hashing needs no reflection.
type Layout struct {
	// The commonest kinds have lists of their own, which spares a choice for each leaf.
	words, bytes, floats, entities []number
	others                         []leaf
}

type number struct {
	offset uintptr
	salt   uint64
}

type leaf struct {
	offset uintptr
	salt   uint64
	kind   reflect.Kind
	typ    *Type // only where the kind does not say enough
}

// maxUnrolled is the length up to which an array's elements are listed one by one.
const maxUnrolled = 16

// Add lists a value at an offset. Each value of a layout needs a salt of its own.
func (l *Layout) Add(t reflect.Type, offset uintptr, salt uint64) {
	kind := t.Kind()
	switch {
	case t == Entity:
		l.entities = append(l.entities, number{offset, salt})
	case Marshals(t):
		l.others = append(l.others, leaf{offset, salt, reflect.Invalid, Of(t)})
	case kind == reflect.Struct:
		for f := range t.Fields() {
			if Kept(f) {
				salt = Salt(salt)
				l.Add(f.Type, offset+f.Offset, Salt(^salt))
			}
		}
	case kind == reflect.Array && t.Len() <= maxUnrolled:
		for i := range t.Len() {
			salt = Salt(salt)
			l.Add(t.Elem(), offset+uintptr(i)*t.Elem().Size(), Salt(^salt))
		}
	case kind == reflect.Complex64:
		l.Add(reflect.TypeFor[[2]float32](), offset, salt)
	case kind == reflect.Complex128:
		l.Add(reflect.TypeFor[[2]float64](), offset, salt)
	case kind >= reflect.Int && kind <= reflect.Uintptr && t.Size() == 8:
		l.words = append(l.words, number{offset, salt})
	case kind == reflect.Float64:
		l.floats = append(l.floats, number{offset, salt})
	case isScalar(t) && t.Size() == 1:
		l.bytes = append(l.bytes, number{offset, salt})
	case isScalar(t) || kind == reflect.String:
		l.others = append(l.others, leaf{offset, salt, kind, nil})
	default:
		l.others = append(l.others, leaf{offset, salt, reflect.Invalid, Of(t)})
	}
}

// Hash gives the sum of the terms of a layout's leaves.
func (h *Hasher) Hash(l *Layout, base unsafe.Pointer) uint64 {
	sum := l.hashNumbers(base)
	for _, n := range l.entities {
		if e := *(*donburi.Entity)(unsafe.Add(base, n.offset)); e != donburi.Null {
			sum += Term(h.Entity(e), n.salt)
		}
	}
	for i := range l.others {
		leaf := &l.others[i]
		var x uint64
		switch p := unsafe.Add(base, leaf.offset); leaf.kind {
		case reflect.Int16, reflect.Uint16:
			x = uint64(*(*uint16)(p))
		case reflect.Int32, reflect.Uint32:
			x = uint64(*(*uint32)(p))
		case reflect.Int:
			x = uint64(*(*int)(p))
		case reflect.Uint, reflect.Uintptr:
			x = uint64(*(*uint)(p))
		case reflect.Float32:
			x = FloatBits(float64(*(*float32)(p)))
		case reflect.String:
			x = HashText(*(*string)(p))
		default:
			x = h.composite(leaf.typ, p)
		}
		sum += Term(x, leaf.salt)
	}
	return sum
}

func (n *number) term(base unsafe.Pointer) uint64 {
	return Term(*(*uint64)(unsafe.Add(base, n.offset)), n.salt)
}

func (l *Layout) hashNumbers(base unsafe.Pointer) (sum uint64) {
	words := l.words
	for ; len(words) >= 2; words = words[2:] { // two at a time, since the loop costs as much as a term
		sum += words[0].term(base) + words[1].term(base)
	}
	if len(words) == 1 {
		sum += words[0].term(base)
	}
	for _, n := range l.bytes {
		sum += Term(uint64(*(*uint8)(unsafe.Add(base, n.offset))), n.salt)
	}
	for _, n := range l.floats {
		sum += Term(FloatBits(*(*float64)(unsafe.Add(base, n.offset))), n.salt)
	}
	return sum
}

// FloatBits gives the same bits for every NaN, since targets make different ones.
func FloatBits(f float64) uint64 {
	if math.IsNaN(f) {
		return math.MaxUint64
	}
	return math.Float64bits(f)
}

// Entity gives 0 for one that is null or dead, which a load makes the same.
func (h *Hasher) Entity(e donburi.Entity) uint64 {
	if e == donburi.Null || !h.World.Valid(e) {
		return 0
	}
	return h.Living(e)
}

// Living is [Hasher.Entity] for one that is known to be alive.
func (h *Hasher) Living(e donburi.Entity) uint64 {
	if h.ID == nil {
		return uint64(e) + 1
	}
	id, ok := h.ID(e)
	h.Failed = h.Failed || !ok
	return id + 1
}

// hashing is what hashing needs to know of a type, worked out on first use since a type may contain itself.
type hashing struct {
	layout       Layout
	key, element *Type
	marshals     bool
	appends      bool      // its marshalled bytes to a buffer
	scratch      sync.Pool // of *mapScratch or *[]byte
}

func (t *Type) planHashing() *hashing {
	plan := &hashing{marshals: Marshals(t.Go)}
	if _, appends := receiver(t.At(t.New())).(encoding.BinaryAppender); appends {
		plan.appends = t.Go.Kind() == reflect.Pointer || !borrows(reflect.PointerTo(t.Go), "AppendBinary")
	}
	plan.layout.Add(t.Go, 0, Salt(0))
	switch t.Go.Kind() {
	case reflect.Map:
		plan.key, plan.element = Of(t.Go.Key()), Of(t.Go.Elem())
	case reflect.Slice, reflect.Array:
		plan.element = Of(t.Go.Elem())
	}
	return plan
}

func (h *Hasher) composite(t *Type, p unsafe.Pointer) uint64 {
	if t.Go == timeType {
		return Chain(uint64((*time.Time)(p).Unix()), uint64((*time.Time)(p).Nanosecond()))
	}
	v, plan := t.At(p), t.hashing()
	switch kind := v.Kind(); {
	case kind != reflect.Struct && kind != reflect.Array && v.IsZero():
		return 0
	case plan.marshals:
		return h.marshalled(v, plan)
	case t.Plain && kind == reflect.Pointer:
		return Chain(1, HashText(v.Interface().(interface{ Name() string }).Name()))
	case h.Failed || h.depth > maxNesting:
	case kind == reflect.Array:
		return h.elements(plan.element, p, v.Len())
	case kind == reflect.Slice:
		return h.elements(plan.element, v.UnsafePointer(), v.Len())
	case kind == reflect.Map:
		return h.pairs(v, plan)
	}
	h.Failed = true
	return 0
}

func (h *Hasher) elements(t *Type, first unsafe.Pointer, count int) (hash uint64) {
	h.depth++
	layout := &t.hashing().layout
	for i := range uintptr(count) {
		hash = Chain(hash, h.Hash(layout, unsafe.Add(first, i*t.size)))
	}
	h.depth--
	return hash
}

type mapScratch struct {
	iterator     reflect.MapIter
	key, element unsafe.Pointer
}

func (h *Hasher) pairs(v reflect.Value, plan *hashing) (sum uint64) {
	s, ok := plan.scratch.Get().(*mapScratch)
	if !ok {
		s = &mapScratch{key: plan.key.New(), element: plan.element.New()}
	}
	key, element := plan.key.At(s.key), plan.element.At(s.element)
	for s.iterator.Reset(v); s.iterator.Next(); {
		key.SetIterKey(&s.iterator)
		element.SetIterValue(&s.iterator)
		sum += Chain(h.elements(plan.key, s.key, 1), h.elements(plan.element, s.element, 1))
	}
	s.iterator.Reset(reflect.Value{})
	plan.scratch.Put(s)
	return sum
}

// marshalled allocates only for a type that cannot append its bytes.
func (h *Hasher) marshalled(v reflect.Value, plan *hashing) uint64 {
	if !plan.appends {
		data, err := Marshal(v)
		h.Failed = h.Failed || err != nil
		return HashText(data)
	}
	buffer, ok := plan.scratch.Get().(*[]byte)
	if !ok {
		buffer = new([]byte)
	}
	defer plan.scratch.Put(buffer)
	data, err := receiver(v).(encoding.BinaryAppender).AppendBinary((*buffer)[:0])
	*buffer, h.Failed = data, h.Failed || err != nil
	return HashText(data)
}
