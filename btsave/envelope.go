package btsave

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"github.com/kinome/kinome/internal/base/carry"
)

// A save is the magic, a big-endian uint16 format, a file in CBOR, and a big-endian CRC-32 of all that.
const (
	magic  = "KINOME"
	format = 1
)

// The decoder checks that every length is backed by bytes before it allocates.
var (
	toCBOR   = must(cbor.CoreDetEncOptions().EncMode())
	fromCBOR = must(cbor.DecOptions{
		MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, MaxNestedLevels: 2*carry.MaxNesting + 16,
		IndefLength: cbor.IndefLengthForbidden, TagsMd: cbor.TagsForbidden, UTF8: cbor.UTF8DecodeInvalid,
		DefaultMapType: reflect.TypeFor[map[string]any](),
	}.DecMode())
)

// must is for calls that no input can make fail.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func seal(body []byte) []byte {
	data := append(binary.BigEndian.AppendUint16([]byte(magic), format), body...)
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func unseal(data []byte) (*file, error) {
	const head, tail = len(magic) + 2, 4
	switch {
	case len(data) == 0:
		return nil, errors.New("the save is empty")
	case !bytes.HasPrefix(data, []byte(magic)[:min(len(data), len(magic))]):
		return nil, errors.New("this is not a Kinome save")
	case len(data) < head+tail:
		return nil, errors.New("the save is cut short")
	}
	if version := binary.BigEndian.Uint16(data[len(magic):]); version > format {
		return nil, fmt.Errorf("the save has format %d, and this Kinome reads up to %d; update Kinome", version, format)
	}
	end := len(data) - tail
	if crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return nil, errors.New("the save is cut short or corrupted: its checksum is wrong")
	}
	var f file
	if err := fromCBOR.Unmarshal(data[head:end], &f); err != nil {
		return nil, corrupted("%w", err)
	}
	return &f, nil
}

func corrupted(format string, args ...any) error {
	return fmt.Errorf("the save is corrupted: "+format, args...)
}
