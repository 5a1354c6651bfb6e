// Package scene has the demo's five scenes: their rules, their keys and their own node types.
// Their trees are the files in assets/trees. Nothing here needs a window.
package scene

import (
	"fmt"
	"strings"

	"github.com/kinome/kinome/demo/internal/stage"
)

// All lists the scenes in the order of their number keys.
var All = []*stage.Scene{guards, aborts, cooldowns, boss, swarm}

// Names lists the scenes' names for people.
func Names() string {
	names := make([]string, len(All))
	for i, scene := range All {
		names[i] = scene.Name
	}
	return strings.Join(names, ", ")
}

// Find returns the scene of that name.
func Find(name string) (*stage.Scene, error) {
	for _, scene := range All {
		if scene.Name == name {
			return scene, nil
		}
	}
	return nil, fmt.Errorf("there is no scene %q; choose one of %s", name, Names())
}
