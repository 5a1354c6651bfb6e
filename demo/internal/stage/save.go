package stage

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/kinome/kinome/btsave"
	"github.com/yohamta/donburi"
)

type saved struct {
	Scene  string
	State  State
	Bodies []*Body
	Brains []byte
}

// Save returns the whole game: the demo's own state, and the engine's as btsave writes it.
func (s *Stage) Save() ([]byte, error) {
	brains, err := btsave.Save(s.Brains, btsave.Options{ID: func(e donburi.Entity) (uint64, bool) {
		if b := s.Body(e); b != nil {
			return b.ID, true
		}
		return 0, false
	}})
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	if err := gob.NewEncoder(&file).Encode(saved{s.Scene.Name, s.State, s.Bodies, brains}); err != nil {
		return nil, err
	}
	return binary.BigEndian.AppendUint32(file.Bytes(), crc32.ChecksumIEEE(file.Bytes())), nil
}

// Load builds a new stage, in a new world, from what Save returned.
func Load(data []byte, find func(name string) (*Scene, error), trees Trees) (*Stage, error) {
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return nil, errors.New("the save is damaged; save again")
	}
	var file saved
	if err := gob.NewDecoder(bytes.NewReader(data[:end])).Decode(&file); err != nil {
		return nil, fmt.Errorf("the save is from another version of the demo; save again (%w)", err)
	}
	scene, err := find(file.Scene)
	if err != nil {
		return nil, err
	}
	s := empty(scene, trees, 0)
	s.State = file.State
	entities := make(map[uint64]donburi.Entity, len(file.Bodies))
	for _, b := range file.Bodies {
		entities[b.ID] = s.add(*b, s.create(b.Sprite)).entity
	}
	err = btsave.Load(s.Brains, file.Brains, btsave.Options{Trees: trees.All(), Entity: func(id uint64) (donburi.Entity, bool) {
		entity, ok := entities[id]
		return entity, ok
	}})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Moment names the scene and the update, for a message about a save.
func (s *Stage) Moment() string { return fmt.Sprintf("%s at update %d", s.Scene.Name, s.Updates) }
