package record

import (
	"encoding/binary"
	"time"
	"unsafe"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/base/prefetch"
	"github.com/kinome/kinome/internal/base/witness"
)

// listener is a Recorder as the engine sees it.
type listener Recorder

func (l *listener) Began(step time.Duration) {
	r := (*Recorder)(l)
	r.finish(recordBegin, appendDuration(r.begin(), step))
	r.turnPage()
	r.admitNewcomers()
	r.prefetchTracks()
}

// prefetchTracks spares each turn's first event a wait for memory, if the tracks are few enough to stay in the cache.
func (r *Recorder) prefetchTracks() {
	const cachedTracks = 2048
	for rest := r.bySeat; len(rest) >= 8 && len(r.bySeat) <= cachedTracks; rest = rest[8:] {
		at := func(i int) uintptr { return uintptr(unsafe.Pointer(rest[i])) }
		prefetch.Lines(at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7))
	}
}

func (l *listener) Ended() {
	r := (*Recorder)(l)
	r.recordTimers()
	r.lookClosely()
	r.add(recordEnd, nil)
}

func (l *listener) Restored() {
	r := (*Recorder)(l)
	clear(r.named)
	r.newcomers, r.timers = r.newcomers[:0], r.timers[:0]
	r.recordClock(recordRestore)
	for a := range r.system.Agents() {
		seat, _ := r.engine.Seat(a)
		if t := r.trackAt(seat); t != nil {
			r.recordState(t, witness.NoChange)
		} else {
			r.admit(a, witness.NoChange)
		}
	}
	r.turnPage()
}

func (l *listener) Changed(seat uint32, a bt.Agent, news witness.News[bt.Place]) {
	r := (*Recorder)(l)
	t := r.trackAt(seat)
	if t == nil {
		r.noteStranger(a, news.Change)
		return
	}
	switch news.Change {
	case witness.Paced:
		r.finish(recordPace, append(appendPace(r.about(t), a), byte(witness.Yes(news.Late))))
		r.betweenTurns()
	case witness.Detached, witness.EndedTurn, witness.Stopped, witness.Restarted, witness.SwitchedOn, witness.SwitchedOff, witness.Panicked:
		b := appendText(appendPlace(append(r.about(t), byte(news.Change)), news.Place), news.Text)
		r.finish(recordNote, append(b, byte(witness.Yes(news.Late))))
		t.moved = true
		if news.Change == witness.Detached {
			r.dismiss(t)
		}
	default:
		r.recordState(t, news.Change)
	}
}

// noteStranger hears of an agent that is not being recorded.
func (r *Recorder) noteStranger(a bt.Agent, change witness.Change) {
	switch change {
	case witness.Attached, witness.Loaded:
		r.newcomers = append(r.newcomers, a)
	case witness.Paced: // it may be about to take a turn by hand
		if !r.engine.Updating() {
			r.admitNewcomers()
		}
	}
}

// betweenTurns keeps memory bounded in a game that gives all turns by hand, and so has no updates.
func (r *Recorder) betweenTurns() {
	const mostWishes = 1 << 16
	if r.engine.Updating() {
		return
	}
	if len(r.timers) > mostWishes+len(r.byID) {
		r.timers = r.timers[:0]
	}
	r.turnPage()
}

func (l *listener) Stepped(seat uint32, kind, result uint8, place, by *bt.Place) {
	r := (*Recorder)(l)
	t := r.trackAt(seat)
	if t == nil {
		return
	}
	if kind := bt.EventKind(kind); kind != bt.EventService {
		t.moved = true
		spot := &t.shape.spots[place.Index()]
		spot.count.add(kind, bt.Result(result))
		if kind <= bt.EventExit && spot.timed[kind] != nil {
			r.timers, t.owesTimers = append(r.timers, timerWish{t, t.shape, spot.timed[kind]}), true
		}
	}
	if by != nil || place.Index()+1 >= 0x80 {
		r.recordLongStep(t, kind<<2|result, place, by)
		return
	}
	// Most records are these, so they are written in place.
	at, size := len(r.open), int(t.varintSize%16)
	b := (*[usualSize]byte)(r.open[at : at+usualSize])
	*(*[len(t.varint)]byte)(b[2:]) = t.varint
	b[0], b[1], b[2+size], b[3+size] = byte(recordStep), byte(size+2), kind<<2|result, byte(place.Index()+1)
	r.open = r.open[:at+size+4]
	r.keepRoom()
}

func (r *Recorder) recordLongStep(t *track, what uint8, place, by *bt.Place) {
	if by == nil {
		r.finish(recordStep, appendPlace(append(r.about(t), what), place))
		return
	}
	reason := r.askReason(t, by)
	r.finish(recordStep, appendLines(appendPlace(appendPlace(append(r.about(t), what), place), by), reason))
}

// askReason gives nothing where a reader can make the reason of the condition's keys and timer.
func (r *Recorder) askReason(t *track, by *bt.Place) (reason []string) {
	switch spot := &t.shape.spots[by.Index()]; {
	case spot.isCoy || r.isClose(t):
		safely(func() { reason = t.agent.Values(by, bt.Basic) })
	case spot.hasTimer && t.owesTimers:
		r.recordTimersOf(t, []*bt.Place{by})
	}
	return reason
}

func (l *listener) Wrote(seat uint32, key int, value unsafe.Pointer, origin witness.Origin[bt.Agent, bt.Place]) {
	r := (*Recorder)(l)
	t := r.trackAt(seat)
	if t == nil {
		return
	}
	codec, isForeign := &t.shape.keys[key], origin.Other != bt.Agent{}
	if codec.hidden {
		return
	}
	if codec.hasEntities {
		r.recordNames(codec.entities(value)...)
	}
	if isForeign {
		r.recordNames(origin.Other.Entity())
	}
	b := codec.append(appendNumber(r.about(t), key), value)
	flags := byte(witness.Yes(origin.Late) * isLate)
	switch {
	case isForeign:
		b = binary.LittleEndian.AppendUint64(append(b, flags|fromOther), uint64(origin.Other.Entity()))
		b = appendText(b, origin.By.Name())
	case t.shape.has(origin.By):
		b = appendPlace(append(b, flags|fromPlace), origin.By)
	default:
		b = append(b, flags)
	}
	r.finish(recordWrite, b)
}

func (s *shape) has(p *bt.Place) bool {
	return p != nil && p.Index() < len(s.places) && s.places[p.Index()] == p
}

func (l *listener) Answered(seat uint32, place *bt.Place, q witness.Question, answer int) {
	r := (*Recorder)(l)
	t := r.trackAt(seat)
	if t == nil || !t.shape.has(place) {
		return
	}
	if at := place.Index(); q == witness.Starts && answer == 0 && t.shape.spots[at].hasTimer {
		r.recordTimersOf(t, t.shape.places[at:at+1])
	}
	if q <= witness.Repeats || q == witness.Starts { // these come often, so only changes are kept
		last, shift := t.lastAnswers(&t.shape.spots[place.Index()]), 2*min(q, witness.Repeats+1)
		now := *last&^(3<<shift) | byte(max(answer, -answer)+1)<<shift
		if now == *last {
			return
		}
		*last = now
	}
	r.finish(recordAnswer, binary.AppendVarint(append(appendPlace(r.about(t), place), byte(q)), int64(answer)))
}
