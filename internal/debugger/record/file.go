package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"slices"

	"github.com/kinome/kinome/internal/base/witness"
)

// Format is the number of the files that this release writes.
const Format = 1

// MostBytes is the size of the largest file. A recorder cannot write more.
const MostBytes = MostMemory + MostMemory/16

const (
	magic = "kinome recording\n"
	// A block's head is its length, that length's checksum, and its own.
	blockHead = 12
)

// WriteTo writes all that is kept, as a file.
func (r *Recorder) WriteTo(w io.Writer) (written int64, err error) {
	r.catchUp()
	write := func(b []byte) {
		if err == nil {
			var n int
			n, err = w.Write(b)
			written += int64(n)
		}
	}
	write(binary.LittleEndian.AppendUint32([]byte(magic), Format))
	blocks := slices.DeleteFunc(r.from(r.first), func(block []byte) bool { return len(block) == 0 })
	for _, block := range append(blocks, nil) { // an empty block is the end
		head := binary.LittleEndian.AppendUint32(nil, uint32(len(block)))
		head = binary.LittleEndian.AppendUint32(head, crc32.ChecksumIEEE(head))
		write(binary.LittleEndian.AppendUint32(head, crc32.ChecksumIEEE(block)))
		write(block)
	}
	return written, err
}

// Recording is a file.
type Recording struct {
	// Agents has all of whom it knows, in the order of their IDs.
	Agents []Agent
	// CutShort is set if the file's end is missing. What comes before is whole.
	CutShort bool

	data  []byte
	trees map[int]*Tree // parsed once for all agents
	// shared has the records that are for all agents, and own those of each; both by where they lie.
	shared []uint32
	own    map[ID][]uint32
}

// block is a part of the data.
type block struct{ from, to int }

// Read is Open for a stream. It reads no further than the start of what is no recording.
func Read(in io.Reader) (*Recording, error) {
	data, err := io.ReadAll(io.LimitReader(in, int64(len(magic))))
	if err == nil && string(data) == magic {
		data, err = io.ReadAll(io.MultiReader(bytes.NewReader(data), io.LimitReader(in, MostBytes)))
	}
	if err != nil {
		return nil, err
	}
	return Open(data)
}

// Open reads a file, whose bytes it keeps.
func Open(data []byte) (*Recording, error) {
	const head = len(magic) + 4
	switch {
	case len(data) > MostBytes:
		return nil, ErrTooLarge
	case len(data) == 0:
		return nil, errors.New("the file is empty; write a recording with btrecord")
	case !bytes.HasPrefix(data, []byte(magic[:min(len(magic), len(data))])):
		return nil, errors.New("the file is no recording; write one with btrecord, and copy it as a binary file")
	case len(data) < head:
		return &Recording{CutShort: true}, nil
	}
	if format := binary.LittleEndian.Uint32(data[len(magic):]); format != Format {
		return nil, fmt.Errorf("the recording has format %d, and this release reads format %d; open it with a later release", format, Format)
	}
	r := &Recording{data: data, own: map[ID][]uint32{}, trees: map[int]*Tree{}}
	blocks, err := r.findBlocks(head)
	if err != nil {
		return nil, err
	}
	return r, r.index(blocks)
}

// ErrTooLarge is for a file of more than [MostBytes].
var ErrTooLarge = fmt.Errorf("the file is larger than any recording: the limit is %d MiB", MostBytes>>20)

func (r *Recording) findBlocks(at int) (blocks []block, err error) {
	data := r.data
	for len(data)-at >= blockHead {
		head, rest := data[at:at+blockHead], data[at+blockHead:]
		length := int64(binary.LittleEndian.Uint32(head))
		isWhole := length <= int64(len(rest))
		records := rest[:min(length, int64(len(rest)))]
		hasBadLength := crc32.ChecksumIEEE(head[:4]) != binary.LittleEndian.Uint32(head[4:])
		if hasBadLength || isWhole && crc32.ChecksumIEEE(records) != binary.LittleEndian.Uint32(head[8:]) {
			return nil, damaged(fmt.Errorf("the block at byte %d fails its checksum; get another copy, or cut the file there to open what comes before", at))
		}
		if length == 0 {
			return blocks, nil
		}
		from := at + blockHead
		at = from + len(records)
		blocks = append(blocks, block{from, at})
	}
	r.CutShort = true
	return blocks, nil
}

// lifetime is an agent, with the update of its first state.
type lifetime struct {
	Agent
	first int
}

func (r *Recording) index(blocks []block) error {
	var now clock
	known := map[ID]*lifetime{}
	for i, b := range blocks {
		for rest := r.data[b.from:b.to]; len(rest) > 0; {
			at := uint32(b.to - len(rest))
			kind, fields, after, ok := split(rest)
			if !ok && r.CutShort && i == len(blocks)-1 {
				break
			}
			in := reader{rest: fields}
			switch {
			case !ok:
				in.fail(errCutOff)
			case kind.isForOneAgent():
				id := ID(in.unsigned())
				r.own[id] = append(r.own[id], at)
				noteLife(known, id, kind, &in, now)
			default:
				r.shared = append(r.shared, at)
				now.read(kind, &in)
			}
			if in.err != nil {
				return damaged(in.err)
			}
			if kind == recordRestore {
				rewind(known, now.made)
			}
			rest = after
		}
	}
	for _, id := range slices.Sorted(maps.Keys(known)) {
		r.Agents = append(r.Agents, known[id].Agent)
	}
	return nil
}

func noteLife(known map[ID]*lifetime, id ID, kind recordKind, in *reader, now clock) {
	switch {
	case kind == recordState:
		if known[id] == nil {
			known[id] = &lifetime{first: now.made}
		}
		known[id].Agent = readIdentity(in, id)
	case kind == recordNote && known[id] != nil && witness.Change(in.byte()) == witness.Detached:
		known[id].Gone = true
	}
}

// rewind forgets the agents of the future. Those that the restore brings back have a state next.
func rewind(known map[ID]*lifetime, update int) {
	for id, agent := range known {
		agent.Gone = true
		if agent.first > update {
			delete(known, id)
		}
	}
}

// History gives one agent's past. Of a very long one it keeps the last half a million events or so.
func (r *Recording) History(id ID) (*History, error) {
	h := NewHistory(id)
	return h, r.feed(h)
}

// Events goes through all of an agent's events, however many.
func (r *Recording) Events(id ID, visit func(*Event)) error {
	h := NewHistory(id)
	h.forgetting = func(events []Event) {
		for i := range events {
			visit(&events[i])
		}
	}
	err := r.feed(h)
	h.forgetting(h.Events)
	return err
}

func (r *Recording) feed(h *History) error {
	h.trees = r.trees
	own, shared := r.own[h.Agent.ID], r.shared
	for len(own) > 0 || len(shared) > 0 && !h.IsEmpty() {
		next := &shared
		if len(shared) == 0 || len(own) > 0 && own[0] < shared[0] {
			next = &own
		}
		h.order, *next = int((*next)[0]), (*next)[1:]
		kind, fields, _, _ := split(r.data[h.order:])
		if err := h.feedRecord(kind, fields); err != nil {
			return err
		}
	}
	return nil
}
