package record

import (
	"encoding/binary"
	"errors"
	"math"
	"time"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/witness"
)

// A record is its kind, its length, and then its fields. Readers skip kinds and last fields that they do not know.
type recordKind uint8

const (
	// These are for all agents.
	recordClock   recordKind = iota + 1 // updates made, time, whether an update is under way
	recordBegin                         // step
	recordEnd                           //
	recordRestore                       // updates made, time
	recordTree                          // number, JSON
	recordName                          // entity, name
	recordForget                        // a follower has fallen behind, and starts again
)

const (
	// These begin with an agent's ID.
	recordState   recordKind = iota + 16 // name, tree, change, clock, flags, each node's state, each key's value
	recordStep                           // kind and result, place, by, reason
	recordWrite                          // key, value, origin
	recordAnswer                         // place, question, answer
	recordTimer                          // place, left, total
	recordNote                           // change, place, text
	recordPace                           // clock
	recordLooks                          // for some places: state, verdict, values, why
	recordPresent                        // the same for all places, with timers; only a follower gives it
)

func (k recordKind) isForOneAgent() bool { return k >= recordState }

// These are the flags of a write's origin.
const (
	fromPlace = 1 << iota
	fromOther
	isLate
)

var errCutOff = errors.New("a record is cut off")

// split takes the first record from some bytes.
func split(b []byte) (kind recordKind, fields, rest []byte, ok bool) {
	if len(b) < 2 {
		return 0, nil, b, false
	}
	length, size := binary.Uvarint(b[1:])
	if size <= 0 || length > uint64(len(b)-1-size) {
		return 0, nil, b, false
	}
	end := 1 + size + int(length)
	return recordKind(b[0]), b[1+size : end], b[end:], true
}

func appendRecord(b []byte, kind recordKind, fields []byte) []byte {
	return append(binary.AppendUvarint(append(b, byte(kind)), uint64(len(fields))), fields...)
}

func appendNumber(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendDuration(b []byte, d time.Duration) []byte { return binary.AppendVarint(b, int64(d)) }

// appendPlace writes one more than the index, or 0 for none.
func appendPlace(b []byte, p *bt.Place) []byte {
	if p == nil {
		return append(b, 0)
	}
	return appendNumber(b, p.Index()+1)
}

func appendLines(b []byte, lines []string) []byte {
	b = appendNumber(b, len(lines))
	for _, line := range lines {
		b = appendText(b, line)
	}
	return b
}

// flagsOf has the flags of a state in the order of their bits, which follow two for the last result.
func flagsOf(s *bt.State) [9]*bool {
	return [...]*bool{&s.Entered, &s.Running, &s.Refused, &s.Listening, &s.GateOpen, &s.Next, &s.Waiting, &s.Aborting, &s.Disabled}
}

func appendState(b []byte, s bt.State) []byte {
	bits := int(s.Last)
	for i, flag := range flagsOf(&s) {
		bits |= witness.Yes(*flag) << (i + 2)
	}
	return appendNumber(b, bits)
}

// reader takes fields from a record. After a fault it gives zeros.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.rest, r.err = nil, err
	}
}

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.fail(errCutOff)
		return make([]byte, min(n, 8))
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) unsigned() uint64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.fail(errCutOff)
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *reader) signed() int64 {
	n := r.unsigned()
	return int64(n>>1) ^ -int64(n&1)
}

// number reads one that is below a limit.
func (r *reader) number(limit int) int {
	n := r.unsigned()
	if n >= uint64(limit) {
		r.fail(errors.New("a number is out of range"))
		return 0
	}
	return int(n)
}

func (r *reader) count() int              { return r.number(math.MaxInt32) }
func (r *reader) byte() byte              { return r.take(1)[0] }
func (r *reader) word() uint64            { return binary.LittleEndian.Uint64(r.take(8)) }
func (r *reader) float() float64          { return math.Float64frombits(r.word()) }
func (r *reader) duration() time.Duration { return time.Duration(r.signed()) }
func (r *reader) text() string            { return string(r.take(r.count())) }

func (r *reader) lines() (lines []string) {
	for range r.number(len(r.rest) + 1) {
		lines = append(lines, r.text())
	}
	return lines
}

// place gives nil for none.
func (r *reader) place(t *Tree) *Place {
	if n := r.number(len(t.Places) + 1); n > 0 {
		return t.Places[n-1]
	}
	return nil
}

// somePlace never gives nil.
func (r *reader) somePlace(t *Tree) *Place {
	p := r.place(t)
	if p == nil {
		r.fail(errors.New("a record lacks its place"))
		return t.Root
	}
	return p
}

func (r *reader) state() (s bt.State) {
	bits := r.unsigned()
	s.Last = bt.Result(bits & 3)
	for i, flag := range flagsOf(&s) {
		*flag = bits>>(i+2)&1 != 0
	}
	return s
}
