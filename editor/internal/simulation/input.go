package simulation

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	bt "github.com/kinome/kinome/btsystem"
	"github.com/kinome/kinome/internal/lang/scenario"
)

// The kinds of Input.
const (
	kindSet    = "set"
	kindSend   = "send"
	kindFinish = "finish"
	kindPasses = "passes"
	kindMove   = "move"
	kindRemove = "remove"
)

const (
	// self is the agent, among the entities.
	self       = "self"
	mostInputs = 5000
)

// Input is something that the user does to the run, just before an update.
type Input struct {
	Update int    `json:"update"`
	Kind   string `json:"kind"`
	// Name is that of a key, a Stub or an entity.
	Name string `json:"name"`
	// Text is a value as it is typed, or a result.
	Text string     `json:"text,omitempty"`
	To   [2]float64 `json:"to,omitzero"`
	// Part is the ID of the Stub, by which Name follows a rename.
	Part string `json:"part,omitempty"`
	// Skipped says why the input does not fit the tree as it is now.
	Skipped string `json:"skipped,omitempty"`
}

// Give adds an input. One that the tree cannot take is refused.
func (s *Simulation) Give(in Input) error {
	if err := s.canChange(); err != nil {
		return err
	}
	switch {
	case len(s.inputs) >= mostInputs:
		return fmt.Errorf("a simulation takes at most %d inputs; remove some, or start another", mostInputs)
	case in.Update < 1 || in.Update > mostUpdates:
		return errTooLong
	}
	before := s.inputs
	// Of two writes or moves before one update, only the last could be seen.
	s.inputs = slices.DeleteFunc(slices.Clone(before), func(old *Input) bool {
		return old.Update == in.Update && old.Kind == in.Kind && old.Name == in.Name && in.Kind != kindSend
	})
	s.inputs = append(s.inputs, &in)
	slices.SortStableFunc(s.inputs, func(a, b *Input) int { return cmp.Compare(a.Update, b.Update) })
	err := s.startAfresh()
	if err == nil && in.Skipped != "" {
		err = errors.New(in.Skipped)
	}
	if err != nil {
		s.inputs, s.player = before, player{}
	}
	return err
}

// Withdraw takes back the input at an index.
func (s *Simulation) Withdraw(index int) error {
	if index < 0 || index >= len(s.inputs) {
		return errors.New("that input has been removed already")
	}
	s.inputs, s.player = slices.Delete(s.inputs, index, index+1), player{}
	return nil
}

func (s *Simulation) canChange() error {
	if s.playing != nil {
		return fmt.Errorf("this run's inputs are those of %s; change that file, or start a simulation", s.playing.File)
	}
	return s.follow()
}

func (s *Simulation) startAfresh() error {
	s.player = player{}
	return s.restart()
}

// start leaves out the inputs that do not fit the tree, and notes why.
func (s *Simulation) start() (*scenario.Run, error) {
	if s.playing != nil {
		return s.startScenario()
	}
	if s.player.logged == 0 {
		for _, in := range s.inputs {
			in.Skipped = ""
		}
	}
	for {
		script := s.script(mostUpdates)
		s.played = slices.DeleteFunc(slices.Clone(s.inputs), func(in *Input) bool { return in.Skipped != "" })
		s.eventsAt = lineOfEvents(script)
		run, err := script.Start(s.project, s.tree.File.Path, s.load.Registry)
		problems, _ := errors.AsType[bt.Problems](err)
		if !s.skip(problems...) {
			return run, withoutPlace(err)
		}
	}
}

// noteFailure takes in an error of the run's: an input that found no Stub to finish.
func (s *Simulation) noteFailure(err error) {
	if failure, ok := errors.AsType[*scenario.Failure](err); ok && s.playing == nil {
		s.skip(bt.Problem{Origin: failure.Origin, Cause: failure.Cause})
	}
}

// skip marks the inputs that problems lie in, and reports whether there were any.
func (s *Simulation) skip(problems ...bt.Problem) (found bool) {
	for _, p := range problems {
		if i := p.Origin.Line - s.eventsAt; s.isOwn(p.Origin) && i >= 0 && i < len(s.played) {
			s.played[i].Skipped, found = strings.TrimSuffix(p.Cause+"; "+p.Remedy, "; "), true
		}
	}
	return found
}

// lineOfEvents gives the line of a script's first event. Each of the others has one of the lines that follow.
func lineOfEvents(script scenario.Script) int {
	text, _ := script.YAML("") // Start tells of any error
	above, _, _ := bytes.Cut(text, []byte("\n  events:\n"))
	return bytes.Count(above, []byte("\n")) + 3
}

func (s *Simulation) isOwn(origin bt.Origin) bool {
	return s.project.File(path.Clean(origin.File)) == nil
}

// withoutPlace drops the line of a problem, which is in a file that the user never sees.
func withoutPlace(err error) error {
	if problems, ok := errors.AsType[bt.Problems](err); ok && len(problems) > 0 {
		return errors.New(strings.TrimSuffix(problems[0].Cause+"; "+problems[0].Remedy, "; "))
	}
	return err
}

func (s *Simulation) event(in *Input) (e scenario.Event, err error) {
	e.Update = in.Update
	switch in.Kind {
	case kindSet:
		e.Set, err = s.value(in)
	case kindSend:
		e.Send, err = s.value(in)
	case kindMove:
		e.Move = map[string][2]float64{in.Name: in.To}
	case kindPasses:
		e.Passes = map[string]bool{in.Name: in.Text == "true"}
	case kindRemove:
		e.Remove = []string{in.Name}
	case kindFinish:
		e.Finish = map[string]bt.Result{in.Name: bt.Succeeded}
		if in.Text == bt.Failed.String() {
			e.Finish[in.Name] = bt.Failed
		}
	default:
		err = fmt.Errorf("there is no input %q", in.Kind)
	}
	return e, err
}

// value reads what was typed as a file's constant. Text needs no quotes.
func (s *Simulation) value(in *Input) (scenario.Values, error) {
	key := s.tree.Key(in.Name)
	if key == nil {
		return nil, fmt.Errorf("the tree has no key %q", in.Name)
	}
	var top yaml.Node
	err := yaml.Unmarshal([]byte(in.Text), &top)
	isRead := err == nil && len(top.Content) == 1
	isText := key.Type.Name == "string" || key.Type.Name == "message<string>"
	switch {
	case isText:
		text := in.Text
		if isRead && top.Content[0].Style == yaml.DoubleQuotedStyle {
			text = top.Content[0].Value
		}
		if strings.HasPrefix(text, "$") {
			text = "$" + text
		}
		return scenario.Values{in.Name: text}, nil
	case key.Type.Name == "message":
		return scenario.Values{in.Name: true}, nil
	case !isRead || strings.ContainsAny(in.Text, "#\r\n"):
		return nil, fmt.Errorf("%q is no value of the type %s", in.Text, key.Type.Name)
	}
	return scenario.Values{in.Name: top.Content[0]}, nil
}
