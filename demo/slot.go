package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/kinome/kinome/demo/internal/scene"
	"github.com/kinome/kinome/demo/internal/stage"
)

var errNoSave = errors.New("there is no save yet; F5 makes one")

// A slot holds one save: in a file, or in memory where there is no place for files, as in a browser.
type slot struct {
	path   string
	memory []byte
}

func defaultSlot() slot {
	folder, err := os.UserCacheDir()
	if err != nil {
		return slot{}
	}
	return slot{path: filepath.Join(folder, "kinome", "demo.save")}
}

// write goes by way of a second file, so that a failure leaves the last save whole.
func (s *slot) write(data []byte) error {
	if s.path == "" {
		s.memory = data
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(s.path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(s.path+".new", data, 0o644); err != nil {
		return err
	}
	return os.Rename(s.path+".new", s.path)
}

func (s *slot) read() ([]byte, error) {
	if s.memory != nil {
		return s.memory, nil
	}
	data, err := os.ReadFile(s.path)
	if s.path == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, errNoSave
	}
	return data, err
}

func (g *game) save() {
	data, err := g.stage.Save()
	if err == nil {
		err = g.slot.write(data)
	}
	if err != nil {
		g.say("Not saved: " + err.Error())
		return
	}
	g.say("Saved " + g.stage.Moment() + ".")
}

func (g *game) load() {
	var loaded *stage.Stage
	data, err := g.slot.read()
	if err == nil {
		loaded, err = stage.Load(data, scene.Find, g.trees)
	}
	if err != nil {
		g.say("Not loaded: " + err.Error())
		return
	}
	g.show(loaded)
	g.say("Loaded " + g.stage.Moment() + ".")
}
