// Package wire is what a linked game and the editor say to each other: one JSON object in each WebSocket message.
//
// The game says [Hello]. From then on the editor sends a [Request], and waits for the [Report] before it sends the
// next. So neither side has a queue that could grow, and a slow editor only gets fewer reports.
package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/kinome/kinome/internal/debugger/control"
	"github.com/kinome/kinome/internal/debugger/record"
)

const (
	// Protocol is the version, which both sides must have. Hello and Refusal look the same in all versions.
	Protocol = 1
	// DefaultPort is where the editor listens.
	DefaultPort = 7466
	// Path is its endpoint for games.
	Path = "/link"

	// Heartbeat is how often the editor sends something.
	Heartbeat = 500 * time.Millisecond
	// Silence is how long a game waits before it takes the editor for dead.
	Silence = 3 * time.Second
)

// The limits.
const (
	// MostBytes, of one message, has room for the largest load of tree files.
	MostBytes = 24 << 20
	// MostPastBytes is how much of an agent's past goes into one report.
	MostPastBytes = 1 << 20
	MostAgents    = 100_000
	MostFollowed  = 4
	MostStops     = 1000
	MostOrders    = 100
	MostFiles     = 1000
)

// ToEditor has exactly one of its fields.
type ToEditor struct {
	Hello  *Hello  `json:"hello,omitempty"`
	Report *Report `json:"report,omitempty"`
}

// ToGame is a heartbeat if it is empty.
type ToGame struct {
	Request *Request `json:"request,omitempty"`
	// Refusal says why the editor is about to hang up.
	Refusal string `json:"refusal,omitempty"`
}

// Hello opens a link.
type Hello struct {
	Protocol int    `json:"protocol"`
	Title    string `json:"title"`
}

// Request is carried out in the order of its fields, between two updates.
type Request struct {
	// Watch has the game keep its past, and list its agents.
	Watch bool  `json:"watch,omitempty"`
	Edit  *Edit `json:"edit,omitempty"`
	// Stops, if set, replaces the breakpoints.
	Stops  *[]control.Stop `json:"stops,omitempty"`
	Orders []Order         `json:"orders,omitempty"`
	// Follow names the agents whose past is wanted, and Crowd those that are to be counted.
	Follow []record.ID   `json:"follow,omitempty"`
	Crowd  record.Census `json:"crowd,omitzero"`
}

// Edit changes the game's tree files, in its memory. The paths are the game's.
type Edit struct {
	Files   map[string][]byte `json:"files"`
	Removed []string          `json:"removed,omitempty"`
}

// Op is a kind of Order.
type Op string

// The kinds of Order.
const (
	Pause  Op = "pause"
	Resume Op = "resume"
	Step   Op = "step"
	Rewind Op = "rewind"
	Set    Op = "set"
	Send   Op = "send"
)

// Order is something that the game is to do.
type Order struct {
	Op Op `json:"op"`
	// Update is for Rewind. Until the game resumes or steps, it may be later than the last such.
	Update int `json:"update,omitempty"`
	// These are for Set and Send. Text is a value as it is typed.
	Agent record.ID `json:"agent,omitempty"`
	Key   string    `json:"key,omitempty"`
	Text  string    `json:"text,omitempty"`
}

// Report answers a Request.
type Report struct {
	Status Status `json:"status"`
	// Failures has an entry for each order, which is empty if it was obeyed.
	Failures []string `json:"failures,omitempty"`
	// These are sent when they are new.
	Setup  *Setup          `json:"setup,omitempty"`
	Agents *[]record.Agent `json:"agents,omitempty"`
	Crowd  *Crowd          `json:"crowd,omitempty"`
	Pasts  []Past          `json:"pasts,omitempty"`
}

// Status is how a world stands.
type Status struct {
	Agents    int          `json:"agents"`
	Update    int          `json:"update"`
	Paused    bool         `json:"paused,omitempty"`
	CanRewind bool         `json:"canRewind,omitempty"`
	Hit       *control.Hit `json:"hit,omitempty"`
	// Refusal says why the last Edit was not taken, and Problems why a stop cannot be used, by its ID.
	Refusal  string         `json:"refusal,omitempty"`
	Problems map[int]string `json:"problems,omitempty"`
}

// Setup is what a game has loaded.
type Setup struct {
	Catalogue []byte            `json:"catalogue"`
	Files     map[string][]byte `json:"files"`
}

// Crowd is a tree's counts, with the tree as [record.ParseTree] takes it. It is empty if no agent runs that tree.
type Crowd struct {
	control.Crowd
	Shape json.RawMessage `json:"shape,omitempty"`
}

// Past is a piece of what a [record.Follower] has given, which is Size bytes in all.
type Past struct {
	Agent  record.ID `json:"agent"`
	Offset int       `json:"offset,omitempty"`
	Size   int       `json:"size"`
	Data   []byte    `json:"data"`
}

// ErrTooLarge is for a message of more than MostBytes.
var ErrTooLarge = fmt.Errorf("a message is larger than the limit of %d MiB", MostBytes>>20)

type message interface {
	ToEditor | ToGame
	check() error
}

// Encode writes a message.
func Encode[M message](m M) ([]byte, error) {
	data, err := json.Marshal(m)
	if len(data) > MostBytes {
		return nil, ErrTooLarge
	}
	return data, err
}

// Decode reads a message, and checks all that can be checked without knowing those before it.
func Decode[M message](data []byte) (M, error) {
	var m, none M
	if len(data) > MostBytes {
		return none, ErrTooLarge
	}
	if err := json.Unmarshal(data, &m); err != nil {
		return none, fmt.Errorf("a message is malformed: %w", err)
	}
	if err := m.check(); err != nil {
		return none, err
	}
	return m, nil
}

func (m ToEditor) check() error {
	switch {
	case (m.Hello == nil) == (m.Report == nil):
		return errors.New("a message is malformed: it should be either a hello or a report")
	case m.Report != nil:
		return m.Report.check()
	case m.Hello.Protocol != Protocol:
		return fmt.Errorf("the game speaks version %d of the link's protocol, and the editor version %d; build both with the same release of Kinome",
			m.Hello.Protocol, Protocol)
	}
	return nil
}

func (r *Report) check() (err error) {
	err = errors.Join(atMost(len(r.Failures), MostOrders, "answers"), atMost(len(r.Pasts), MostFollowed, "pasts"))
	if r.Agents != nil {
		err = errors.Join(err, atMost(len(*r.Agents), MostAgents, "agents"))
	}
	if r.Setup != nil {
		err = errors.Join(err, atMost(len(r.Setup.Files), MostFiles, "files"))
	}
	for _, p := range r.Pasts {
		const mostSize = 2 * record.DefaultMemory
		if p.Offset < 0 || p.Size < 0 || p.Size > mostSize || p.Offset > p.Size-len(p.Data) {
			return errors.New("a message is malformed: a piece of an agent's past lies outside the whole, or that is too large")
		}
	}
	return err
}

func (m ToGame) check() (err error) {
	r := m.Request
	if r == nil {
		return nil
	}
	err = errors.Join(atMost(len(r.Orders), MostOrders, "orders"), atMost(len(r.Follow), MostFollowed, "agents to follow"))
	if r.Stops != nil {
		err = errors.Join(err, atMost(len(*r.Stops), MostStops, "breakpoints"))
	}
	if r.Edit != nil {
		err = errors.Join(err, atMost(len(r.Edit.Files), MostFiles, "files"))
	}
	return err
}

func atMost(count, limit int, what string) error {
	if count > limit {
		return fmt.Errorf("a message has %d %s, and the limit is %d", count, what, limit)
	}
	return nil
}
