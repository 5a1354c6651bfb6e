package record

import "encoding/binary"

// Follower gives one agent's part of a journal, bit by bit, for [History.Feed]. While it is open,
// that agent's runtime values and explanations are recorded, however many agents there are.
type Follower struct {
	recorder      *Recorder
	id            ID
	block, offset int // how far it has read
	sentTrees     map[uint64]bool
}

// Follow starts at the oldest of an agent's past.
func (r *Recorder) Follow(id ID) *Follower {
	r.watched[id]++
	return &Follower{recorder: r, id: id, block: -1}
}

// Close may be called more than once.
func (f *Follower) Close() {
	if r := f.recorder; r != nil {
		f.recorder = nil
		r.watched[f.id]--
		if r.watched[f.id] == 0 {
			delete(r.watched, f.id)
		}
	}
}

// Next gives all that is new, and how the agent looks now. Call it between updates, on the system's goroutine.
func (f *Follower) Next() (out []byte) {
	r := f.recorder
	if r == nil {
		return nil
	}
	r.catchUp()
	if f.block < r.first {
		f.block, f.offset, f.sentTrees = r.first, 0, map[uint64]bool{}
		out = appendRecord(out, recordForget, nil)
	}
	blocks := r.from(f.block)
	for i, block := range blocks {
		out = f.appendOwn(out, block[f.offset:])
		f.offset = len(block)
		if i < len(blocks)-1 {
			f.block, f.offset = f.block+1, 0
		}
	}
	if t := r.byID[f.id]; t != nil && !r.overflowed {
		out = r.appendPresent(out, t)
	}
	return out
}

func (f *Follower) appendOwn(out, records []byte) []byte {
	for len(records) > 0 {
		kind, fields, rest, _ := split(records)
		number, _ := binary.Uvarint(fields)
		switch {
		case kind.isForOneAgent() && ID(number) != f.id:
		case kind == recordTree && f.sentTrees[number]:
		default:
			if kind == recordTree {
				f.sentTrees[number] = true
			}
			out = append(out, records[:len(records)-len(rest)]...)
		}
		records = rest
	}
	return out
}

// History gives an agent's past up to now. Asking about the same agent again only adds what is new, to the same History.
// The agent is followed until another is asked about. An ID of 0 follows none, and gives an empty History.
func (r *Recorder) History(id ID) *History {
	if r.viewed == nil || r.viewed.Agent.ID != id {
		if r.follower != nil {
			r.follower.Close()
		}
		r.viewed, r.follower = NewHistory(id), r.Follow(id)
	}
	if id != 0 {
		_ = r.viewed.Feed(r.follower.Next()) // only bytes from elsewhere can be damaged
	}
	return r.viewed
}
