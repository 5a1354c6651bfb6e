// Package debug answers the page's calls about live games and recordings, which
// editor/web/run/protocol_games.ts declares.
package debug

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kinome/kinome/editor/internal/folder"
	"github.com/kinome/kinome/editor/internal/server"
	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/lang/edit"
)

// mostListed is how many agents the page is sent.
const mostListed = 200

// source is a game's world or a recording.
type source interface {
	Agents() []record.Agent
	WithHistory(id record.ID, use func(*record.History) error) error
}

// debugger is used within the server's With only.
type debugger struct {
	games      Games
	recordings []*recording // the newest last
	running    runningTrees

	breakpoints []breakpoint
	isDeserted  bool // no page is open, so no breakpoint may stop a game
	lastID      int
	stops       []Stop // that the games were last given
}

// Handle registers the calls.
func Handle(s *server.Server, games Games) {
	d := &debugger{games: games}
	s.OnChange(d.sendStops)
	s.Running, s.Deserted = d.running.find, d.letGo
	server.HandleFile(s, "recording", record.MostBytes, func(data []byte) (opened, error) { return d.open(s, data) })
	server.Handle(s, "agents", d.agents)
	server.Handle(s, "watch", d.watch)
	server.Handle(s, "run-as-test", d.runAsTest)
	server.Handle(s, "what-if", d.whatIf)
	server.Handle(s, "games", d.worlds)
	server.Handle(s, "command", d.command)
	server.Handle(s, "crowd", d.crowd)
	server.Handle(s, "breakpoints", d.setBreakpoints)
}

func (d *debugger) source(name string) (source, error) {
	if i := slices.IndexFunc(d.recordings, func(r *recording) bool { return r.name == name }); i >= 0 {
		return d.recordings[i], nil
	}
	if strings.HasPrefix(name, recordingPrefix) {
		return nil, edit.Missing("the recording has been closed, since others were opened; open it again")
	}
	return d.world(name)
}

var errNotLinked = edit.Missing("the game is not linked now; it is shown again when it comes back")

// oneAgent is what every call about an agent sends.
type oneAgent struct{ Source, Agent string }

var errNoAgent = errors.New("choose an agent in the Agents panel")

func (d *debugger) withHistory(in oneAgent, use func(*record.History) error) error {
	src, err := d.source(in.Source)
	if err != nil {
		return err
	}
	id, err := strconv.ParseUint(in.Agent, 10, 64)
	if err != nil {
		return errNoAgent
	}
	return src.WithHistory(record.ID(id), use)
}

// agent has its ID as text, since a page's numbers have only 53 bits.
type agent struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Tree string `json:"tree"`
	Gone bool   `json:"gone,omitempty"`
}

type agentList struct {
	Agents []agent `json:"agents"`
	More   int     `json:"more,omitempty"`
}

func (d *debugger) agents(_ *folder.Folder, in struct{ Source, Filter, ID string }) (agentList, error) {
	src, err := d.source(in.Source)
	if err != nil {
		return agentList{}, err
	}
	list, words := agentList{Agents: []agent{}}, strings.Fields(strings.ToLower(in.Filter))
	for _, a := range src.Agents() {
		id, text := fmt.Sprint(uint64(a.ID)), strings.ToLower(a.Name+" "+a.Tree)
		isLacking := func(word string) bool { return !strings.Contains(text, word) }
		switch {
		case in.ID != "" && id != in.ID, slices.ContainsFunc(words, isLacking):
		case len(list.Agents) == mostListed:
			list.More++
		default:
			list.Agents = append(list.Agents, agent{id, a.Name, a.Tree, a.Gone})
		}
	}
	return list, nil
}
