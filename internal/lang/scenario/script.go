package scenario

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"go.yaml.in/yaml/v4"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/catalogue"
	"github.com/kinome/kinome/internal/lang/loader"
)

// Script is a scenario as plain data, for a tool that makes one. It names keys and entities, so it
// can be played again on an edited tree. The fields are those of `run`, and those left zero are not written.
type Script struct {
	Name     string            `yaml:"name,omitempty"`
	Tree     string            `yaml:"tree,omitempty"`
	Step     string            `yaml:"step,omitempty"`
	Updates  int               `yaml:"updates"`
	Seed     uint64            `yaml:"seed,omitempty"`
	At       *[2]float64       `yaml:"at,omitempty,flow"`
	Facing   float64           `yaml:"facing,omitempty"`
	Entities map[string]Entity `yaml:"entities,omitempty"`
	Stubs    map[string]Values `yaml:"stubs,omitempty"`
	Events   []Event           `yaml:"events,omitempty"`
	Checks   []Assertion       `yaml:"checks,omitempty"`
	// Expect is the lines of the trace. It is left out if nil, and not if empty.
	Expect []string `yaml:"-"`
}

// Values holds constants by name, as [catalogue.Plain] gives them or as text. An entity is its name.
type Values = map[string]any

// Entity is how one of a Script's entities starts.
type Entity struct {
	At     [2]float64 `yaml:"at"`
	Facing float64    `yaml:"facing,omitempty"`
	Tags   []string   `yaml:"tags,omitempty"`
}

// Event is what happens just before an update of a Script.
type Event struct {
	Update int                   `yaml:"update"`
	Step   string                `yaml:"step,omitempty"`
	Set    Values                `yaml:"set,omitempty"`
	Send   Values                `yaml:"send,omitempty"`
	Move   map[string][2]float64 `yaml:"move,omitempty"`
	Finish map[string]bt.Result  `yaml:"finish,omitempty"`
	Passes map[string]bool       `yaml:"passes,omitempty"`
	Remove []string              `yaml:"remove,omitempty"`
}

// Assertion is one of a Script's checks.
type Assertion struct {
	Update int    `yaml:"update"`
	That   string `yaml:"that"`
}

// YAML writes the script as a file that includes the given one.
func (s Script) YAML(include string) ([]byte, error) {
	file := struct {
		Format  int      `yaml:"format"`
		Include []string `yaml:"include,flow"`
		Run     Script   `yaml:"run"`
		Expect  *string  `yaml:"expect,omitempty"`
	}{Format: loader.Format, Include: []string{include}, Run: s}
	if s.Expect != nil {
		file.Expect = new(strings.Join(append(slices.Clip(s.Expect), ""), "\n"))
	}
	var top yaml.Node
	if err := top.Encode(file); err != nil {
		return nil, err
	}
	const runDepth = 3 // the file, `run`, and a list or mapping in it
	onOneLineBelow(&top, runDepth)
	return yaml.Dump(&top, yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
}

// onOneLineBelow puts each list and mapping at a depth in brackets.
func onOneLineBelow(n *yaml.Node, depth int) {
	if depth == 0 && n.Kind != yaml.ScalarNode {
		n.Style = yaml.FlowStyle
		return
	}
	for _, part := range n.Content {
		onOneLineBelow(part, depth-1)
	}
}

// Start starts the script on the trees of a file, just as the file that YAML writes would start
// beside it. To step back, or to take in a new event or an edit, start again and step that far.
func (s Script) Start(fsys fs.FS, file string, registry *catalogue.Registry) (*Run, error) {
	text, err := s.YAML(path.Base(file))
	if err != nil {
		return nil, err
	}
	name := path.Join(path.Dir(file), "(simulation)")
	scenario := Scenario{source: source{fsys: withFile{fsys, fstest.MapFS{path.Base(name): {Data: text}}, name}, path: name, registry: registry, cast: &cast{}}}
	return scenario.Start(Mode{})
}

// withFile is a file system with one more file.
type withFile struct {
	fs.FS
	extra fs.FS
	name  string
}

func (w withFile) Open(name string) (fs.File, error) {
	if name == w.name {
		return w.extra.Open(path.Base(name))
	}
	return w.FS.Open(name)
}
