package record

import "slices"

const (
	blockSize = 16 << 10
	// usualSize is room enough for most records. The open block always has it.
	usualSize = 64
	// segmentsInMemory says how much of the past is forgotten at a time.
	segmentsInMemory = 8
)

// journal is a queue of records within a memory limit. It is made of segments, each of which
// can be read without those before it, and those of blocks, each of which holds whole records.
type journal struct {
	limit  int
	open   []byte   // the block being written
	blocks [][]byte // the full ones, oldest first
	first  int      // the number of blocks[0], counted from the journal's start
	starts []int    // the numbers of the blocks with which segments begin
	spare  [][]byte
	long   []byte // scratch for a record that must move

	bytes        int  // in blocks
	segmentBytes int  // in those of the last segment
	overflowed   bool // the last segment has lost its start, so nothing is kept until the next
}

// add copies a record in.
func (j *journal) add(kind recordKind, fields []byte) {
	const longestHead = 6
	if size := longestHead + len(fields); len(j.open)+size > cap(j.open) {
		j.seal(size)
	}
	j.open = appendRecord(j.open, kind, fields)
	j.keepRoom()
}

// begin gives room for a record's fields where they will stay, if they are short. Nothing may be added before its finish.
func (j *journal) begin() []byte {
	const head = 2
	at := len(j.open) + head
	return j.open[at:at]
}

func (j *journal) keepRoom() {
	if cap(j.open)-len(j.open) < usualSize {
		j.seal(0)
	}
}

// finish adds the fields that have been appended to what begin gave.
func (j *journal) finish(kind recordKind, fields []byte) {
	at, length := len(j.open), len(fields)
	if end := at + 2 + length; length < 0x80 && end <= cap(j.open) {
		j.open = j.open[:end]
		j.open[at], j.open[at+1] = byte(kind), byte(length)
		j.keepRoom()
		return
	}
	j.long = append(j.long[:0], fields...)
	j.add(kind, j.long)
}

// seal ends the open block, and opens one with some room.
func (j *journal) seal(room int) {
	if len(j.open) > 0 && !j.overflowed {
		j.blocks = append(j.blocks, j.open)
		j.bytes, j.segmentBytes = j.bytes+cap(j.open), j.segmentBytes+cap(j.open)
		j.open = nil
	}
	room = max(room, blockSize)
	for j.bytes+room > j.limit && len(j.starts) > 0 {
		j.dropSegment()
	}
	switch last := len(j.spare) - 1; {
	case cap(j.open) >= room:
		j.open = j.open[:0]
	case last >= 0 && room == blockSize:
		j.open, j.spare = j.spare[last], j.spare[:last]
	default:
		j.open, j.spare = make([]byte, 0, room), nil
	}
}

func (j *journal) dropSegment() {
	j.starts = j.starts[1:]
	count := len(j.blocks)
	if len(j.starts) > 0 {
		count = j.starts[0] - j.first
	}
	for _, block := range j.blocks[:count] {
		j.bytes -= cap(block)
		if cap(block) == blockSize {
			j.spare = append(j.spare, block[:0])
		}
	}
	j.blocks, j.first = slices.Delete(j.blocks, 0, count), j.first+count
	if len(j.starts) == 0 {
		j.overflowed = true
		j.first++ // the open block is lost too, which followers must notice
	}
}

func (j *journal) beginSegment() {
	j.seal(0)
	j.starts, j.segmentBytes, j.overflowed = append(j.starts, j.first+len(j.blocks)), 0, false
}

// from gives the blocks from a number on, the open one last.
func (j *journal) from(number int) [][]byte {
	if j.overflowed {
		return nil
	}
	return append(slices.Clone(j.blocks[number-j.first:]), j.open)
}
