package debug

import (
	"slices"
	"strconv"

	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/debugger/wire"
)

// Games is the linked games. Its methods, and a World's, are called under the server's lock, so none waits long for a game.
type Games interface {
	Worlds() []World
	// SetStops replaces the breakpoints of every world, those that link later too.
	SetStops([]Stop)
}

// World is one world of a linked game.
type World interface {
	Status() Status
	Agents() []record.Agent
	// WithHistory lends an agent's past, which is empty until the game has sent it. Asking keeps it coming.
	WithHistory(id record.ID, use func(*record.History) error) error
	// Do returns when the game has obeyed, or has refused.
	Do(wire.Order) error
	// Crowd gives the latest counts of a tree's agents, whose Tree is nil until there are some. Asking keeps them coming.
	Crowd(record.Census) control.Crowd
}

// Status is how a world stands.
type Status struct {
	// Source names it in calls. It is the same after the game is started again.
	Source    string `json:"source"`
	Name      string `json:"name"`
	Agents    int    `json:"agents"`
	Update    int    `json:"update"`
	Paused    bool   `json:"paused,omitempty"`
	CanRewind bool   `json:"canRewind,omitempty"`
	// Hit is set while a breakpoint has it paused.
	Hit *Hit `json:"hit,omitempty"`
	// Refusal says why the game did not take the last edit.
	Refusal string `json:"refusal,omitempty"`
	// Problems says why the game cannot use a Stop, by ID.
	Problems map[int]string `json:"-"`
}

// Hit is a breakpoint's stopping a world.
type Hit struct {
	// Serial is another for each hit.
	Serial     int           `json:"serial"`
	Breakpoint int           `json:"breakpoint"`
	Agent      record.ID     `json:"agent,string"`
	At         record.Cursor `json:"at"`
}

// Stop is a breakpoint as a game needs it. Source is set if it is for one agent.
type Stop struct {
	control.Stop
	Source string
}

type worldList struct {
	Worlds []Status `json:"worlds"`
}

func (d *debugger) worlds(*folder.Folder, struct{}) (worldList, error) {
	list := worldList{Worlds: []Status{}}
	for _, w := range d.games.Worlds() {
		list.Worlds = append(list.Worlds, w.Status())
	}
	return list, nil
}

func (d *debugger) world(source string) (World, error) {
	worlds := d.games.Worlds()
	if i := slices.IndexFunc(worlds, func(w World) bool { return w.Status().Source == source }); i >= 0 {
		return worlds[i], nil
	}
	return nil, errNotLinked
}

type commandCall struct {
	oneAgent
	Op         wire.Op
	Name, Text string
	Update     int
}

func (d *debugger) command(_ *folder.Folder, in commandCall) (struct{}, error) {
	w, err := d.world(in.Source)
	if err != nil {
		return struct{}{}, err
	}
	id, _ := strconv.ParseUint(in.Agent, 10, 64) // 0 is no agent, which most commands need
	return struct{}{}, w.Do(wire.Order{Op: in.Op, Update: in.Update, Agent: record.ID(id), Key: in.Name, Text: in.Text})
}
