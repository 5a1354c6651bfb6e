package edit

import (
	"encoding/json"
	"slices"

	"github.com/kinome/kinome/internal/lang/edit/splice"
)

// Target is where an edit takes something: parts to a place in a tree, or a name to another name.
type Target struct {
	// Parent is the ID of a node, or empty for the root's place. Before is that of a part in it, or empty for the end.
	Parent, Before string
	Name           string
}

type place struct {
	Parent string `json:"parent,omitempty"`
	Before string `json:"before,omitempty"`
}

// UnmarshalJSON reads a name, or an object with a parent.
func (t *Target) UnmarshalJSON(data []byte) error {
	if len(data) > 0 && data[0] == '"' {
		return json.Unmarshal(data, &t.Name)
	}
	var p place
	err := json.Unmarshal(data, &p)
	t.Parent, t.Before = p.Parent, p.Before
	return err
}

// MarshalJSON writes what UnmarshalJSON reads.
func (t Target) MarshalJSON() ([]byte, error) {
	if t.Name != "" {
		return json.Marshal(t.Name)
	}
	return json.Marshal(place{t.Parent, t.Before})
}

// selection returns the parts that have the IDs, in tree order, without those that lie beneath others.
func (t *Tree) selection(ids []string) (parts []*Part, err error) {
	chosen := map[*splice.Value]bool{}
	for _, id := range ids {
		p, err := t.Part(id)
		if err != nil {
			return nil, err
		}
		chosen[p.Value()] = true
	}
	for _, p := range t.Parts() {
		if !chosen[p.Value()] || !slices.Contains(ids, p.ID) {
			continue
		}
		covered := slices.ContainsFunc(parts, func(other *Part) bool { return other.Entry == p.Entry })
		for above := p.Parent; above != nil; above = above.Parent {
			covered = covered || chosen[above.Value()]
		}
		if !covered {
			parts = append(parts, p)
		}
	}
	if len(parts) == 0 {
		return nil, refusef("nothing is selected")
	}
	return parts, nil
}
