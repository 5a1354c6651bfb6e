package record_test

import (
	"bytes"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kinome/kinome/internal/debugger/record"
	"github.com/kinome/kinome/internal/debugger/record/replay"
)

const fixture = "testdata/format1.rec"

var writesFixture = flag.Bool("write-fixture", false, "write "+fixture+", which only a new format should need")

func fixtureBytes(t testing.TB) []byte {
	data, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestFormat1StillOpens(t *testing.T) {
	if *writesFixture {
		g := newGame(t, 1, record.Options{})
		g.play(1)
		target.Set(g.guards[0], g.fox)
		word.Set(g.guards[0], "\x1b[2J")
		g.play(5)
		if err := os.WriteFile(fixture, g.file(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	r, err := record.Open(fixtureBytes(t))
	if err != nil || r.CutShort || !slices.Equal(r.Agents, []record.Agent{{ID: 1, Name: "Aki", Tree: "Guard"}}) {
		t.Fatal(r, err)
	}
	h, err := r.History(1)
	if err != nil {
		t.Fatal(err)
	}
	mustTell(t, h, "enter Rest", "write Target = Fox, by the game", `write Word = "\x1b[2J", by the game`, "exit Swing succeeded")
}

// look asks for all that a tool might.
func look(h *record.History) {
	for _, e := range h.Events[:min(len(h.Events), 200)] {
		_ = e.Text()
		f := h.Frame(e.At)
		_ = f.Why(f.Tree.Places[len(f.Tree.Places)-1])
	}
	h.Now()
	if len(h.Events) < 200 && h.Last < 200 {
		_, _ = replay.Write(h, replay.Span{})
	}
}

func TestAFileCutShortOpensAsFarAsItGoes(t *testing.T) {
	data, events := fixtureBytes(t), 0
	for length := 1; length < len(data); length += 7 {
		r, err := record.Open(data[:length])
		if err != nil || !r.CutShort {
			t.Fatalf("at %d bytes: %v", length, err)
		}
		h, err := r.History(1)
		if err != nil || len(h.Events) < events {
			t.Fatalf("at %d bytes: %v", length, err)
		}
		events = len(h.Events)
	}
	if events < 15 {
		t.Errorf("the longest has %d events", events)
	}
}

func TestBadFilesGetAClearError(t *testing.T) {
	good := fixtureBytes(t)
	for i := range good {
		bad := bytes.Clone(good)
		bad[i] ^= 4
		want := "damaged"
		if i < 17 {
			want = "no recording"
		} else if i < 21 {
			want = "later release"
		}
		if _, err := record.Open(bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("a change of byte %d gives %v", i, err)
		}
	}
}

// FuzzOpen takes its bytes as a file, as the last block of one that is cut short, which has no checksum, and as a follower's.
func FuzzOpen(f *testing.F) {
	const head = 21 + 12
	good := fixtureBytes(f)
	f.Add(good)
	f.Add(good[head : len(good)-13])
	f.Fuzz(func(_ *testing.T, data []byte) {
		for _, file := range [][]byte{data, slices.Concat(good[:head], data)} {
			if r, err := record.Open(file); err == nil && len(r.Agents) > 0 {
				if h, err := r.History(r.Agents[0].ID); err == nil {
					look(h)
				}
			}
		}
		h := record.NewHistory(1)
		_ = h.Feed(data) // what came before an error must still be sound
		look(h)
	})
}
