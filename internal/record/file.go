package record

import (
	"bytes"
	"cmp"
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

	blocks [][]byte
	// shared has the records that are for all agents, and own those of each; both by where they lie.
	shared []spot
	own    map[ID][]spot
}

type spot struct{ block, offset uint32 }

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
	r := &Recording{own: map[ID][]spot{}}
	if err := r.findBlocks(data, head); err != nil {
		return nil, err
	}
	return r, r.index()
}

// ErrTooLarge is for a file of more than [MostBytes].
var ErrTooLarge = fmt.Errorf("the file is larger than any recording: the limit is %d MiB", MostBytes>>20)

func (r *Recording) findBlocks(data []byte, at int) error {
	for len(data)-at >= blockHead {
		head, rest := data[at:at+blockHead], data[at+blockHead:]
		length := int64(binary.LittleEndian.Uint32(head))
		isWhole := length <= int64(len(rest))
		block := rest[:min(length, int64(len(rest)))]
		hasBadLength := crc32.ChecksumIEEE(head[:4]) != binary.LittleEndian.Uint32(head[4:])
		if hasBadLength || isWhole && crc32.ChecksumIEEE(block) != binary.LittleEndian.Uint32(head[8:]) {
			return damaged(fmt.Errorf("the block at byte %d fails its checksum; get another copy, or cut the file there to open what comes before", at))
		}
		if length == 0 {
			return nil
		}
		r.blocks, at = append(r.blocks, block), at+blockHead+len(block)
	}
	r.CutShort = true
	return nil
}

// lifetime is an agent, with the update of its first state.
type lifetime struct {
	Agent
	first int
}

func (r *Recording) index() error {
	var now clock
	known := map[ID]*lifetime{}
	for i, block := range r.blocks {
		for rest := block; len(rest) > 0; {
			at := spot{uint32(i), uint32(len(block) - len(rest))}
			kind, fields, after, ok := split(rest)
			if !ok && r.CutShort && i == len(r.blocks)-1 {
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

// History gives one agent's past.
func (r *Recording) History(id ID) (*History, error) {
	h, own := NewHistory(id), r.own[id]
	shared := r.shared
	for len(own) > 0 || len(shared) > 0 && !h.IsEmpty() {
		next := &shared
		if len(shared) == 0 || len(own) > 0 && cmp.Or(cmp.Compare(own[0].block, shared[0].block), cmp.Compare(own[0].offset, shared[0].offset)) < 0 {
			next = &own
		}
		records := r.blocks[(*next)[0].block][(*next)[0].offset:]
		*next = (*next)[1:]
		_, _, rest, _ := split(records)
		if err := h.Feed(records[:len(records)-len(rest)]); err != nil {
			return nil, err
		}
	}
	return h, nil
}
